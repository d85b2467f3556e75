"""The estimator behind `stylo spam`: the guarded filter, with scores that are likelihood ratios."""

import logging
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.model_selection import StratifiedKFold

from stylo_utils.calibration import Calibrator
from stylo_utils.errors import StyloError
from stylo_utils.spam.guarded import GuardedFilter
from stylo_utils.spam.inputs import Messages, check_labels, tokenise

log = logging.getLogger(__name__)

FEWEST = 10  # examples of each kind


class SpamFilter(GuardedFilter):
    """`GuardedFilter`, calibrated: its score is the log10 likelihood ratio of spam to ham.

    The ratio is fitted on the examples, each scored by a filter that was not trained on it. Both
    kinds count equally, because their numbers say nothing about the next message.

    Parameters
    ----------
    cost : float, default 20
        How many passed spams are as bad as one lost message. `predict` calls a message spam when
        its likelihood ratio is higher.
    calibrator_C : float, default 5
        `Calibrator`'s `C`. It keeps the ratios modest when one kind has few examples.

    Examples
    --------
    >>> ham = [f"the plan for week {n}" for n in range(30)]
    >>> spam = [f"win {n} pills" for n in range(30)]
    >>> model = SpamFilter().fit(ham + spam, [0] * 30 + [1] * 30)
    >>> model.predict(["our plan", "win pills"]).tolist()
    [False, True]
    >>> model.decision_function(["nothing familiar"]).tolist()
    [0.0]
    """

    def __init__(self, cost: float = 20, calibrator_C: float = 5) -> None:
        super().__init__()
        self.cost = cost
        self.calibrator_C = calibrator_C

    def fit(self, X: Messages, y: ArrayLike) -> Self:
        """Learn from ten or more messages of each kind. `y` is 1 for spam and 0 for ham."""
        check_cost(self.cost)
        tokens = tokenise(X)
        spam = check_labels(y, len(tokens), FEWEST)
        self.classes_ = np.array([False, True])
        features = self._learn_features(tokens)
        self.experts_ = self._fit_experts(features, spam)
        held_out = self._held_out_scores(features, spam)
        self.calibrator_ = Calibrator(self.calibrator_C).fit(held_out, spam)
        at_zero, at_one = self.calibrator_.decision_function([0, 1])
        self.informative_ = at_one > at_zero
        if not self.informative_:
            log.warning("the examples of ham and spam cannot be told apart, so nothing is spam")
        return self

    def decision_function(self, X: Messages) -> np.ndarray:
        """The log10 likelihood ratio of spam to ham. It is 0 for a message with no known word."""
        scores = super().decision_function(X)
        informative = (scores != 0) & self.informative_
        return np.where(informative, self.calibrator_.decision_function(scores), 0)

    def predict(self, X: Messages) -> np.ndarray:
        """True where the likelihood ratio is above `cost`."""
        return self.decision_function(X) > np.log10(self.cost)

    def _held_out_scores(self, features: sparse.csr_array, spam: np.ndarray) -> np.ndarray:
        """Each example's score from experts that were trained on the other folds."""
        # Unshuffled, neighbours share a fold. Near copies then cannot vouch for each other, and the
        # ratios are cautious enough for new mail.
        scores = np.zeros(len(spam))
        folds = 3 if len(spam) < 2000 else 2  # with plenty of examples, a third only adds time
        for train, test in StratifiedKFold(folds).split(features, spam):
            experts = self._fit_experts(features[train], spam[train])
            scores[test] = self._score(experts, features[test])
        return scores


def check_cost(cost: float) -> None:
    """Refuse a cost that would favour spam, or that is no number."""
    if not 1 <= cost < np.inf:
        raise StyloError(f"the cost must be a number, 1 or more, and it is {cost}")
