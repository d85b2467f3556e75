"""Rows of unequal length, such as the tokens of many texts, held in one flat array."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse


@dataclass(frozen=True, eq=False)
class Ragged:
    """Rows of unequal length, so that NumPy can work on all of them in one step.

    Parameters
    ----------
    values : ndarray
        The rows, one after another.
    starts : ndarray
        Row `i` is `values[starts[i]:starts[i + 1]]`.

    Examples
    --------
    >>> rows = Ragged(np.array([7, 8, 9]), starts=np.array([0, 2, 2, 3]))
    >>> rows.tolist()
    [[7, 8], [], [9]]
    >>> rows[[2, 0]].tolist()
    [[9], [7, 8]]
    """

    values: np.ndarray
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Any) -> Self:
        """The rows that a slice, a mask or a list of row numbers picks."""
        return self.spans(self.starts[:-1][rows], self.lengths[rows])

    @cached_property
    def lengths(self) -> np.ndarray:
        """The length of each row."""
        return np.diff(self.starts)

    def spans(self, first: np.ndarray, lengths: np.ndarray) -> Self:
        """New rows: stretches of `values` that begin at `first` and have these lengths."""
        starts = row_starts(lengths)
        places = np.arange(starts[-1]) + np.repeat(first - starts[:-1], lengths)
        return replace(self, values=self.values[places], starts=starts)

    def count(self, width: int) -> sparse.csr_array:
        """How often each row holds each of the values from 0 to `width` - 1."""
        cells = self.values.astype(np.int32), self.starts.astype(np.int32)
        ones = sparse.csr_array((np.ones(len(self.values)), *cells), (len(self), width))
        counts = ones.tocsc()  # puts equal cells side by side, sooner than sorting each row would
        counts.sum_duplicates()
        return counts.tocsr()

    def tolist(self) -> list[list]:
        """The rows as Python lists."""
        return [row.tolist() for row in np.split(self.values, self.starts[1:])[:-1]]


def row_starts(lengths: ArrayLike) -> np.ndarray:
    """The `starts` of rows with these lengths.

    >>> row_starts([2, 0, 1]).tolist()
    [0, 2, 2, 3]
    """
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
