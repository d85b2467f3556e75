"""Views of a message, from its letters to its bare shape, as one sparse matrix of n-grams."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from stylo_utils.errors import StyloError
from stylo_utils.text._hashed import characters, count_ngrams, numbered, spelt
from stylo_utils.text.matrices import idf, recurring, take_columns, with_values
from stylo_utils.text.spelling import marked
from stylo_utils.text.tokens import style_tokens as tokens

VIEWS = {"characters": (4, 1.0), "words": (2, 1.0), "shapes": (4, 0.5)}  # longest n, weight
BITS = 19  # of a hashed n-gram


def shape(token: str) -> str:
    """What is left of a token when its letters are hidden.

    >>> [shape(token) for token in ("gas", "Houston", "FERC", "42", "?")]
    ['x', 'Xx', 'XX', '0', '?']
    """
    if not token[0].isalnum():
        return token
    if token[0].isdigit():
        return "0"
    if token.isupper():
        return "XX"
    return "Xx" if token[0].isupper() else "x"


class StyleViews:
    """Texts to the idf of each n-gram that they hold, with each view scaled to its weight."""

    def __init__(self, views: Sequence[str]):
        if not views or set(views) - set(VIEWS):
            raise StyloError(f"views are some of {', '.join(VIEWS)}, not {views!r}")
        self.views = views

    def fit_transform(self, texts: Sequence[str]) -> sparse.csr_array:
        self.grams_, self.idf_, blocks = {}, {}, []
        for view, counts in self._count(texts):
            self.grams_[view], presence = recurring(counts)
            self.idf_[view] = idf(np.r_[presence, 1], len(texts)).astype("f4")
            blocks.append(self._weigh(view, counts))
        return sparse.hstack(blocks, "csr")

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        return sparse.hstack([self._weigh(*counted) for counted in self._count(texts)], "csr")

    def _count(self, texts: Sequence[str]) -> Iterator[tuple[str, sparse.csr_array]]:
        texts = list(map(marked, texts))
        units = {"characters": characters(texts)}
        if set(self.views) != {"characters"}:
            found, types = numbered(list(map(tokens, texts)))
            units |= {"words": spelt(found, types), "shapes": spelt(found, map(shape, types))}
        return ((view, count_ngrams(units[view], VIEWS[view][0], BITS)) for view in self.views)

    def _weigh(self, view: str, counts: sparse.csr_array) -> sparse.csr_array:
        known, rarity = take_columns(counts, self.grams_[view]), self.idf_[view]
        values, sizes = rarity.take(known.indices), np.diff(known.indptr)
        # Unknown n-grams have the last idf. They get no column, but they dilute the rest.
        unknown = (np.diff(counts.indptr) - sizes).astype("f4") * rarity[-1] ** 2
        lengths = np.sqrt(with_values(known, values**2).sum(axis=1) + unknown)
        return with_values(known, values * np.repeat(VIEWS[view][1] / lengths, sizes))
