"""Attribution problems in the shape of PAN 2012's, cut from novels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd


class Shape(NamedTuple):
    """The size of an attribution problem."""

    candidates: int
    questioned: int  # texts by each candidate
    strangers: int  # texts by other authors, for the open version
    words: tuple[int, int] | None  # a text's least and greatest length; None: all there is


#: PAN 2012's three sizes of problem, by name. Its third has 14 candidates, but we have 13
#: novelists, and one must be left to be the stranger.
SHAPES = {
    "3 authors, stories": Shape(3, 2, 4, (1800, 6000)),
    "8 authors, long stories": Shape(8, 1, 9, (2000, 13000)),
    "12 authors, half novels": Shape(12, 1, 2, None),
}


def problem(
    books: pd.DataFrame, shape: Shape, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """An attribution problem: two known texts a candidate, and questioned texts from other books.

    Parameters
    ----------
    books : DataFrame
        The columns `author` and `text`, with three books by each author.
    shape : Shape
        One of the values of `SHAPES`.
    rng : numpy.random.Generator
        Draws the authors, the books and the passages.

    Returns
    -------
    known, questioned : DataFrame
        Rows of `books`, with a passage as the text. The questioned table's column `candidate` is
        False for the strangers' texts.

    Examples
    --------
    >>> books = pd.DataFrame({"author": list("ABCD") * 3, "text": "It was a dark night."})
    >>> known, questioned = problem(books, SHAPES["3 authors, stories"], np.random.default_rng(0))
    >>> len(known), questioned.candidate.value_counts().to_dict()
    (6, {True: 6, False: 3})

    References
    ----------
    Juola (2012). An overview of the traditional authorship attribution subtask.
    """
    books = books.sample(frac=1, random_state=rng)
    chosen = books.author.isin(rng.choice(books.author.unique(), shape.candidates, replace=False))
    spare = books.groupby("author").cumcount() >= 2  # an author's first two books are known
    by_candidates = [books[chosen & spare]] * shape.questioned
    asked = pd.concat([*by_candidates, books[~chosen].head(shape.strangers)])

    def passage(text: str) -> str:
        if shape.words is None:
            return text
        size = int(rng.integers(*shape.words) * 5.5)  # characters a word, with its space
        start = rng.integers(max(len(text) - size, 0) + 1)
        cut = text[start : start + size]
        return cut.partition(" ")[2].rpartition(" ")[0]  # without the broken word at each end

    known = books[chosen & ~spare]
    asked = asked.assign(text=asked.text.map(passage), candidate=asked.author.isin(known.author))
    return known.assign(text=known.text.map(passage)), asked.reset_index(drop=True)


def problems(
    novels: pd.DataFrame, rounds: int, *, development: bool = False
) -> Iterator[tuple[int, str, pd.DataFrame, pd.DataFrame]]:
    """Round, shape, known and questioned texts.

    Methods are chosen on the first halves of the books, and reported on the second halves.
    """
    halves = [t[: len(t) // 2] if development else t[len(t) // 2 :] for t in novels.text]
    for number in range(rounds):
        for index, (name, shape) in enumerate(SHAPES.items()):
            rng = np.random.default_rng([development, number, index])
            yield number, name, *problem(novels.assign(text=halves), shape, rng)
