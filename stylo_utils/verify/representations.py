"""Representations (§3.3): the number that a message gets for each feature."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from stylo_utils.text.counts import GraphCounts


class Representation(TransformerMixin, BaseEstimator):
    """`GraphCounts` to a sparse matrix of messages x features."""

    def fit(self, counts: GraphCounts, y: object = None) -> Self:
        validate_data(self, counts, skip_check_array=True)
        return self

    def get_feature_names_out(self, input_features: np.ndarray) -> np.ndarray:
        return input_features


class Binary(Representation):
    """1 if the message holds the feature."""

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        return _refill(counts.by_message, np.ones(counts.by_message.nnz))


class Frequency(Representation):
    """How often the message holds the feature."""

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        return counts.by_message.copy()


class Hadamard(Representation):
    """Eq. 2: frequency in the message times frequency in all the training messages."""

    def fit(self, counts: GraphCounts, y: object = None) -> Self:
        self.weights_ = self._weights(counts)
        return super().fit(counts)

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        check_is_fitted(self)
        validate_data(self, counts, reset=False, skip_check_array=True)
        matrix = counts.by_message
        return _refill(matrix, matrix.data * self.weights_[matrix.indices])

    def _weights(self, counts: GraphCounts) -> np.ndarray:
        return counts.frequency


class Tfidf(Hadamard):
    """Frequency in the message times the idf of Eq. 1."""

    def _weights(self, counts: GraphCounts) -> np.ndarray:
        return counts.idf


class PM(Representation):
    """Eqs. 3 and 4: a node's share of the message's nodes, a link's share of its links."""

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        matrix = counts.by_message
        return _refill(matrix, _shares(matrix, counts.add_up(counts.totals), counts.nodes))


class ICPM(Representation):
    """Eq. 5 over any number of sentences: 1 - prod(1 - p), with p the share in one sentence."""

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        shares = _shares(counts.by_sentence, counts.totals, counts.nodes)
        with np.errstate(divide="ignore"):  # p = 1 gives -inf, which comes back as exactly 1
            logs = counts.add_up(_refill(counts.by_sentence, np.log1p(-shares)))
        return _refill(logs, -np.expm1(logs.data))


class Length(Representation):
    """Only the message's number of words, for the control."""

    def transform(self, counts: GraphCounts) -> sparse.csr_array:
        return sparse.csr_array(counts.add_up(counts.totals)[:, :1])

    def get_feature_names_out(self, input_features: np.ndarray) -> np.ndarray:
        return np.array(["number of words"], dtype=object)


def _shares(matrix: sparse.csr_array, totals: np.ndarray, nodes: int) -> np.ndarray:
    of_nodes, of_links = (np.repeat(total, np.diff(matrix.indptr)) for total in totals.T)
    return matrix.data / np.where(matrix.indices < nodes, of_nodes, of_links)


def _refill(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    # Its own indices: scipy sorts them in place, which would scramble a matrix that shared them.
    return sparse.csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
