"""Row and column operations on the wide sparse matrices of hashed n-grams."""

from typing import Any

import numpy as np
from scipy import sparse


def recurring(X: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The columns that two rows or more have, and how many rows have each.

    A feature that is seen only once can teach nothing.
    """
    columns, rows = np.unique(X.indices, return_counts=True)
    return columns[rows > 1], rows[rows > 1]


def idf(holders: np.ndarray, rows: int) -> np.ndarray:
    """scikit-learn's smoothed idf of columns that so many of the rows have.

    >>> idf(np.array([3, 1]), 3).round(3).tolist()
    [1.0, 1.693]
    """
    return 1 + np.log((1 + rows) / (1 + holders))


def take_columns(X: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    """`X[:, columns]` for rising columns, in a time that does not grow with the width of `X`."""
    places = np.zeros(X.shape[1], np.int32)  # the system clears only the pages that are touched
    places[columns] = np.arange(1, len(columns) + 1)
    found = places.take(X.indices)
    parts = X.data * (found > 0), (found - 1).clip(min=0), X.indptr.copy()
    taken = sparse.csr_array(parts, (X.shape[0], len(columns)))
    taken.eliminate_zeros()
    return taken


def with_values(X: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """Other values in the same cells. The two matrices share their indices."""
    return sparse.csr_array((values, X.indices, X.indptr), X.shape)


def unit_rows(X: Any) -> Any:
    """Each row of a dense or sparse matrix scaled to length 1. A row of zeros stays as it is.

    >>> unit_rows(np.array([[3.0, 4.0], [0.0, 0.0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    if not sparse.issparse(X):
        return X / np.linalg.norm(X, axis=1, keepdims=True).clip(min=1e-12)
    lengths = np.sqrt(with_values(X, X.data**2).sum(axis=1)).clip(min=1e-12)
    return with_values(X, X.data / np.repeat(lengths, np.diff(X.indptr)))


def weighed(X: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Unit rows with a column's weight wherever `X` has an entry, whatever that entry is."""
    return unit_rows(with_values(X, weights.take(X.indices)))
