"""Scores in, likelihood ratios out."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.utils.validation import check_is_fitted

__all__ = ["Calibrator", "mixture_lr"]


class Calibrator(BaseEstimator):
    """Logistic-regression calibration: learns the log10 likelihood ratio that a score is worth.

    The two classes get equal weight, so the fitted odds hold no prior and are a likelihood ratio.
    Fit it on scores of texts that the scoring model has not seen.

    Parameters
    ----------
    C : float, default 1
        The inverse strength of the regularisation, which keeps ratios modest when the smaller class
        has few examples.

    Examples
    --------
    A score of 1 is three times as common in the true class as in the false one:

    >>> scores, labels = [1, 1, 1, 0, 1, 0, 0, 0], [True] * 4 + [False] * 4
    >>> (10 ** Calibrator(C=1e6).fit(scores, labels).decision_function([1, 0])).round(2).tolist()
    [3.0, 0.33]

    References
    ----------
    Morrison (2013). Tutorial on logistic-regression calibration and fusion: converting a score to a
    likelihood ratio.
    """

    def __init__(self, C: float = 1.0):
        self.C = C

    def fit(self, scores: ArrayLike, y: ArrayLike) -> Self:
        """`scores` has a number, or a row of numbers, for each text. `y` is true or false."""
        labels = np.asarray(y, dtype=int)
        sizes = np.bincount(labels)
        # Weighting the loss by C is the same as dividing the penalty by it.
        weights = self.C * sizes.min() / sizes[labels]
        self.regression_ = LogisticRegression(solver="newton-cholesky")
        self.regression_.fit(_as_rows(scores), labels, sample_weight=weights)
        return self

    def decision_function(self, scores: ArrayLike) -> np.ndarray:
        """The log10 likelihood ratio of the true class to the false one."""
        check_is_fitted(self)
        return self.regression_.decision_function(_as_rows(scores)) / np.log(10)


def mixture_lr(log10_lr: ArrayLike, imitated: float, atypical: float = 0) -> np.ndarray:
    """The log10 likelihood ratio when each side sometimes writes like the other.

    The ratio can then be no higher than 1 / `imitated`, and no lower than `atypical`.

    Parameters
    ----------
    log10_lr : array-like
        The log10 ratios if nobody did.
    imitated : float
        The share of other people's texts that are written as the author would.
    atypical : float, default 0
        The share of the author's texts that are written as other people would.

    Examples
    --------
    >>> (10 ** mixture_lr([-2, 0, 9], imitated=0.5)).round(2).tolist()
    [0.02, 1.0, 2.0]
    """
    ratio = 10.0 ** np.clip(np.asarray(log10_lr), -30, 30)
    return np.log10(((1 - atypical) * ratio + atypical) / (imitated * ratio + 1 - imitated))


def _as_rows(scores: ArrayLike) -> np.ndarray:
    scores = np.asarray(scores, dtype=float)
    return scores.reshape(len(scores), -1)
