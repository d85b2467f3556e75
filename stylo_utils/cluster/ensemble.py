"""The report's method: k-means in seven spaces, then a weighted consensus."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score, silhouette_score
from sklearn.preprocessing import normalize

from stylo_utils.cluster.checks import checked
from stylo_utils.cluster.consensus import consensus
from stylo_utils.cluster.spaces import SPACES, seven_spaces
from stylo_utils.errors import StyloError

REPORT_WEIGHTS = (5, 5, 4, 5, 2, 4, 3)
RULES = ("residuals", "silhouette", "stability")
MAX_PARAGRAPHS = 2000


def cluster_each(spaces: dict[str, np.ndarray], k: int, seed: int = 0) -> np.ndarray:
    """One run of k-means++ in each space: a row of labels a space."""
    with warnings.catch_warnings():
        # Paragraphs that a space cannot tell apart give it fewer clusters, which does no harm.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = KMeans(k, n_init=1, random_state=np.random.RandomState(seed))
        return np.array([model.fit_predict(matrix) for matrix in spaces.values()])


class EnsembleClusterer(ClusterMixin, BaseEstimator):
    """Groups paragraphs by the consensus of seven clusterings.

    Without `n_authors`, `rule` chooses among 2, 3 and 4. With `intruder`, the smaller of two
    clusters gets the label 1, wherever its paragraphs lie.
    """

    def __init__(
        self,
        n_authors: int | None = None,
        *,
        intruder: bool = False,
        weights: Sequence[int] = REPORT_WEIGHTS,
        rule: str = "silhouette",
        random_state: int = 0,
    ) -> None:
        self.n_authors, self.intruder, self.weights = n_authors, intruder, weights
        self.rule, self.random_state = rule, random_state

    def fit(self, X: Iterable[str], y: None = None) -> Self:
        texts = checked(X, self.n_authors, self.intruder)
        if len(texts) > MAX_PARAGRAPHS:
            raise StyloError(
                f"{len(texts)} paragraphs; the ensemble takes at most {MAX_PARAGRAPHS}"
            )
        if self.rule not in RULES:
            raise StyloError(f"no rule is called {self.rule!r}; there are: {', '.join(RULES)}")
        if len(self.weights) != len(SPACES):
            raise StyloError(f"seven weights are needed, not {len(self.weights)}")
        spaces = seven_spaces(texts)
        k = 2 if self.intruder else self.n_authors
        if k is None:
            k = max(range(2, min(len(texts), 5)), key=lambda k: self._merit(spaces, k), default=2)
        self.clusterings_, labels = self._cluster(spaces, k)
        self.labels_ = pd.factorize(labels)[0]
        if self.intruder and self.labels_.mean() > 0.5:
            self.labels_ = 1 - self.labels_
        return self

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, and the `spaces` that put it with its group."""
        table = pd.DataFrame(self.clusterings_.T, columns=SPACES)
        agree = table == table.groupby(self.labels_).transform(lambda labels: labels.mode()[0])
        spaces = [", ".join(table.columns[row]) for row in agree.to_numpy()]
        return pd.DataFrame({"author": self.labels_, "spaces": spaces})

    def _cluster(self, spaces: dict, k: int, run: int = 0) -> tuple[np.ndarray, np.ndarray]:
        clusterings = cluster_each(spaces, k, self.random_state + run)
        return clusterings, consensus(clusterings, self.weights, self.random_state + run)[0]

    def _merit(self, spaces: dict, k: int) -> float:
        if self.rule == "stability":
            runs = [self._cluster(spaces, k, run)[1] for run in range(3)]
            return float(np.mean([adjusted_rand_score(*pair) for pair in combinations(runs, 2)]))
        labels = self._cluster(spaces, k)[1]
        together = np.hstack([normalize(matrix) for matrix in spaces.values()])
        score = silhouette_score if self.rule == "silhouette" else calinski_harabasz_score
        return score(together, labels) if labels.any() else -np.inf
