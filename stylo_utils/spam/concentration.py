"""Concentration features (the paper's §1) and local concentration features (§2)."""

from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from scipy.special import entr
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.spam.terms import Messages, Terms, labels, tokenise

TOO_COMMON = 0.95


def proclivity(terms: Terms, spam: np.ndarray) -> np.ndarray:
    """P(term | ham) - P(term | spam), for each entry of the vocabulary."""
    return (~spam @ terms.presence) / (~spam).sum() - (spam @ terms.presence) / spam.sum()


def information_gain(terms: Terms, spam: np.ndarray) -> np.ndarray:
    """The bits that a term's presence or absence tells about the label."""
    sizes = np.array([[(~spam).sum()], [spam.sum()]])
    present = np.array([~spam, spam]) @ terms.presence
    before, *after = (
        entr(counts).sum(axis=0) - entr(counts.sum(axis=0))  # messages times entropy
        for counts in (sizes, present, sizes - present)
    )
    return (before - sum(after)) / len(spam) / np.log(2)


def document_frequency(terms: Terms, spam: np.ndarray) -> np.ndarray:
    """How many messages hold a term."""
    return terms.presence.getnnz(axis=0)


def term_frequency_variance(terms: Terms, spam: np.ndarray) -> np.ndarray:
    """The squared deviations of a term's count in each class from the mean of the two."""
    return ((~spam @ terms.counts) - (spam @ terms.counts)) ** 2 / 2


SELECTORS = {
    "information gain": information_gain,
    "document frequency": document_frequency,
    "term frequency variance": term_frequency_variance,
}


class _Libraries(TransformerMixin, BaseEstimator):
    """Two libraries of terms, and their concentrations in each window of a message."""

    def fit(self, X: Messages, y: ArrayLike) -> Self:
        terms = tokenise(X)
        libraries = self._choose(terms, labels(y, len(terms)))
        self.self_library_, self.non_self_library_ = map(terms.vocabulary.take, libraries)
        if not any(map(len, libraries)):
            raise StyloError("both libraries are empty: the examples have too few usable words")
        return self

    def transform(self, X: Messages) -> np.ndarray:
        """Self and non-self concentration, window after window. An empty window has zeros."""
        check_is_fitted(self)
        terms = tokenise(X)
        presence = self._windows(terms).presence
        members = np.c_[terms.among(self.self_library_), terms.among(self.non_self_library_)]
        distinct = presence.getnnz(axis=1).clip(min=1)
        return (presence @ members / distinct[:, None]).reshape(len(terms), -1)

    def fit_transform(self, X: Messages, y: ArrayLike) -> np.ndarray:
        terms = tokenise(X)
        return self.fit(terms, y).transform(terms)

    def _choose(self, terms: Terms, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        raise NotImplementedError

    def _windows(self, terms: Terms) -> Terms:
        return terms


class Concentrations(_Libraries):
    """CFC: the shares of a message's different words that are in each library.

    >>> genes = Concentrations(0.5, 0.5).fit(["agenda minutes", "cheap pills"], [0, 1])
    >>> genes.transform(["cheap cheap agenda pills today"]).tolist()
    [[0.25, 0.5]]
    """

    def __init__(self, self_share: float = 0.3, non_self_share: float = 0.3) -> None:
        self.self_share = self_share
        self.non_self_share = non_self_share

    def _choose(self, terms: Terms, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        shares = self.self_share, self.non_self_share
        if not (min(shares) > 0 and sum(shares) <= 1):
            raise StyloError(f"the two shares must be above 0 and add up to 1 at most: {shares}")
        frequency = document_frequency(terms, spam) / len(terms)
        trivial = (frequency > TOO_COMMON) | terms.among(pa.array(list(ENGLISH_STOP_WORDS)))
        queue = _ranked(terms, proclivity(terms, spam), (frequency > 0) & ~trivial)
        front, rear = (int(share * len(queue)) for share in shares)
        return queue[:front], queue[::-1][:rear]


class LocalConcentrations(_Libraries):
    """LC: two concentrations in each of `windows` windows.

    With no `length` the windows share the message equally (LC-VL). With one (LC-FL), terms past
    the last window are ignored, and a short message repeats its windows from the front.
    """

    def __init__(
        self,
        windows: int = 3,
        length: int | None = None,
        selector: str = "information gain",
        share: float = 0.5,
    ) -> None:
        self.windows = windows
        self.length = length
        self.selector = selector
        self.share = share

    def _choose(self, terms: Terms, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.selector not in SELECTORS:
            raise StyloError(f"no selector {self.selector!r}; there are: {', '.join(SELECTORS)}")
        if (
            not 0 < self.share <= 1
            or self.windows < 1
            or (self.length is not None and self.length < 1)
        ):
            raise StyloError("share must be in (0, 1], and windows and length 1 or more")
        importance = SELECTORS[self.selector](terms, spam)
        queue = _ranked(terms, importance, document_frequency(terms, spam) > 0)
        kept = queue[: int(self.share * len(queue))]
        tendency = proclivity(terms, spam)[kept]
        return kept[tendency > 0], kept[tendency < 0]

    def _windows(self, terms: Terms) -> Terms:
        size, place = terms.lengths[:, None], np.arange(self.windows)
        if self.length is None:
            first, end = size * place // self.windows, size * (place + 1) // self.windows
        else:
            first = place % np.ceil(size / self.length).clip(min=1).astype(int) * self.length
            end = np.minimum(first + self.length, size)
        return terms.spans((terms.starts[:-1, None] + first).ravel(), (end - first).ravel())


def _ranked(terms: Terms, values: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The candidates from the highest value down. Hashes break ties, so mail order cannot."""
    found = np.flatnonzero(candidates)
    found = found[terms.hashes[found].argsort()]
    return found[np.argsort(-values[found], kind="stable")]
