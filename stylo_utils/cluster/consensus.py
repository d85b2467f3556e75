"""k-means on weighted cluster memberships, for one setting of the weights or for all at once."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

BATCH = 2048  # settings worked on together: few enough for the processor's cache
MAX_ROUNDS = 30


def all_weights(spaces: int = 7, highest: int = 5) -> np.ndarray:
    """Every setting of the weights from 1 to `highest`, one a row."""
    return np.array(list(product(range(1, highest + 1), repeat=spaces)))


def consensus(clusterings: ArrayLike, weights: ArrayLike, seed: int = 0) -> np.ndarray:
    """A row of labels for each row of `weights`. `clusterings` has a row of labels a space.

    All settings share the seed's random numbers, so only the weights make them differ.

    >>> consensus([[0, 0, 1, 1], [0, 1, 0, 1]], [[5, 1], [1, 5]]).tolist()
    [[1, 1, 0, 0], [0, 1, 0, 1]]
    """
    clusterings = np.asarray(clusterings)
    k = clusterings.max() + 1
    members = np.hstack(list(np.eye(k)[clusterings]))
    squares = np.repeat(np.atleast_2d(weights), k, axis=1) ** 2.0
    draws = np.random.default_rng(seed).random(k)
    batches = np.split(squares, range(BATCH, len(squares), BATCH))
    return np.vstack([_lloyd(members, batch, _seeds(members, batch, draws)) for batch in batches])


def _seeds(members: np.ndarray, squares: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """k-means++: each centre is drawn in proportion to squared distance from the earlier ones."""
    centres = [np.broadcast_to(members[int(draws[0] * len(members))], squares.shape)]
    nearest = np.inf
    for draw in draws[1:]:
        nearest = np.minimum(nearest, _distances(members, squares, centres[-1]))
        running = nearest.cumsum(axis=1)
        centres.append(members[(running > draw * running[:, -1:]).argmax(axis=1)])
    return np.stack(centres)


def _distances(members: np.ndarray, squares: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Squared weighted distances. A membership m is 0 or 1, so (m - c)² is m(1 - 2c) + c²."""
    weighted = squares * centres
    own = np.einsum("sd,sd->s", weighted, centres)
    return (squares - 2 * weighted) @ members.T + own[:, None]


def _lloyd(members: np.ndarray, squares: np.ndarray, centres: np.ndarray) -> np.ndarray:
    labels = np.full((len(squares), len(members)), -1, dtype=np.int8)
    moving = np.arange(len(squares))
    for _ in range(MAX_ROUNDS):
        nearest = _distances(members, squares, centres[0])
        new = np.zeros(nearest.shape, dtype=np.int8)
        for label, centre in enumerate(centres[1:], 1):
            distances = _distances(members, squares, centre)
            # The margin gives an exact tie to the earlier centre on every machine.
            np.putmask(new, distances < nearest - 1e-9, label)
            np.minimum(nearest, distances, out=nearest)
        changed = (new != labels[moving]).any(axis=1)
        if not changed.any():
            break
        moving, squares, new = moving[changed], squares[changed], new[changed]
        labels[moving] = new
        inside = (new == np.arange(len(centres))[:, None, None]).astype(float)
        centres = inside @ members / np.maximum(inside.sum(axis=2, keepdims=True), 1)
    return labels
