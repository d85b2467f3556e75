"""`Attributor`: picks a method for the texts at hand, may answer "none of them", and says why."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.attribute.base import worded
from stylo_utils.attribute.lineup import Lineup


class Attributor(ClassifierMixin, BaseEstimator):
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
        self.lineup_ = Lineup(texts, authors, outside, self.method, self.open_set)
        self.classes_, self.method_ = self.lineup_.authors, self.lineup_.method
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The method's score for each known author: two columns for two, unlike scikit-learn."""
        check_is_fitted(self)
        return self.lineup_.model.decision_function(texts)[:, : len(self.classes_)]

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        named = self.lineup_.answers(worded(texts)).author.to_numpy()
        return named if self.lineup_.open_set else named.astype(self.classes_.dtype)

    def score(self, texts: Iterable[str], authors: Iterable, sample_weight: Any = None) -> float:
        """The share of right answers. For a text by a stranger, the right one is None."""
        named, known = self.predict(texts).tolist(), set(self.classes_.tolist())
        pairs = zip(named, authors, strict=True)
        right = [answer == (author if author in known else None) for answer, author in pairs]
        return float(np.average(right, weights=sample_weight))

    def explain(self, texts: Iterable[str]) -> pd.DataFrame:
        """One row a text: the answer, the two nearest authors, and what spoke for the nearest."""
        check_is_fitted(self)
        return self.lineup_.explain(texts)
