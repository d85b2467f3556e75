"""Schölkopf's one-class SVM with the paper's sigmoid kernel (§3.4, §4.3.3)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn import config_context, svm
from sklearn.metrics.pairwise import sigmoid_kernel

from stylo_utils.errors import StyloError
from stylo_utils.verify.one_class import OneClass, check_amount

TOLERANCE = 1e-4  # of the solver, in standard deviations of the kernel


class OneClassSVM(OneClass):
    """Schölkopf's one-class SVM with libsvm's sigmoid kernel, tanh(x·y / features).

    It finds the optimum of scikit-learn's `OneClassSVM(kernel="sigmoid", gamma="auto")` even when
    the kernel's values are tiny, as ICPM's are. At its default tolerance that one stops too soon.

    Parameters
    ----------
    nu : float, default 0.4
        About this share of the author's own messages is rejected. It lies between 0 and 1.

    Attributes
    ----------
    support_vectors_ : sparse array
        The known messages that have a weight.
    dual_coef_ : ndarray
        Their weights.
    offset_ : float
        The threshold.

    Examples
    --------
    >>> known = [[0.3, 0], [0.4, 0.1], [0.2, 0.1], [0.5, 0.1], [0.3, 0.1]]
    >>> OneClassSVM().fit(known).predict([[0.4, 0.1], [0, 0.2]]).tolist()
    [1, -1]

    References
    ----------
    Schölkopf, Platt, Shawe-Taylor, Smola and Williamson (2001). Estimating the support of a
    high-dimensional distribution.
    """

    _pairwise = True

    def __init__(self, nu: float = 0.4):
        self.nu = nu

    def _fit(self, X: sparse.csr_array) -> None:
        weights, offsets = _solve(X, [self.nu])
        support = np.flatnonzero(weights)
        self.support_vectors_, self.dual_coef_ = X[support], weights[support, 0]
        self.offset_ = float(offsets[0])

    def _score(self, X: sparse.csr_array) -> np.ndarray:
        return _kernel(X, self.support_vectors_) @ self.dual_coef_


def nu_path(
    known: sparse.csr_array, questioned: sparse.csr_array, nus: Sequence[float]
) -> np.ndarray:
    """`OneClassSVM`'s decisions for many ν from one kernel: messages x ν."""
    check_amount(known.shape[0], pairwise=True)
    weights, offsets = _solve(known, nus)
    return _kernel(questioned, known) @ weights - offsets


def _kernel(A: sparse.csr_array, B: sparse.csr_array) -> np.ndarray:
    return sigmoid_kernel(A, B, gamma=1 / A.shape[1], coef0=0)


def _solve(known: sparse.csr_array, nus: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
    """The known messages' weights (messages by ν), and the threshold for each ν.

    The kernel's values can be smaller than libsvm's stopping tolerance. So the solver gets the
    kernel standardised, which leaves the optimum where it is, and its answer is converted back.
    """
    for nu in nus:
        if not 0 < nu < 1:
            raise StyloError(f"ν (nu) must lie between 0 and 1, without the ends, not {nu}")
    kernel = _kernel(known, known)
    blank = kernel.diagonal() == 0
    mean = kernel.mean()
    kernel -= mean  # in place, as it can take 800 MB
    deviation = np.linalg.norm(kernel) / len(kernel)
    scale = deviation or abs(mean) or 1.0  # equal messages have no deviation, blank ones no mean
    kernel /= scale

    weights, offsets = np.zeros((len(kernel), len(nus))), np.zeros(len(nus))
    for i, nu in enumerate(nus):
        if blank.mean() >= nu:
            # Messages without a feature can bear all the weight, so every score is the same. The
            # solver would stop just short of that, and rank messages by its own rounding.
            weights[:, i] = blank
            continue
        with config_context(assume_finite=True, skip_parameter_validation=True):
            solver = svm.OneClassSVM(kernel="precomputed", nu=nu, tol=TOLERANCE).fit(kernel)
        weights[solver.support_, i] = solver.dual_coef_[0] / scale
        offsets[i] = solver.offset_[0] + mean * weights[:, i].sum()
    # A message on the boundary is inside it, whichever way the solver's last step fell.
    return weights, offsets - 10 * TOLERANCE
