"""What the one-class classifiers share: the estimator's shape, and products of rows."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from stylo_utils.errors import StyloError

MIN_MESSAGES = 5
MAX_PAIRWISE = 10_000  # known messages, for a model that compares every pair: 800 MB
BLOCK = 1000  # rows scored at a time
DENSE_WIDTH = 1500  # up to this many features, a dense product is the quicker one


class OneClass(OutlierMixin, BaseEstimator):
    """Learns from one author's messages. A score of `offset_` or more is accepted as theirs."""

    offset_: float

    def fit(self, X: Any, y: object = None) -> Self:
        X = self._rows(X, reset=True)
        if X.shape[0] < MIN_MESSAGES:
            raise StyloError(f"too few known messages: {X.shape[0]}, and {MIN_MESSAGES} are needed")
        self._fit(X)
        return self

    def score_samples(self, X: Any) -> np.ndarray:
        """Higher means more like the known messages."""
        check_is_fitted(self)
        X = self._rows(X, reset=False)
        blocks = (
            [X] if X.shape[0] <= BLOCK else (X[i : i + BLOCK] for i in range(0, X.shape[0], BLOCK))
        )
        return np.concatenate([self._score(block) for block in blocks])

    def decision_function(self, X: Any) -> np.ndarray:
        """The score less the threshold."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> np.ndarray:
        """1 for the author's, -1 for someone else's."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def _rows(self, X: Any, reset: bool) -> sparse.csr_array:
        return sparse.csr_array(
            validate_data(self, X, reset=reset, accept_sparse="csr", dtype=float)
        )

    def _fit(self, X: sparse.csr_array) -> None:
        raise NotImplementedError

    def _score(self, X: sparse.csr_array) -> np.ndarray:
        raise NotImplementedError


def threshold(scores: np.ndarray, sensitivity: float) -> float:
    """The score that the share `sensitivity` of the training messages reach."""
    if not 0 < sensitivity <= 1:
        raise StyloError(f"sensitivity must be above 0 and at most 1, not {sensitivity}")
    return float(np.quantile(scores, 1 - sensitivity))


def dot_products(A: sparse.csr_array, B: sparse.csr_array) -> np.ndarray:
    """Every row of `A` with every row of `B`."""
    if B.shape[0] > MAX_PAIRWISE:
        raise StyloError(f"too many known messages: {B.shape[0]:,}; the limit is {MAX_PAIRWISE:,}")
    if A.shape[1] > DENSE_WIDTH:
        return (A @ B.T).toarray()
    dense = A.toarray()
    return dense @ (dense if B is A else B.toarray()).T
