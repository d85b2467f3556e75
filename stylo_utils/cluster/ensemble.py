"""The PAN 2012 report's method: k-means in seven spaces, then a weighted consensus."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score, silhouette_score
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from stylo_utils.cluster.base import ParagraphClusterer
from stylo_utils.cluster.spaces import SPACES, seven_spaces
from stylo_utils.cluster.weighted_kmeans import consensus
from stylo_utils.errors import StyloError

#: The weight that the PAN 2012 report gives to each of `SPACES` (its Table 4).
REPORT_WEIGHTS = (5, 5, 4, 5, 2, 4, 3)
RULES = ("residuals", "silhouette", "stability")
MAX_PARAGRAPHS = 2000


def cluster_each(spaces: dict[str, np.ndarray], k: int, seed: int = 0) -> np.ndarray:
    """One run of k-means++ in each feature space.

    Parameters
    ----------
    spaces : dict of str to ndarray
        As `seven_spaces` returns them.
    k : int
        The number of clusters.
    seed : int, default 0
        For the random starts.

    Returns
    -------
    ndarray
        A row of labels for each space.

    Examples
    --------
    >>> cluster_each({"length": np.array([[1.0], [2.0], [9.0]])}, k=2).tolist()
    [[0, 0, 1]]
    """
    with warnings.catch_warnings():
        # Paragraphs that a space cannot tell apart give it fewer clusters, which does no harm.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = KMeans(k, n_init=1, random_state=np.random.RandomState(seed))
        return np.array([model.fit_predict(matrix) for matrix in spaces.values()])


class EnsembleClusterer(ParagraphClusterer):
    """Groups paragraphs by the consensus of seven clusterings.

    Parameters
    ----------
    n_authors : int, optional
        From 2 to 20. Without it, `rule` chooses among 2, 3 and 4.
    intruder : bool, default False
        Give the label 1 to the smaller of two clusters, wherever its paragraphs lie.
    weights : sequence of int, default REPORT_WEIGHTS
        One for each of `SPACES`.
    rule : {"silhouette", "residuals", "stability"}, default "silhouette"
        The best number of authors has the highest silhouette, the highest Calinski-Harabasz index,
        or the best agreement (adjusted Rand index) between three random starts.
    random_state : int, default 0
        For the random starts.

    Attributes
    ----------
    labels_ : ndarray
        Each paragraph's author.
    clusterings_ : ndarray
        A row of labels for each space.

    Examples
    --------
    >>> story = ["I ran. I hid.", "I ran. I won.", "Notwithstanding the opposition, it proceeded."]
    >>> EnsembleClusterer(n_authors=2).fit_predict(story).tolist()
    [0, 0, 1]

    References
    ----------
    Kern, Klampfl and Zechner (2012). Vote/veto classification, ensemble clustering and sequence
    classification for author identification.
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
        self.n_authors = n_authors
        self.intruder = intruder
        self.weights = weights
        self.rule = rule
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: None = None) -> Self:
        """Label the paragraphs `X`."""
        texts = self._check_paragraphs(X)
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
            choices = [k for k in (2, 3, 4) if k < len(texts)]
            k = max(choices, key=lambda k: self._validity_index(spaces, k), default=2)
        self.clusterings_, labels = self._cluster(spaces, k)
        self.labels_ = pd.factorize(labels)[0]  # in order of appearance
        if self.intruder and self.labels_.mean() > 0.5:
            self.labels_ = 1 - self.labels_
        return self

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, and the `spaces` that put it with its group."""
        check_is_fitted(self)
        table = pd.DataFrame(self.clusterings_.T, columns=SPACES)
        agree = table == table.groupby(self.labels_).transform(lambda labels: labels.mode()[0])
        spaces = [", ".join(table.columns[row]) for row in agree.to_numpy()]
        return pd.DataFrame({"author": self.labels_, "spaces": spaces})

    def _cluster(self, spaces: dict, k: int, run: int = 0) -> tuple[np.ndarray, np.ndarray]:
        clusterings = cluster_each(spaces, k, self.random_state + run)
        return clusterings, consensus(clusterings, self.weights, self.random_state + run)[0]

    def _validity_index(self, spaces: dict, k: int) -> float:
        """How good `k` clusters look by `rule`, with no true labels to go by."""
        if self.rule == "stability":
            runs = [self._cluster(spaces, k, run)[1] for run in range(3)]
            return float(np.mean([adjusted_rand_score(*pair) for pair in combinations(runs, 2)]))
        labels = self._cluster(spaces, k)[1]
        together = np.hstack([normalize(matrix) for matrix in spaces.values()])
        score = silhouette_score if self.rule == "silhouette" else calinski_harabasz_score
        return score(together, labels) if labels.any() else -np.inf
