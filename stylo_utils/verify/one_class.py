"""What the one-class classifiers share: the estimator's methods, its limits and its threshold."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils import Tags, gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from stylo_utils.errors import StyloError

MIN_MESSAGES = 5
MAX_PAIRWISE = 10_000  # known messages, for a model that compares every pair: 800 MB
BLOCK = 1000  # messages scored at a time
DIGITS = 12  # of a score, so that equal ones tie however their sums were rounded


class OneClass(OutlierMixin, BaseEstimator):
    """Learns from one author's messages. A score of `offset_` or more is accepted as theirs.

    A subclass has `_fit`, which sets `offset_`, and `_score`. Both get a checked sparse matrix.
    """

    offset_: float
    _pairwise = False  # whether it compares a message with each known one
    _counts = False  # whether its features must not be negative

    def fit(self, X: Any, y: object = None) -> Self:
        """Learn from a matrix of the known messages by their features. `y` is ignored."""
        X = self._rows(X, reset=True)
        check_amount(X.shape[0], self._pairwise)
        self._fit(X)
        return self

    def score_samples(self, X: Any) -> np.ndarray:
        """Higher means more like the known messages."""
        check_is_fitted(self)
        X = self._rows(X, reset=False)
        scores = [self._score(X[rows]) for rows in gen_batches(X.shape[0], BLOCK)]
        return np.concatenate(scores).round(DIGITS)

    def decision_function(self, X: Any) -> np.ndarray:
        """The score less the threshold: 0 or more is accepted."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> np.ndarray:
        """1 for the author's, -1 for someone else's."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.input_tags.positive_only = True, self._counts
        return tags

    def _rows(self, X: Any, reset: bool) -> sparse.csr_array:
        X = validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=float, ensure_non_negative=self._counts
        )
        return sparse.csr_array(X)

    def _fit(self, X: sparse.csr_array) -> None:
        raise NotImplementedError

    def _score(self, X: sparse.csr_array) -> np.ndarray:
        raise NotImplementedError


def check_amount(known: int, pairwise: bool) -> None:
    """Refuse a number of known messages that a model cannot learn from."""
    if known < MIN_MESSAGES:
        raise StyloError(f"too few known messages: {known}, and {MIN_MESSAGES} are needed")
    if pairwise and known > MAX_PAIRWISE:
        raise StyloError(f"too many known messages: {known:,}; the limit is {MAX_PAIRWISE:,}")


def threshold(scores: np.ndarray, sensitivity: float) -> float:
    """The score that the share `sensitivity` of the training messages reach."""
    if not 0 < sensitivity <= 1:
        raise StyloError(f"sensitivity must be above 0 and at most 1, not {sensitivity}")
    return float(np.quantile(scores.round(DIGITS), 1 - sensitivity))
