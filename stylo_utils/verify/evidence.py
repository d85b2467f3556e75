"""From one part of a message to a log10 likelihood ratio, calibrated on held-out messages."""

from collections.abc import Sequence

import numpy as np

from stylo_utils.verify.ridge import CrossFittedRidge
from stylo_utils.verify.views import StyleViews

# With no reference mail, other people's scores cannot be seen. They are taken to lie this many
# standard deviations below the author's, a round figure from the development mailboxes.
ASSUMED_GAP = 0.7


class Evidence:
    """How much likelier a text is from the author (`own`) than from the other writers."""

    def __init__(
        self,
        texts: Sequence[str],
        own: np.ndarray,
        folds: np.ndarray,
        views: Sequence[str],
        contrast: bool,
    ):
        self.views = StyleViews(views)
        self.ridge = CrossFittedRidge(self.views.fit_transform(texts), own, folds, contrast)
        scores, lengths = self.ridge.held_out_, _log_lengths(texts)
        if self.ridge.two_sided:
            self.spread = scores.std() + 1e-3
            balance = own.sum() / np.where(own, own.sum(), (~own).sum())
            self.line = logistic(self._inputs(scores, lengths), own, balance)
        else:
            slope = np.cov(lengths, scores)[0, 1] / (lengths.var(ddof=1) + 1e-9)
            self.line = np.array([slope, np.mean(scores - slope * lengths)])
            self.spread = np.std(scores - np.polyval(self.line, lengths)) + 1e-3
        self.held_out = self._calibrate(scores, lengths)

    def log10_lr(self, texts: Sequence[str]) -> np.ndarray:
        scores = self.ridge.score(self.views.transform(texts))
        return self._calibrate(scores, _log_lengths(texts))

    def _inputs(self, scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        return np.c_[scores / self.spread, scores / self.spread * lengths, lengths]

    def _calibrate(self, scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        if self.ridge.two_sided:
            return (self._inputs(scores, lengths) @ self.line[:-1] + self.line[-1]) / np.log(10)
        z = (scores - np.polyval(self.line, lengths)) / self.spread
        return (ASSUMED_GAP * z + ASSUMED_GAP**2 / 2) / np.log(10)  # two normals of one width


def logistic(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The slopes and then the intercept of scikit-learn's `LogisticRegression`, by Newton's method.

    Importing scikit-learn would take longer than all the rest of `stylo verify`.
    """
    X = np.c_[X, np.ones(len(X))]
    penalty, line = np.r_[np.ones(X.shape[1] - 1), 1e-9], np.zeros(X.shape[1])
    for _ in range(50):
        chance = (1 + np.tanh(X @ line / 2)) / 2
        curvature = X.T * (weights * chance * (1 - chance)) @ X + np.diag(penalty)
        step = np.linalg.solve(curvature, X.T @ (weights * (y - chance)) - penalty * line)
        line += step
        if abs(step).max() < 1e-6:
            break
    return line


def temper(log10_lr: np.ndarray, imitated: float, atypical: float = 0) -> np.ndarray:
    """The ratio if the share `imitated` of others write as the author, and `atypical` vice versa.

    It can then be no higher than 1 / imitated, and no lower than `atypical`.

    >>> (10 ** temper(np.array([-2, 0, 9]), imitated=0.5)).round(2).tolist()
    [0.02, 1.0, 2.0]
    """
    ratio = 10.0 ** np.clip(log10_lr, -30, 30)
    return np.log10(((1 - atypical) * ratio + atypical) / (imitated * ratio + 1 - imitated))


def _log_lengths(texts: Sequence[str]) -> np.ndarray:
    return np.log(np.clip([len(text) for text in texts], 10, 600) / 100) / 4
