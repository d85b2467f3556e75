"""Feature selection (§3.2, §4.3.1): which nodes and links stand for an author."""

import math
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from stylo_utils.errors import StyloError
from stylo_utils.text.counts import GraphCounts


class Selector(TransformerMixin, BaseEstimator):
    """Keeps the columns `columns_` of a `GraphCounts`."""

    def fit(self, counts: GraphCounts, y: object = None) -> Self:
        validate_data(self, counts, skip_check_array=True)
        self.columns_ = np.sort(self._choose(counts))
        if not len(self.columns_):
            raise StyloError(f"{self!r} keeps no feature of these messages")
        return self

    def transform(self, counts: GraphCounts) -> GraphCounts:
        check_is_fitted(self)
        validate_data(self, counts, reset=False, skip_check_array=True)
        return counts.select(self.columns_)

    def get_feature_names_out(self, input_features: np.ndarray) -> np.ndarray:
        return np.asarray(input_features)[self.columns_]

    def _choose(self, counts: GraphCounts) -> np.ndarray:
        raise NotImplementedError


class FrequencySelector(Selector):
    """Drops the rarest quarter of the words or, with `links`, of the nodes and links."""

    def __init__(self, links: bool = False):
        self.links = links

    def _choose(self, counts: GraphCounts) -> np.ndarray:
        return _top(self._weights(counts)[: None if self.links else counts.nodes], 0.75)

    def _weights(self, counts: GraphCounts) -> np.ndarray:
        return counts.frequency


class TfidfSelector(FrequencySelector):
    """Drops the quarter with the lowest frequency times idf."""

    def _weights(self, counts: GraphCounts) -> np.ndarray:
        return counts.frequency * counts.idf


class GraphSelector(Selector):
    """Keeps the most frequent shares of the nodes and of the links.

    Of those, features in less than the share `min_presence` of the messages are dropped.
    """

    def __init__(self, nodes: float = 0.025, links: float = 0.01, min_presence: float = 0.0):
        self.nodes = nodes
        self.links = links
        self.min_presence = min_presence

    def _choose(self, counts: GraphCounts) -> np.ndarray:
        for name, share in self.get_params().items():
            if not 0 <= share <= 1:
                raise StyloError(f"{name} is a share from 0 to 1 (2.5% is 0.025), not {share}")
        nodes, links = np.split(counts.frequency, [counts.nodes])
        columns = np.r_[_top(nodes, self.nodes), counts.nodes + _top(links, self.links)]
        if self.min_presence:
            columns = columns[counts.presence[columns] / len(counts) >= self.min_presence]
        return columns


def _top(weights: np.ndarray, share: float) -> np.ndarray:
    """The heaviest share, rounded up, of the features that occur. A tie goes to the earlier one."""
    present = np.flatnonzero(weights > 0)
    wanted = math.ceil(round(share * len(present), 9))
    if not wanted:
        return present[:0]
    weights = weights[present]
    cut = np.sort(weights)[-wanted]
    return np.r_[present[weights > cut], present[weights == cut]][:wanted]
