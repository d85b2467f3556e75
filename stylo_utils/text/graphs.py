"""Word graphs (§3.2): a node for each word, a link from a word to later ones in its sentence."""

from collections.abc import Iterable
from itertools import chain, repeat
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.text.counts import GraphCounts, count_up
from stylo_utils.text.tokens import MAX_SENTENCE, as_texts, sentences

if TYPE_CHECKING:
    import networkx as nx


class Kind(NamedTuple):
    """What sets one of the paper's graphs apart."""

    looks_ahead: bool  # up to n words, or only to the next one
    counts: bool  # or only notes, once a message, that a node or link is there
    label: str | None = None


KINDS = {
    "standard": Kind(False, False, "section"),
    "simple": Kind(False, False),
    "n-distance": Kind(True, False, "distance"),
    "n-simple distance": Kind(True, False),
    "frequency": Kind(False, True),
    "n-simple distance + frequency": Kind(True, True),
}
PROPOSED = "n-simple distance + frequency"


class WordGraphs(TransformerMixin, BaseEstimator):
    """Messages to `GraphCounts`. `n` is how far a link reaches; -1 is the whole sentence.

    Columns are the nodes and then the links seen in `fit`, each in alphabetical order.

    >>> WordGraphs().fit(["Call me now."]).get_feature_names_out().tolist()
    ['call', 'me', 'now', 'call → me', 'call → now', 'me → now']
    """

    vocabulary_: dict[str, int]
    keys_: np.ndarray

    def __init__(self, kind: str = PROPOSED, n: int = -1):
        self.kind = kind
        self.n = n

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str], y: object = None) -> GraphCounts:
        if self.kind not in KINDS:
            raise StyloError(f"no graph is called {self.kind!r}; there are: {', '.join(KINDS)}")
        if not isinstance(self.n, Integral) or (self.n < 1 and self.n != -1):
            raise StyloError(f"n must be a whole number from 1 up, or -1, not {self.n!r}")
        tokens, lengths, starts = _tokenise(texts)
        if not tokens:
            raise StyloError("the messages hold no words")
        self.vocabulary_ = {word: i for i, word in enumerate(sorted(set(tokens)))}
        keys, totals = self._keys(tokens, lengths)
        self.keys_, columns = np.unique(keys, return_inverse=True)
        return self._counts(columns, totals, starts)

    def transform(self, texts: Iterable[str]) -> GraphCounts:
        check_is_fitted(self)
        tokens, lengths, starts = _tokenise(texts)
        keys, totals = self._keys(tokens, lengths)
        distinct, columns = np.unique(keys, return_inverse=True)
        place = np.searchsorted(self.keys_, distinct).clip(max=len(self.keys_) - 1)
        return self._counts(
            np.where(self.keys_[place] == distinct, place, -1)[columns], totals, starts
        )

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        links = (f"{a} →{distance or ''} {b}" for a, b, distance in self.links())
        return np.array([*self.vocabulary_, *links], dtype=object)

    def links(self) -> Iterable[tuple[str, str, int]]:
        """Each link's two words and, in the n-distance graph, its distance (otherwise 0)."""
        words = np.array(list(self.vocabulary_), dtype=object)
        first, second, distance = np.unravel_index(self.keys_[len(words) :], self._key_shape())
        return zip(words[first - 1], words[second], distance.tolist(), strict=True)

    def _key_shape(self) -> tuple[int, int, int]:
        # A key is (first word + 1, second word, distance) as one number; a node is (0, word, 0).
        size = len(self.vocabulary_) + 1  # the last number stands for every unseen word
        return size + 1, size, MAX_SENTENCE if KINDS[self.kind].label == "distance" else 1

    def _keys(self, tokens: list[str], lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The key of every node and then of every link, and how many each sentence has."""
        _, size, distances = self._key_shape()
        ids = np.fromiter(map(self.vocabulary_.get, tokens, repeat(size - 1)), np.int64)
        reach = self.n if KINDS[self.kind].looks_ahead else 1
        ahead = np.repeat(lengths, lengths) - count_up(lengths) - 1
        ahead = ahead if reach == -1 else ahead.clip(max=reach)
        distance = count_up(ahead) + 1
        second = ids[np.repeat(np.arange(len(ids)), ahead) + distance]
        keys = np.r_[ids, np.repeat((ids + 1) * size, ahead) + second]
        if distances > 1:
            keys = keys * distances + np.r_[np.zeros_like(ids), distance]
        return keys, np.c_[lengths, np.add.reduceat(ahead, lengths.cumsum() - lengths)]

    def _counts(self, columns: np.ndarray, totals: np.ndarray, starts: np.ndarray) -> GraphCounts:
        rows = np.repeat(np.tile(np.arange(len(totals), dtype=np.int32), 2), totals.T.ravel())
        kept = np.flatnonzero(columns >= 0)
        if not KINDS[self.kind].counts:
            message = np.searchsorted(starts, rows[kept], side="right")
            kept = kept[np.unique(message * len(self.keys_) + columns[kept], return_index=True)[1]]
        entries = np.ones(len(kept)), (rows[kept], columns[kept].astype(np.int32))
        # By way of columns: two counting sorts are quicker than sorting each long row.
        matrix = sparse.csc_array(entries, (len(totals), len(self.keys_))).tocsr()
        return GraphCounts(matrix, starts, totals, len(self.vocabulary_))


def word_graph(texts: str | Iterable[str], kind: str = PROPOSED, n: int = -1) -> "nx.DiGraph":
    """The graph of one message, or the merged graph of many, in networkx.

    >>> word_graph("Thanks a lot. Thanks a million.").edges["thanks", "a"]
    {'frequency': 2}
    """
    import networkx as nx

    graphs = WordGraphs(kind, n)
    counts = graphs.fit_transform([texts] if isinstance(texts, str) else texts)
    _, counted, label = KINDS[kind]
    labels = [{"frequency": int(f)} if counted else {} for f in counts.frequency]
    graph = nx.MultiDiGraph() if label == "distance" else nx.DiGraph()
    graph.add_nodes_from(zip(graphs.vocabulary_, labels, strict=False))
    for (a, b, distance), found in zip(graphs.links(), labels[counts.nodes :], strict=True):
        # A message's text has one section, so the standard graph gives each link the same label.
        graph.add_edge(a, b, **found, **({label: distance or "body"} if label else {}))
    return graph


def _tokenise(texts: Iterable[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    messages = [sentences(text) for text in as_texts(texts)]
    flat = list(chain.from_iterable(messages))
    lengths = np.fromiter(map(len, flat), np.int64)
    return list(chain.from_iterable(flat)), lengths, np.cumsum([0, *map(len, messages)])
