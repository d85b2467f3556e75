"""Burrows' Delta and cosine Delta."""

from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import normalize

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text.chunks import Prose


class Delta(Method, ClassifierMixin, BaseEstimator):
    """The distance between z-scores of the commonest words: Manhattan (Burrows) or cosine."""

    def __init__(self, words: int = 1000, metric: str = "cosine"):
        self.words, self.metric = words, metric

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        texts, numbers = self._known(texts, authors)
        prose = Prose(texts)
        counts, tokens = prose.counts()[0], prose.tokens
        totals = pd.Series(counts.sum(axis=0), tokens)[[token[0].isalnum() for token in tokens]]
        if totals.empty:
            raise StyloError("the known texts have no words")
        self.tokens_ = totals.nlargest(self.words).index
        shares = normalize(counts[:, tokens.get_indexer(self.tokens_)].toarray(), "l1")
        self.mean_, self.spread_ = shares.mean(axis=0), shares.std(axis=0, ddof=1)
        self.spread_[self.spread_ < 1e-9] = np.inf
        self.profiles_ = means((shares - self.mean_) / self.spread_, numbers)
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """Minus the distance to each author's mean profile."""
        z = self._z_scores(texts)
        if self.metric == "cosine":
            return normalize(z) @ normalize(self.profiles_).T - 1
        return -cdist(z, self.profiles_, self.metric) / z.shape[1]

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """Words that both the text and the numbered author use more than the others do."""
        shared = self._z_scores(texts).clip(min=0) * self.profiles_[authors]
        return [strongest(self.tokens_, row) for row in shared]

    def _z_scores(self, texts: Iterable[str]) -> np.ndarray:
        counts = Prose(worded(texts), self.tokens_).counts()[0]
        return (normalize(counts.toarray(), "l1") - self.mean_) / self.spread_
