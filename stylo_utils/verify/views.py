"""Three views of a text, from its letters to its bare shape, as one sparse matrix of n-grams."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from stylo_utils.errors import StyloError
from stylo_utils.text.ngrams import characters, hashed_ngrams

VIEWS = {"characters": (4, 1.0), "words": (2, 1.0), "shapes": (4, 0.5)}  # longest n, weight
BITS = 19  # of a hashed n-gram

# Unlike `text.tokens`, this keeps case, punctuation, line breaks and double spaces: they are style.
tokens = re.compile(r"[^\W\d]+(?:'\w+)?|\d+| {2,}|[^ ]").findall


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


class StyleViews(TransformerMixin, BaseEstimator):
    """Texts to the idf of each n-gram that they hold, with each view scaled to its weight."""

    def __init__(self, views: Sequence[str] = tuple(VIEWS)):
        self.views = views

    def fit(self, texts: Sequence[str], y: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Sequence[str], y: object = None) -> sparse.csr_array:
        if not self.views or set(self.views) - set(VIEWS):
            raise StyloError(f"views are some of {', '.join(VIEWS)}, not {self.views!r}")
        grams, sizes = self._ngrams(texts)
        presence = np.bincount(grams)
        self.grams_ = np.flatnonzero(presence > 1)  # an n-gram seen once can teach nothing
        rarity = (1 + len(texts)) / (1 + np.r_[presence[self.grams_], 1])
        self.idf_ = (1 + np.log(rarity)).astype("f4")  # the last is for unknown n-grams
        return self._weigh(grams, sizes)

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        return self._weigh(*self._ngrams(texts))

    def _ngrams(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The distinct n-grams of each text in turn, and how many it has in each view."""
        texts = [f"\x02{text}\x03" for text in texts]  # marks for the start and the end
        units = {"characters": characters(texts)}
        if set(self.views) != {"characters"}:
            found = list(map(tokens, texts))
            numbers, types = pd.factorize(np.fromiter(chain.from_iterable(found), object))
            lengths = list(map(len, found))
            units["words"] = _checksums(types)[numbers], lengths
            units["shapes"] = _checksums(map(shape, types))[numbers], lengths
        return hashed_ngrams([(*units[name], VIEWS[name][0]) for name in self.views], BITS)[:2]

    def _weigh(self, grams: np.ndarray, sizes: np.ndarray) -> sparse.csr_array:
        lookup = np.full(len(self.views) << BITS, -1, np.int32)
        lookup[self.grams_] = np.arange(len(self.grams_))
        columns, starts = lookup.take(grams), np.r_[0, sizes.cumsum()].astype(np.int32)
        values = self.idf_.take(columns)  # unknown n-grams get no column, but they dilute the rest
        lengths = np.sqrt(np.add.reduceat(values**2, starts[:-1])).reshape(sizes.shape)
        weights = np.array([VIEWS[name][1] for name in self.views], "f4")
        values *= np.repeat((weights / lengths).ravel(), sizes.ravel()) * (columns >= 0)
        rows = starts[:: len(self.views)].copy()
        matrix = sparse.csr_array(
            (values, columns.clip(min=0), rows), (len(sizes), len(self.grams_))
        )
        matrix.eliminate_zeros()
        return matrix


def _checksums(types: Iterable[str]) -> np.ndarray:
    return np.fromiter((zlib.crc32(token.encode("utf-8", "replace")) for token in types), np.uint32)
