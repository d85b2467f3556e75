"""Schölkopf's one-class SVM with the paper's sigmoid kernel (§3.4, §4.3.3)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn import config_context, svm

from stylo_utils.errors import StyloError
from stylo_utils.verify.one_class import OneClass, check_amount, dot_products

TOLERANCE = 1e-4  # of the solver, in standard deviations of the kernel


class OneClassSVM(OneClass):
    """Rejects about the share `nu` of the author's own messages.

    The kernel is tanh(x·y / features), as in libsvm. Its values can be smaller than libsvm's
    stopping tolerance, so the solver gets it standardised, which leaves the optimum where it is.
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
    kernel = dot_products(A, B)
    for start in range(0, len(kernel), 64):  # few enough rows to stay in the processor's cache
        rows = kernel[start : start + 64]
        # tanh x = (e^2x - 1) / (e^2x + 1), in half of np.tanh's time. It is 1 long before 2x = 50.
        grown = np.expm1(np.minimum(rows * (2 / A.shape[1]), 50))
        np.divide(grown, grown + 2, out=rows)
    return kernel


def _solve(known: sparse.csr_array, nus: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
    for nu in nus:
        if not 0 < nu < 1:
            raise StyloError(f"ν (nu) must lie between 0 and 1, without the ends, not {nu}")
    kernel = _kernel(known, known)
    blank, centre = kernel.diagonal() == 0, kernel.mean()
    kernel -= centre
    spread = np.sqrt(np.vdot(kernel, kernel) / kernel.size) or abs(centre) or 1.0
    kernel /= spread
    weights, offsets = np.zeros((len(kernel), len(nus))), np.zeros(len(nus))
    for i, nu in enumerate(nus):
        if blank.mean() >= nu:
            # Messages without a feature can bear all the weight, so every score is the same. The
            # solver would stop just short of that, and rank messages by its own rounding.
            weights[:, i] = blank
            continue
        with config_context(assume_finite=True, skip_parameter_validation=True):
            solver = svm.OneClassSVM(kernel="precomputed", nu=nu, tol=TOLERANCE).fit(kernel)
        weights[solver.support_, i] = solver.dual_coef_[0] / spread
        offsets[i] = solver.offset_[0] + centre * weights[:, i].sum()
    # A message on the boundary is inside it, whichever way the solver's last step fell.
    return weights, offsets - 10 * TOLERANCE
