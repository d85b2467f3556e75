"""Documents with known authors, cut from novels in the shapes of PAN 2012's two tasks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from stylo_utils.read import paragraphs

# Words in a paragraph. The means are about 70 and 190, as in the mixed and the intrusive task.
LENGTHS = {"short": (30, 200), "long": (110, 500), "any": (3, 500)}
# An author's paragraphs are drawn from a stretch of the book that holds this many times as many.
SPREADS = {"one passage": 1, "a few chapters": 10, "whole book": 10_000}


class Problem(NamedTuple):
    """Paragraphs, and a label for the author of each. An intruder's label is 1."""

    paragraphs: list[str]
    authors: np.ndarray


class ProblemSampler:
    """Draws documents whose authors are known. Each author's paragraphs come from one book.

    Its methods return `(paragraphs, authors)`. Their `length` is "short", "long" or "any", for
    paragraphs of about 70 words, of about 190, or as they come. Their `spread` says how far apart
    in the book these lie: "one passage", "a few chapters" or "whole book".

    Parameters
    ----------
    novels : DataFrame
        A row for each book, with `author` and `text`.
    seed : int, default 0
        The same seed draws the same documents.

    Examples
    --------
    >>> from stylo_utils import load_corpus
    >>> paragraphs, authors = ProblemSampler(load_corpus("practice-prose")).mixed(3, "whole book")
    >>> len(paragraphs), len(set(authors))
    (30, 3)

    References
    ----------
    Juola (2012). An overview of the traditional authorship attribution subtask.
    """

    def __init__(self, novels: pd.DataFrame, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)
        # For each author and each book: its paragraphs, and the number of words in each.
        self.books: dict[str, list[tuple[list[str], np.ndarray]]] = {}
        for author, text in zip(novels.author, novels.text, strict=True):
            found = paragraphs(text)
            sizes = np.array([paragraph.count(" ") + 1 for paragraph in found])
            self.books.setdefault(author, []).append((found, sizes))

    def excerpt(self, author: str, count: int, length: str, spread: str) -> list[str]:
        """`count` paragraphs of one book, in the book's order."""
        found, sizes = self._pick(*self.books[author])
        shortest, longest = LENGTHS[length]
        usable = np.flatnonzero((shortest <= sizes) & (sizes <= longest))
        width = min(len(usable), count * SPREADS[spread])
        start = self.rng.integers(len(usable) - width + 1)
        chosen = self.rng.choice(usable[start : start + width], count, replace=False)
        return [found[i] for i in np.sort(chosen)]

    def shuffled(
        self, authors: Sequence[str], counts: Sequence[int], length: str, spread: str, run: int = 1
    ) -> Problem:
        """So many paragraphs by each of these authors, shuffled in blocks of `run`."""
        texts = []
        for author, count in zip(authors, counts, strict=True):
            texts += self.excerpt(author, count, length, spread)
        labels = np.repeat(range(len(authors)), counts)
        block = np.arange(len(texts)) // run
        order = np.argsort(self.rng.random(len(texts))[block], kind="stable")
        return Problem([texts[i] for i in order], labels[order])

    def mixed(
        self, k: int, spread: str, *, size: int = 30, length: str = "short", run: int = 1
    ) -> Problem:
        """`size` shuffled paragraphs by `k` authors, who have unequal shares of three or more."""
        counts = 3 + self.rng.multinomial(size - 3 * k, self.rng.dirichlet([3] * k))
        authors = self.rng.choice(list(self.books), k, replace=False)
        return self.shuffled(authors.tolist(), counts.tolist(), length, spread, run)

    def intrusive(self, spread: str, *, size: int = 20, length: str = "long") -> Problem:
        """One author's paragraphs. Three times in four, a run of one to six is another's."""
        count = int(self.rng.integers(1, min(7, size // 2)))
        if self.rng.random() >= 0.75:
            count = 0
        host, intruder = self.rng.choice(list(self.books), 2, replace=False)
        texts = self.excerpt(host, size - count, length, spread)
        start = int(self.rng.integers(size - count + 1))
        texts[start:start] = self.excerpt(intruder, count, length, spread)
        return Problem(texts, np.repeat([0, 1, 0], [start, count, size - start - count]))

    def training_set(self, count: int = 600) -> tuple[list[Problem], list[Problem]]:
        """`count` mixed and `count` intrusive documents, for `learn_weights`.

        Most have PAN's shapes. The rest are shorter or longer, have dialogue, or come in blocks.
        """
        mixed, intrusive = [], []
        for _ in range(count):
            size = self._pick(15, 30, 30, 30, 60)
            length = self._pick("short", "short", "short", "long", "any")
            k = self._pick(1, 2, 2, 2, 3, 3, 3, 4, 4)
            run = self._pick(1, 1, 1, 5)
            mixed.append(self.mixed(k, self._pick(*SPREADS), size=size, length=length, run=run))

            size = self._pick(8, 20, 20, 20, 20, 50)
            length = self._pick("long", "long", "short", "any")
            intrusive.append(self.intrusive(self._pick(*SPREADS), size=size, length=length))
        return mixed, intrusive

    def _pick(self, *options: Any) -> Any:
        return options[self.rng.integers(len(options))]
