"""A linear scorer, fitted together with the held-out copies of itself that calibrate it."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, gmres

from stylo_utils.text.matrices import with_values

FOLDS = 4
PENALTY = 0.6
TOLERANCE = 0.15  # loose: the last steps only fit noise, and take as long as the first
MAX_STEPS = 60


class CrossFittedRidge:
    """Ridge regression of +1 for the author and -1 for others, with the two sides balanced.

    `held_out_` scores each training row by a model that never saw the row's fold. All the models
    are columns of one linear system, so each pass over the matrix serves them all.
    """

    def __init__(self, X: sparse.csr_array, own: np.ndarray, folds: np.ndarray, contrast: bool):
        X = with_values(X, X.data.astype(float))
        used = np.c_[folds[:, None] != np.arange(FOLDS), np.ones(len(own))]
        ours, theirs = used * own[:, None], used * ~own[:, None]
        self.two_sided = not own.all()
        self.squares_ = np.ones((X.shape[1], FOLDS + 1))
        if self.two_sided and contrast:
            self.squares_ = _contrast(X, ours, theirs) ** 2
        inverse = 1 / self._lengths(X)
        root = np.sqrt(ours + theirs * ours.sum(axis=0) / theirs.sum(axis=0).clip(min=1))
        bias = float(self.two_sided)  # a constant feature, which one class would cheat with

        def weights(dual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            dual = root * dual.reshape(used.shape)
            return self.squares_ * (X.T @ (inverse * dual)), bias * dual.sum(axis=0)

        def apply(dual: np.ndarray) -> np.ndarray:
            w, b = weights(dual)
            return (root * (inverse * (X @ w) + b)).ravel() + PENALTY * dual

        targets = (root * np.where(own, 1, -1)[:, None]).ravel()
        system = LinearOperator((used.size, used.size), apply, dtype=float)
        # With conjugate gradients, or in single precision, rounding would move the scores.
        dual = gmres(system, targets, rtol=TOLERANCE, restart=MAX_STEPS, maxiter=1)[0]
        self.coef_, self.intercept_ = weights(dual)
        self.held_out_ = (inverse * (X @ self.coef_) + self.intercept_)[np.arange(len(own)), folds]
        self.coef_, self.squares_ = self.coef_[:, -1:].copy(), self.squares_[:, -1:].copy()

    def score(self, X: sparse.csr_array) -> np.ndarray:
        """By the model that learned from every row."""
        return ((X @ self.coef_) / self._lengths(X))[:, 0] + self.intercept_[-1]

    def _lengths(self, X: sparse.csr_array) -> np.ndarray:
        if not self.two_sided:  # the share of a text that is unfamiliar is then the evidence
            return np.ones((X.shape[0], 1))
        return np.sqrt(with_values(X, X.data**2) @ self.squares_).clip(min=1e-6)


def _contrast(X: sparse.csr_array, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Stretch each feature by how lopsided it is: the size of its naive Bayes log ratio."""
    present = with_values(X, np.ones_like(X.data)).T
    rates = [(present @ side) / side.sum(axis=0) for side in (ours, theirs)]
    sizes = ours.sum(axis=0), theirs.sum(axis=0)
    overall = (rates[0] * sizes[0] + rates[1] * sizes[1]) / sum(sizes)
    prior = 0.3 * (overall + 1 / sizes[0])
    return 0.3 + np.abs(np.log((rates[0] + prior) / (rates[1] + prior)))
