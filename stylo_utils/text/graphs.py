"""Word graphs (§3.2): a node for each word, a link from a word to later ones in its sentence."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, repeat
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.text.counts import GraphCounts, count_up
from stylo_utils.text.tokens import MAX_SENTENCE, as_texts, sentences

if TYPE_CHECKING:
    import networkx as nx

MAX_LINKS = 50_000_000  # in the messages given to `fit`, repeats included: about 2 GB
BLOCK = 500_000  # nodes and links counted at a time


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
Block = tuple[np.ndarray, sparse.csr_array]  # some sentences' keys, and sentences x those keys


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
        found, starts, totals = self._read(texts, MAX_LINKS)
        if not found:
            raise StyloError("the messages hold no words")
        self.vocabulary_ = {w: i for i, w in enumerate(sorted(set(chain.from_iterable(found))))}
        blocks = list(self._blocks(found, totals))
        keys = np.sort(np.concatenate([keys for keys, _ in blocks]))
        self.keys_ = keys[np.r_[True, keys[1:] != keys[:-1]]]  # np.unique hashes, which is slower
        return self._counts(blocks, starts, totals)

    def transform(self, texts: Iterable[str]) -> GraphCounts:
        check_is_fitted(self)
        found, starts, totals = self._read(texts)
        return self._counts(self._blocks(found, totals), starts, totals)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        links = (f"{a} →{distance or ''} {b}" for a, b, distance in self.links())
        return np.array([*self.vocabulary_, *links], dtype=object)

    def links(self) -> Iterable[tuple[str, str, int]]:
        """Each link's two words and, in the n-distance graph, its distance (otherwise 0)."""
        words = np.array(list(self.vocabulary_), dtype=object)
        first, second, distance = np.unravel_index(self.keys_[len(words) :], self._key_shape())
        return zip(words[first - 1], words[second], distance.tolist(), strict=True)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _reach(self) -> int:
        if not KINDS[self.kind].looks_ahead:
            return 1
        return MAX_SENTENCE if self.n == -1 else min(self.n, MAX_SENTENCE)

    def _read(
        self, texts: Iterable[str], limit: float = np.inf
    ) -> tuple[list[list[str]], np.ndarray, np.ndarray]:
        """All sentences, where each message's start, and each one's numbers of nodes and links."""
        links_in = np.r_[0, np.arange(MAX_SENTENCE).clip(max=self._reach()).cumsum()].tolist()
        found, starts, links = list[list[str]](), [0], 0
        for message in map(sentences, as_texts(texts)):
            found += message
            starts.append(len(found))
            links += sum(links_in[len(words)] for words in message)
            if links > limit:
                raise StyloError(
                    f"too much text: the first {len(starts) - 1:,} messages have over {limit:,} "
                    "links; use fewer messages, or a smaller n"
                )
        lengths = np.fromiter(map(len, found), np.int64)
        return found, np.array(starts), np.c_[lengths, np.take(links_in, lengths)]

    def _key_shape(self) -> tuple[int, int, int]:
        # A key is (first word + 1, second word, distance) as one number; a node is (0, word, 0).
        size = len(self.vocabulary_) + 1  # the last number stands for every unseen word
        return size + 1, size, MAX_SENTENCE if KINDS[self.kind].label == "distance" else 1

    def _keys(self, tokens: Iterable[str], lengths: np.ndarray) -> np.ndarray:
        """The key of every node and then of every link, in sentences of these lengths."""
        _, size, distances = self._key_shape()
        ids = np.fromiter(map(self.vocabulary_.get, tokens, repeat(size - 1)), np.int64)
        ahead = (np.repeat(lengths, lengths) - count_up(lengths) - 1).clip(max=self._reach())
        distance = count_up(ahead) + 1
        second = ids[np.repeat(np.arange(len(ids)), ahead) + distance]
        keys = np.r_[ids, np.repeat((ids + 1) * size, ahead) + second]
        return keys * distances + np.r_[np.zeros_like(ids), distance] if distances > 1 else keys

    def _blocks(self, found: list[list[str]], totals: np.ndarray) -> Iterator[Block]:
        cuts = np.flatnonzero(np.diff(totals.sum(axis=1).cumsum() // BLOCK)) + 1
        for start, end in pairwise([0, *cuts, len(found)]):
            sizes = totals[start:end]
            keys = self._keys(chain.from_iterable(found[start:end]), sizes[:, 0])
            keys, columns = np.unique(keys, return_inverse=True)
            rows = np.repeat(np.tile(np.arange(len(sizes), dtype=np.int32), 2), sizes.T.ravel())
            entries = np.ones(len(rows), np.int16), (rows, columns.astype(np.int32))
            # By way of columns: two counting sorts are quicker than sorting each long row.
            yield keys, sparse.csc_array(entries, (len(sizes), len(keys))).tocsr()

    def _counts(
        self, blocks: Iterable[Block], starts: np.ndarray, totals: np.ndarray
    ) -> GraphCounts:
        parts = []
        for keys, block in blocks:
            place = np.searchsorted(self.keys_, keys).clip(max=len(self.keys_) - 1)
            known = self.keys_[place] == keys
            part = block if known.all() else block[:, known]
            entries = part.data, place[known].astype(np.int32)[part.indices], part.indptr
            parts.append(sparse.csr_array(entries, (part.shape[0], len(self.keys_))))
        matrix = sparse.vstack(parts, "csr", dtype=float)
        if not KINDS[self.kind].counts:  # only a feature's first sentence in each message has it
            message = np.repeat(np.arange(len(starts) - 1), np.diff(matrix.indptr[starts]))
            first = np.unique(message * len(self.keys_) + matrix.indices, return_index=True)[1]
            matrix.data[:], matrix.data[first] = 0, 1
            matrix.eliminate_zeros()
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
