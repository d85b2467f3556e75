"""Four views of a text, from its letters to its bare shape, as one sparse matrix of n-grams."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from stylo_utils.errors import StyloError
from stylo_utils.text.ngrams import characters, hashed_ngrams

VIEWS = {
    "characters": (4, 1.0),
    "words": (2, 1.0),
    "masked": (3, 1.0),
    "shapes": (4, 0.5),
}  # n, weight
COMMON_WORDS = 150  # the masked view keeps these, and shows every other word by its shape
BITS = 19  # of a hashed n-gram

# Unlike `text.tokens`, this keeps case, punctuation, line breaks and double spaces: they are style.
_TOKEN = re.compile(r"[^\W\d]+(?:'\w+)?|\d+| {2,}|[^ ]")


def shape(token: str) -> str:
    """What is left of a token when its letters are hidden.

    >>> [shape(token) for token in ("gas", "Houston", "FERC", "42", "?")]
    ['x', 'Xx', 'XX', '0', '?']
    """
    if not token[0].isalnum():
        return token
    return (
        "0"
        if token[0].isdigit()
        else "XX"
        if token.isupper()
        else "Xx"
        if token[0].isupper()
        else "x"
    )


class _Tokens(NamedTuple):
    types: np.ndarray
    numbers: np.ndarray  # of each token's type, text after text
    lengths: list[int]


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
        tokens = self._tokenise(texts)
        frequent = np.argsort(-np.bincount(tokens.numbers), kind="stable")[:COMMON_WORDS]
        self.common_ = {token.lower() for token in tokens.types[frequent]}
        grams, sizes = self._ngrams(texts, tokens)
        presence = np.bincount(grams)
        self.grams_ = np.flatnonzero(presence > 1)  # an n-gram seen once can teach nothing
        rarity = (1 + len(texts)) / (1 + np.r_[presence[self.grams_], 1])
        self.idf_ = (1 + np.log(rarity)).astype("f4")  # the last is for unknown n-grams
        return self._weigh(grams, sizes)

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        return self._weigh(*self._ngrams(texts, self._tokenise(texts)))

    def view(self, text: str, name: str) -> list[str]:
        """The units whose n-grams one view counts."""
        if name == "characters":
            return list(text)
        kept = {"words": lambda _: True, "masked": self._is_common, "shapes": lambda _: False}[name]
        return [token if kept(token) else shape(token) for token in _TOKEN.findall(text)]

    def _is_common(self, token: str) -> bool:
        return token.lower() in self.common_

    def _tokenise(self, texts: Sequence[str]) -> _Tokens:
        needed = texts if set(self.views) != {"characters"} else []
        found = [_TOKEN.findall(f"\x02{text}\x03") for text in needed]  # marks for start and end
        numbers, types = pd.factorize(np.fromiter(chain.from_iterable(found), object))
        return _Tokens(types, numbers, list(map(len, found)))

    def _ngrams(self, texts: Sequence[str], tokens: _Tokens) -> tuple[np.ndarray, np.ndarray]:
        """The distinct n-grams of each text in turn, and how many it has in each view."""
        words, shapes = _checksums(tokens.types), _checksums(map(shape, tokens.types))
        masked = np.where(list(map(self._is_common, tokens.types)), words, shapes)
        units = {
            "characters": characters([f"\x02{text}\x03" for text in texts]),
            "words": (words[tokens.numbers], tokens.lengths),
            "masked": (masked[tokens.numbers], tokens.lengths),
            "shapes": (shapes[tokens.numbers], tokens.lengths),
        }
        views = [(*units[name], VIEWS[name][0]) for name in self.views]
        return hashed_ngrams(views, BITS)[:2]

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


def _checksums(tokens: Iterable[str]) -> np.ndarray:
    return np.fromiter(
        (zlib.crc32(token.encode("utf-8", "replace")) for token in tokens), np.uint32
    )
