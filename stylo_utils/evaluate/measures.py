"""How good a verifier's scores are. `genuine` is true where the claimed author wrote the text."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.isotonic import IsotonicRegression

from stylo_utils.errors import StyloError


def roc(genuine: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """False and true positive rates at every threshold, from (0, 0) to (1, 1)."""
    own, others = (np.sort(-side) for side in _sides(genuine, scores))
    cuts = np.r_[-np.inf, np.union1d(own, others)]
    false, true = (side.searchsorted(cuts, "right") / len(side) for side in (others, own))
    return np.asarray(false), np.asarray(true)


def equal_error_rate(genuine: ArrayLike, scores: ArrayLike) -> float:
    """The error where as many genuine texts are rejected as others are accepted."""
    false, true = roc(genuine, scores)
    return float(np.interp(0, false + true - 1, false))


def decision_measures(genuine: ArrayLike, scores: ArrayLike) -> dict[str, float]:
    """The paper's measures (§4.1.2), for accepting a score of 0 or more."""
    own, others = _sides(genuine, scores)
    hits, false_alarms = int((own >= 0).sum()), int((others >= 0).sum())
    return {
        "sensitivity": hits / len(own),
        "specificity": 1 - false_alarms / len(others),
        "accuracy": (hits + len(others) - false_alarms) / (len(own) + len(others)),
        "f1": 2 * hits / (len(own) + hits + false_alarms),
    }


def measure_scores(genuine: ArrayLike, scores: ArrayLike) -> dict[str, float]:
    """The paper's measures, and two that need no threshold: AUC and equal error rate."""
    false, true = roc(genuine, scores)
    ranking = {"auc": float(np.trapezoid(true, false)), "eer": equal_error_rate(genuine, scores)}
    return decision_measures(genuine, scores) | ranking


def cllr(genuine: ArrayLike, log10_lr: ArrayLike) -> float:
    """The cost of likelihood ratios in bits: 0 is perfect, and always answering 1 costs 1."""
    own, others = (side * np.log2(10) for side in _sides(genuine, log10_lr))
    return float(np.logaddexp2(0, -own).mean() + np.logaddexp2(0, others).mean()) / 2


def min_cllr(genuine: ArrayLike, scores: ArrayLike) -> float:
    """`cllr` after the best recalibration that keeps the scores' order."""
    is_own = np.asarray(genuine) > 0
    balance = 1 / np.where(is_own, is_own.sum(), (~is_own).sum())
    chance = IsotonicRegression().fit_transform(scores, is_own, sample_weight=balance)
    with np.errstate(divide="ignore"):
        return cllr(is_own, np.log10(chance) - np.log10(1 - chance))


def _sides(genuine: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    is_own, scores = np.asarray(genuine) > 0, np.asarray(scores, dtype=float)
    if is_own.all() or not is_own.any():
        raise StyloError("measuring a verifier takes both genuine messages and other people's")
    return scores[is_own], scores[~is_own]


measures = measure_scores  # until the chapters import from `stylo_utils.evaluate`
