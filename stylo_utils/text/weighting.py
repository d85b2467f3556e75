"""Weighting features by how well they tell classes of texts apart."""

from collections.abc import Iterable
from statistics import median_low
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.sparsefuncs import inplace_csr_column_scale
from sklearn.utils.validation import check_is_fitted


class LogCountRatio(TransformerMixin, BaseEstimator):
    """The weighting of NBSVM: scales each feature by the size of its naive Bayes log ratio.

    The ratio compares the shares of the two classes' texts that hold the feature. With more
    classes it compares the highest share with the mean of the others. Rows are then scaled to
    length 1.

    Parameters
    ----------
    alpha : float, default 1
        Smoothing: as if this many more texts of the smaller class held each feature, and the same
        share of the larger class. Of more classes, the one of median size sets the share.
    floor : float, default 0
        Added to each weight, so that an evenly used feature still counts.
    multinomial : bool, default False
        Take a feature's share of all that a class's texts hold, as Wang and Manning do, with
        `alpha` added to each count. That allows for one class's texts being longer.

    Examples
    --------
    >>> from scipy import sparse
    >>> X = sparse.csr_array([[1.0, 1.0], [0.0, 1.0]])
    >>> weighting = LogCountRatio().fit(X, [True, False])
    >>> np.exp(weighting.ratio_).tolist()
    [2.0, 1.0]
    >>> weighting.transform(X).toarray().tolist()
    [[1.0, 0.0], [0.0, 0.0]]

    References
    ----------
    Wang and Manning (2012). Baselines and bigrams: simple, good sentiment and topic classification.
    """

    def __init__(self, alpha: float = 1.0, floor: float = 0.0, multinomial: bool = False):
        self.alpha = alpha
        self.floor = floor
        self.multinomial = multinomial

    def fit(self, X: sparse.csr_array, y: ArrayLike) -> Self:
        """Learn `ratio_` and `weights_`, which have a number for each feature."""
        classes, sizes = np.unique(y, return_counts=True)
        shares = (self._shares(X[np.asarray(y) == label], median_low(sizes)) for label in classes)
        below, above = shares if len(classes) == 2 else _others_and_highest(shares, len(classes))
        self.ratio_ = np.log(above / below)
        self.weights_ = self.floor + abs(self.ratio_)
        return self

    def transform(self, X: sparse.csr_array) -> sparse.csr_array:
        """The weighted rows, each of length 1."""
        check_is_fitted(self)
        X = X.copy()
        inplace_csr_column_scale(X, self.weights_.astype(X.dtype))
        return normalize(X, copy=False)

    def _shares(self, X: sparse.csr_array, usual_size: int) -> np.ndarray:
        """The smoothed share of each feature in the rows of one class."""
        holders = np.bincount(X.indices, minlength=X.shape[1])
        if self.multinomial:
            return (holders + self.alpha) / (holders + self.alpha).sum()
        return holders / X.shape[0] + self.alpha / usual_size


def _others_and_highest(shares: Iterable[np.ndarray], classes: int) -> tuple[Any, Any]:
    """One class at a time, as a table of classes by features can take gigabytes."""
    total = highest = np.zeros(1)
    for share in shares:
        total, highest = total + share, np.maximum(highest, share)
    return (total - highest) / (classes - 1), highest
