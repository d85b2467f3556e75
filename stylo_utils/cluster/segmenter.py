"""`Segmenter`: who wrote which paragraph, as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.cluster.segmentation import Segmentation


class Segmenter(ClusterMixin, BaseEstimator):
    """Labels each paragraph of one document with an author: 0, 1, ... in order of appearance.

    Without `n_authors` it finds one to four. With `intruder` it gives the label 1 to one run of
    consecutive paragraphs, or to none. `weights` come from `learn_weights`; the default ones
    were learned on novels. After `fit`, `same_author_` holds the probability for each pair.
    """

    def __init__(
        self,
        n_authors: int | None = None,
        *,
        intruder: bool = False,
        weights: pd.Series | None = None,
    ) -> None:
        self.n_authors, self.intruder, self.weights = n_authors, intruder, weights

    def fit(self, X: Iterable[str], y: None = None) -> Self:
        self.found_ = Segmentation(X, self.n_authors, self.intruder, self.weights)
        self.labels_, self.same_author_ = self.found_.labels, self.found_.same_author
        return self

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, with the `support`, `cue` and `marks` behind it."""
        check_is_fitted(self)
        return self.found_.explain()
