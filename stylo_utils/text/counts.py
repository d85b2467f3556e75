"""The word graphs of many messages, held as one sparse matrix."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class GraphCounts:
    """How often each node and link occurs in each sentence. `counts[rows]` picks messages."""

    by_sentence: sparse.csr_array  # sentences x features; nodes come before links
    starts: np.ndarray  # message m owns the sentences starts[m]:starts[m + 1]
    totals: np.ndarray  # sentences x 2: all of its nodes and links, with a column or without
    nodes: int  # how many of the columns are nodes

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.by_sentence.shape[1]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Any) -> "GraphCounts":
        rows = np.atleast_1d(np.arange(len(self))[rows])
        lengths = np.diff(self.starts)[rows]
        kept = np.repeat(self.starts[rows], lengths) + count_up(lengths)
        starts = np.r_[0, lengths.cumsum()]
        return GraphCounts(self.by_sentence[kept], starts, self.totals[kept], self.nodes)

    def select(self, columns: np.ndarray) -> "GraphCounts":
        """Only these columns, given in rising order. The totals still count everything."""
        nodes = int(np.searchsorted(columns, self.nodes))
        return replace(self, by_sentence=self.by_sentence[:, columns], nodes=nodes)

    def add_up(self, per_sentence: Any) -> Any:
        """Sum the rows of each message's sentences."""
        size = self.starts[-1]
        # 32-bit indices carry through to the product, and libsvm accepts no others.
        places = np.arange(size, dtype=np.int32), self.starts.astype(np.int32)
        return sparse.csr_array((np.ones(size), *places), (len(self), size)) @ per_sentence

    @cached_property
    def by_message(self) -> sparse.csr_array:
        """Messages x features."""
        return self.add_up(self.by_sentence)

    @cached_property
    def frequency(self) -> np.ndarray:
        """Each feature's frequency in the merged graph of these messages."""
        return np.bincount(self.by_sentence.indices, self.by_sentence.data, self.shape[1])

    @cached_property
    def presence(self) -> np.ndarray:
        """How many of the messages hold each feature."""
        return np.bincount(self.by_message.indices, minlength=self.shape[1])

    @cached_property
    def idf(self) -> np.ndarray:
        """Eq. 1, for the features that occur."""
        return np.log(len(self) / np.maximum(self.presence, 1) + 1)


def count_up(lengths: np.ndarray) -> np.ndarray:
    """0 to length - 1 for each length in turn.

    >>> count_up(np.array([2, 0, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    return np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
