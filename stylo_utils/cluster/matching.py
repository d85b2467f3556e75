"""Scoring a clustering, whose labels are arbitrary, against the true authors."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix


def matched_accuracy(authors: ArrayLike, clusters: ArrayLike) -> float:
    """The share that is right under the best one-to-one matching of clusters to authors.

    Parameters
    ----------
    authors, clusters : array-like
        Each paragraph's true author, and its cluster.

    Examples
    --------
    >>> matched_accuracy(["Ann", "Ann", "Bo", "Bo"], [1, 1, 1, 0])
    0.75

    References
    ----------
    Kuhn (1955). The Hungarian method for the assignment problem.
    """
    table = contingency_matrix(np.asarray(authors), np.asarray(clusters))
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / table.sum())
