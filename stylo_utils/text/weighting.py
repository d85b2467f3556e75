"""Weighting features by how well they tell classes of texts apart."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils.sparsefuncs import inplace_csr_column_scale
from sklearn.utils.validation import check_is_fitted


class LogCountRatio(TransformerMixin, BaseEstimator):
    """The weighting of NBSVM: scales each feature by the size of its naive Bayes log ratio.

    The ratio compares the shares of the two classes' texts that hold the feature. Rows are then
    scaled to length 1.

    Parameters
    ----------
    alpha : float, default 1
        Smoothing: as if this many more texts of the smaller class held each feature, and the same
        share of the larger class.
    shrinkage : float, default 0
        More smoothing, in proportion to a feature's share of all texts.
    floor : float, default 0
        Added to each weight, so that an evenly used feature still counts.

    Examples
    --------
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

    def __init__(self, alpha: float = 1.0, shrinkage: float = 0.0, floor: float = 0.0):
        self.alpha = alpha
        self.shrinkage = shrinkage
        self.floor = floor

    def fit(self, X: sparse.csr_array, y: ArrayLike) -> Self:
        members = np.unique(y)[:, None] == np.asarray(y)  # classes x texts
        sizes = members.sum(axis=1, keepdims=True)
        present = sparse.csr_array((np.ones_like(X.data), X.indices, X.indptr), X.shape)
        holders = np.array([present.T @ row.astype(X.dtype) for row in members])
        overall = holders.sum(axis=0) / sizes.sum()
        shares = holders / sizes + self.alpha / sizes.min() + self.shrinkage * overall
        self.ratio_ = np.log(shares[1] / shares[0])
        self.weights_ = self.floor + abs(self.ratio_)
        return self

    def transform(self, X: sparse.csr_array) -> sparse.csr_array:
        check_is_fitted(self)
        X = X.copy()
        inplace_csr_column_scale(X, self.weights_.astype(X.dtype))
        return normalize(X, copy=False)
