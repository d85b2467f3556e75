"""`Attributor`: picks a method for the texts at hand, may answer "none of them", and says why."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone

from stylo_utils.attribute.base import Method, worded
from stylo_utils.attribute.delta import Delta, WhitenedDelta, length
from stylo_utils.attribute.svm import StyleSVM
from stylo_utils.attribute.vote_veto import CONFIGURATIONS, VoteVeto
from stylo_utils.errors import StyloError

log = logging.getLogger(__name__)

METHODS: dict[str, Callable[[], Method]] = {
    "whitened": WhitenedDelta,
    "svm": StyleSVM,
    "cosine": Delta,
    "burrows": partial(Delta, 150, "cityblock"),
    **{name: partial(VoteVeto, name) for name in CONFIGURATIONS},
}
SHORT_WORDS, MANY_TEXTS = 500, 3  # known texts this short and this many an author go to the SVM
GIVEN_UP = 0.2  # the share of right answers on held-out texts that a learnt threshold turns away
MAX_TEXTS = 1000  # an author: the last ones given


class Attributor(Method):
    """Which known author wrote a text? With `open_set`, the answer may be None.

    >>> known = ["Well, it is so; I know.", "Well, it is; I go.", "no no!! u 2", "u no!"]
    >>> model = Attributor().fit(known, ["Ann", "Ann", "Bo", "Bo"])
    >>> model.predict(["Well, it is; I say."]).tolist()
    ['Ann']
    """

    def __init__(self, method: str = "auto", open_set: bool = False):
        self.method, self.open_set = method, open_set

    def fit(
        self, texts: Iterable[str], authors: Iterable, outside: Iterable[str] | None = None
    ) -> Self:
        """`outside` are texts by other people. As in the report, they become one more class."""
        if self.method not in ("auto", *METHODS):
            raise StyloError(f"the method must be one of: auto, {', '.join(METHODS)}")
        if outside is not None and not self.open_set:
            raise StyloError("outside texts are only for open attribution")
        texts, numbers = self._known(texts, authors)
        others = [] if outside is None else worded(outside)
        known = pd.Series(texts + others, np.r_[numbers, [len(self.classes_)] * len(others)])
        known = known.set_axis(known.index.astype(int)).groupby(level=0).tail(MAX_TEXTS)

        short = np.median(list(map(length, texts))) < SHORT_WORDS
        many = np.median(np.bincount(numbers)) >= MANY_TEXTS
        self.method_ = self.method.replace("auto", "svm" if short and many else "whitened")
        self.model_ = METHODS[self.method_]()
        if isinstance(self.model_, VoteVeto):
            self.model_.set_params(outside=others or None)
        self.model_.fit(known, known.index)
        if left_out := getattr(self.model_, "left_out_", None):
            log.warning("spaCy's English model cannot be had; left out: %s", ", ".join(left_out))

        # Whitened Delta has a bar of its own, so it learns one only from enough texts.
        learns = self.open_set and not others and (many or self.method_ != "whitened")
        self.threshold_ = _held_out_threshold(self.model_, known) if learns else np.nan
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The method's score for each known author."""
        return self.model_.decision_function(texts)[:, : len(self.classes_)]

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        return self._answers(worded(texts)).author.to_numpy()

    def explain(self, texts: Iterable[str]) -> pd.DataFrame:
        """One row a text: the answer, the two nearest authors, and what spoke for the nearest."""
        texts = worded(texts)
        answers = self._answers(texts)
        nearest = np.searchsorted(self.classes_, answers.nearest)
        return answers.assign(evidence=self.model_.evidence(texts, nearest))

    def _answers(self, texts: list[str]) -> pd.DataFrame:
        scores, known = self.model_.decision_function(texts), len(self.classes_)
        first, second = np.argsort(-scores[:, :known], kind="stable").T[:2]
        rows = np.arange(len(texts))
        needed = np.full(len(texts), self.threshold_)
        if self.open_set and isinstance(self.model_, WhitenedDelta):
            # The lower bar: very similar candidates score low, and chapters of one book too high.
            needed = np.fmin(needed, self.model_.thresholds(texts, first))
        needed = np.fmax(needed, scores[:, known:].max(axis=1, initial=-np.inf))
        named = np.where(scores[rows, first] >= needed, self.classes_[first].astype(object), None)
        return pd.DataFrame({
            "author": pd.Series(named, dtype=object),
            "score": scores[rows, first],
            **({"needed": needed} if self.open_set else {}),
            "nearest": self.classes_[first],
            "runner_up": self.classes_[second],
            "lead": scores[rows, first] - scores[rows, second],
        })  # fmt: skip


def _held_out_threshold(model: Any, known: pd.Series) -> float:
    """Train without each author's last third, and see how low a right answer's score goes."""
    texts = known.groupby(level=0)
    held = (texts.cumcount() >= np.maximum(texts.transform("size") * 2 // 3, 1)).to_numpy()
    if not held.any():
        raise StyloError("with this method, open attribution needs an author with two known texts")
    scores = clone(model).fit(known[~held], known.index[~held]).decision_function(known[held])
    right = scores.argmax(axis=1) == known.index[held]
    return float(np.quantile(scores.max(axis=1)[right if right.any() else ~right], GIVEN_UP))
