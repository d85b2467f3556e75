"""How good a verifier's scores are. `genuine` is true where the claimed author wrote the text."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import auc, roc_curve

from stylo_utils.errors import StyloError


def roc(genuine: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The ROC curve: false and true positive rates at every threshold, from (0, 0) to (1, 1).

    Parameters
    ----------
    genuine : array-like
        True or 1 where the claimed author wrote the text, and False, 0 or -1 elsewhere.
    scores : array-like
        Higher means more like the author.

    Examples
    --------
    >>> false, true = roc([True, False, True], [3, 2, 1])
    >>> false.tolist(), true.tolist()
    ([0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0])
    """
    false, true, _ = roc_curve(_is_genuine(genuine), scores, drop_intermediate=False)
    return false, true


def equal_error_rate(genuine: ArrayLike, scores: ArrayLike) -> float:
    """The error rate at the threshold where false rejections and false acceptances are as likely.

    Parameters
    ----------
    genuine : array-like
        True or 1 where the claimed author wrote the text, and False, 0 or -1 elsewhere.
    scores : array-like
        Higher means more like the author.

    Examples
    --------
    >>> equal_error_rate([True, True, False, False], [4, 2, 3, 1])
    0.5
    """
    return _crossing(*roc(genuine, scores))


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
    """The word-graph paper's four measures, and two that need no threshold.

    Parameters
    ----------
    genuine : array-like
        True or 1 where the claimed author wrote the text, and False, 0 or -1 elsewhere.
    scores : array-like
        Higher means more like the author. A score of 0 or more is accepted.

    Returns
    -------
    dict
        "sensitivity", "specificity", "accuracy", "f1", "auc" and "eer", the equal error rate.

    Examples
    --------
    >>> found = measure_scores([True, True, False, False], [2, -1, -2, -3])
    >>> found["sensitivity"], found["specificity"], found["auc"]
    (0.5, 1.0, 1.0)
    """
    false, true = roc(genuine, scores)
    ranking = {"auc": float(auc(false, true)), "eer": _crossing(false, true)}
    return decision_measures(genuine, scores) | ranking


def cllr(genuine: ArrayLike, log10_lr: ArrayLike) -> float:
    """The log-likelihood-ratio cost, in bits: 0 is perfect, and always answering 1 costs 1.

    Parameters
    ----------
    genuine : array-like
        True or 1 where the claimed author wrote the text, and False, 0 or -1 elsewhere.
    log10_lr : array-like
        The base-10 logarithm of each text's likelihood ratio.

    Examples
    --------
    >>> cllr([True, False], [0, 0])
    1.0
    >>> round(cllr([True, False], [1, -1]), 3)
    0.138

    References
    ----------
    Brümmer and du Preez (2006). Application-independent evaluation of speaker detection.
    """
    own, others = _sides(genuine, np.asarray(log10_lr) * np.log2(10))
    # logaddexp2(0, x) is log2(1 + 2**x), without overflow.
    return float(np.logaddexp2(0, -own).mean() + np.logaddexp2(0, others).mean()) / 2


def min_cllr(genuine: ArrayLike, scores: ArrayLike) -> float:
    """`cllr` after isotonic regression, the best calibration that keeps the scores' order."""
    is_own = _is_genuine(genuine)
    balance = 1 / np.where(is_own, is_own.sum(), (~is_own).sum())
    chance = IsotonicRegression().fit_transform(scores, is_own, sample_weight=balance)
    with np.errstate(divide="ignore"):
        return cllr(is_own, np.log10(chance) - np.log10(1 - chance))


def _crossing(false: np.ndarray, true: np.ndarray) -> float:
    """The false positive rate where a ROC curve has as high a false negative rate."""
    return float(np.interp(0, false + true - 1, false))


def _sides(genuine: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The scores of the author's texts, and those of other people's."""
    is_own, scores = _is_genuine(genuine), np.asarray(scores, dtype=float)
    return scores[is_own], scores[~is_own]


def _is_genuine(genuine: ArrayLike) -> np.ndarray:
    is_own = np.asarray(genuine) > 0
    if is_own.all() or not is_own.any():
        raise StyloError("measuring a verifier takes both genuine messages and other people's")
    return is_own
