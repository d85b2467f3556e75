"""Schölkopf's one-class SVM with the paper's sigmoid kernel (§3.4, §4.3.3)."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn import config_context, svm

from stylo_utils.errors import StyloError
from stylo_utils.verify.one_class import OneClass, dot_products

TOLERANCE = 1e-4  # of the solver, in standard deviations of the kernel


class OneClassSVM(OneClass):
    """Rejects about the share `nu` of the author's own messages.

    The kernel is tanh(x·y / features), as in libsvm. Its values can be smaller than libsvm's
    stopping tolerance, so the solver gets it standardised, which leaves the optimum where it is.
    """

    def __init__(self, nu: float = 0.4):
        self.nu = nu

    def _fit(self, X: sparse.csr_array) -> None:
        weights, offsets = _solve(_kernel(X, X), [self.nu])
        support = np.flatnonzero(weights)
        self.support_vectors_, self.dual_coef_ = X[support], weights[support, 0]
        self.offset_ = float(offsets[0])

    def _score(self, X: sparse.csr_array) -> np.ndarray:
        return _kernel(X, self.support_vectors_) @ self.dual_coef_


def nu_path(
    known: sparse.csr_array, questioned: sparse.csr_array, nus: Iterable[float]
) -> np.ndarray:
    """`OneClassSVM`'s decisions for many ν from one kernel: messages x ν."""
    weights, offsets = _solve(_kernel(known, known), nus)
    return _kernel(questioned, known) @ weights - offsets


def _kernel(A: sparse.csr_array, B: sparse.csr_array) -> np.ndarray:
    products = dot_products(A, B)
    products /= A.shape[1]
    return np.tanh(products, out=products)


def _solve(kernel: np.ndarray, nus: Iterable[float]) -> tuple[np.ndarray, np.ndarray]:
    centre = kernel.mean()
    kernel -= centre
    spread = np.sqrt(np.vdot(kernel, kernel) / kernel.size) or abs(centre) or 1.0
    kernel /= spread
    nus = list(nus)
    weights, offsets = np.zeros((len(kernel), len(nus))), np.zeros(len(nus))
    for i, nu in enumerate(nus):
        if not 0 < nu < 1:
            raise StyloError(f"ν (nu) must lie between 0 and 1, without the ends, not {nu}")
        with config_context(assume_finite=True, skip_parameter_validation=True):
            solver = svm.OneClassSVM(kernel="precomputed", nu=nu, tol=TOLERANCE).fit(kernel)
        weights[solver.support_, i] = solver.dual_coef_[0] / spread
        # A message on the boundary is inside it, whichever way the solver's last step fell.
        offsets[i] = solver.offset_[0] + centre * weights[:, i].sum() - 10 * TOLERANCE
    return weights, offsets
