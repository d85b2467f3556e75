"""Consensus clustering: k-means on weighted cluster memberships.

The search for the best weights runs k-means 78,125 times on each document. One `KMeans` for each
would take most of a minute, so the private functions here take the same steps for many settings
at once. The tests hold them to scikit-learn's answers.

In the shapes below, S counts settings, P paragraphs, K clusters and M memberships (K to a space).
"""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

BATCH = 2048  # settings worked on together: few enough for the processor's cache
MAX_ROUNDS = 30


def all_weights() -> np.ndarray:
    """Every setting of seven weights from 1 to 5, one to a row.

    Examples
    --------
    >>> all_weights().shape
    (78125, 7)
    """
    return np.array(list(product(range(1, 6), repeat=7)))


def consensus(clusterings: ArrayLike, weights: ArrayLike, seed: int = 0) -> np.ndarray:
    """Merge several clusterings into one, by k-means on their weighted memberships.

    Parameters
    ----------
    clusterings : array-like
        A row of labels, from 0, for each feature space.
    weights : array-like
        A weight for each space, or a row of them for each setting.
    seed : int, default 0
        All settings share its random numbers, so only the weights make them differ.

    Returns
    -------
    ndarray
        A row of labels for each setting.

    Examples
    --------
    >>> consensus([[0, 0, 1, 1], [0, 1, 0, 1]], [[5, 1], [1, 5]]).tolist()
    [[1, 1, 0, 0], [0, 1, 0, 1]]

    References
    ----------
    Topchy, Jain and Punch (2003). Combining multiple weak clusterings.

    Arthur and Vassilvitskii (2007). k-means++: the advantages of careful seeding.
    """
    clusterings = np.asarray(clusterings)
    k = clusterings.max() + 1
    memberships = np.hstack([np.eye(k)[labels] for labels in clusterings])  # P x M, one-hot
    squared_weights = np.repeat(np.atleast_2d(weights), k, axis=1) ** 2.0  # S x M
    draws = np.random.default_rng(seed).random(k)
    labels = []
    for start in range(0, len(squared_weights), BATCH):
        batch = squared_weights[start : start + BATCH]
        labels.append(_lloyd(memberships, batch, _kmeans_plus_plus(memberships, batch, draws)))
    return np.vstack(labels)


def _kmeans_plus_plus(
    memberships: np.ndarray, squared_weights: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """The first centres (K x S x M), from K random numbers between 0 and 1.

    Each is a paragraph, drawn in proportion to its squared distance from the centres so far.
    """
    first = memberships[int(draws[0] * len(memberships))]
    centres = [np.broadcast_to(first, squared_weights.shape)]
    nearest = np.inf
    for draw in draws[1:]:
        nearest = np.minimum(nearest, _distances(memberships, squared_weights, centres[-1]))
        cumulative = nearest.cumsum(axis=1)
        drawn = (cumulative > draw * cumulative[:, -1:]).argmax(axis=1)
        centres.append(memberships[drawn])
    return np.stack(centres)


def _lloyd(memberships: np.ndarray, squared_weights: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Lloyd's algorithm: assign each paragraph, move each centre, repeat. The labels are S x P."""
    labels = np.full((len(squared_weights), len(memberships)), -1, dtype=np.int8)
    active = np.arange(len(squared_weights))  # the settings that have not yet converged
    for _ in range(MAX_ROUNDS):
        assigned = _nearest_centre(memberships, squared_weights[active], centres)
        changed = (assigned != labels[active]).any(axis=1)
        labels[active] = assigned
        active = active[changed]
        if not len(active):
            break
        inside = np.array([labels[active] == label for label in range(len(centres))], float)
        centres = inside @ memberships / inside.sum(axis=2, keepdims=True).clip(min=1)
    return labels


def _nearest_centre(
    memberships: np.ndarray, squared_weights: np.ndarray, centres: np.ndarray
) -> np.ndarray:
    nearest = _distances(memberships, squared_weights, centres[0])
    labels = np.zeros(nearest.shape, dtype=np.int8)
    for label, centre in enumerate(centres[1:], 1):
        distances = _distances(memberships, squared_weights, centre)
        # The margin gives an exact tie to the earlier centre on every machine.
        np.putmask(labels, distances < nearest - 1e-9, label)
        nearest = np.minimum(nearest, distances)
    return labels


def _distances(
    memberships: np.ndarray, squared_weights: np.ndarray, centre: np.ndarray
) -> np.ndarray:
    """Squared distances (S x P) from one centre for each setting (S x M).

    A membership m is 0 or 1, so w²(m - c)² is w²(1 - 2c)m + w²c², which is a matrix product.
    """
    slope = squared_weights * (1 - 2 * centre)
    offset = np.vecdot(squared_weights, centre**2)
    return slope @ memberships.T + offset[:, None]
