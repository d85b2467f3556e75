"""Documents with known authors, cut from novels in the shapes of PAN 2012's two tasks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from stylo_utils.read import paragraphs

# Words in a paragraph. The means are about 70 and 190, as in the mixed and the intrusive task.
LENGTHS = {"short": (30, 200), "long": (110, 500), "any": (3, 500)}
# Among how many times as many neighbouring paragraphs an author's own are drawn.
SPREADS = {"one passage": 1, "a few chapters": 10, "whole book": 10_000}


class Problem(NamedTuple):
    """Paragraphs, and a label for the author of each. An intruder's label is 1."""

    paragraphs: list[str]
    authors: np.ndarray


class Shelf:
    """Draws problems from a table of novels. Each author's paragraphs come from one book."""

    def __init__(self, novels: pd.DataFrame, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)
        self.books: dict[str, list[tuple[list[str], np.ndarray]]] = {}
        for author, text in zip(novels.author, novels.text, strict=True):
            found = paragraphs(text)
            sizes = np.array([paragraph.count(" ") + 1 for paragraph in found])
            self.books.setdefault(author, []).append((found, sizes))

    def excerpt(self, author: str, count: int, length: str, spread: str) -> list[str]:
        """`count` paragraphs of one book, in the book's order."""
        found, sizes = self.books[author][self.rng.integers(len(self.books[author]))]
        low, high = LENGTHS[length]
        usable = np.flatnonzero((low <= sizes) & (sizes <= high))
        span = min(len(usable), count * SPREADS[spread])
        window = usable[self.rng.integers(len(usable) - span + 1) :][:span]
        return [found[i] for i in np.sort(self.rng.choice(window, count, replace=False))]

    def mixed(
        self, k: int, spread: str, *, size: int = 30, length: str = "short", run: int = 1
    ) -> Problem:
        """Unequal shares by `k` authors, shuffled `run` paragraphs at a time."""
        counts = 3 + self.rng.multinomial(size - 3 * k, self.rng.dirichlet([3] * k))
        authors = self.rng.choice(list(self.books), k, replace=False)
        return self.shuffled(authors.tolist(), counts.tolist(), length, spread, run)

    def shuffled(
        self, authors: Sequence[str], counts: Sequence[int], length: str, spread: str, run: int = 1
    ) -> Problem:
        """So many paragraphs by each of these authors, in random order."""
        shares = zip(authors, counts, strict=True)
        texts = [text for share in shares for text in self.excerpt(*share, length, spread)]
        order = self.rng.random(len(texts))[np.arange(len(texts)) // run].argsort(kind="stable")
        return Problem([texts[i] for i in order], np.repeat(range(len(counts)), counts)[order])

    def intrusive(self, spread: str, *, size: int = 20, length: str = "long") -> Problem:
        """One author's paragraphs. Three times in four, a run of one to six is another's."""
        count = int(self.rng.integers(1, min(7, size // 2))) * (self.rng.random() < 0.75)
        host, guest = self.rng.choice(list(self.books), 2, replace=False)
        texts = self.excerpt(host, size - count, length, spread)
        start = int(self.rng.integers(size - count + 1))
        texts[start:start] = self.excerpt(guest, count, length, spread)
        return Problem(texts, np.repeat([0, 1, 0], [start, count, size - start - count]))
