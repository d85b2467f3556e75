"""From the probability that each pair shares an author to groups, by average linkage."""

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

MOST_AUTHORS = 4  # when their number is not given


def average_linkage(same_author: np.ndarray, n_groups: int) -> np.ndarray:
    """Labels for `n_groups`: the two groups whose pairs are likeliest merge, again and again."""
    tree = linkage(squareform(1 - same_author, checks=False), "average")
    return cut_tree(tree, n_groups)[:, 0]


def best_cut(same_author: np.ndarray, threshold: float) -> np.ndarray:
    """Labels for the number of groups that best keeps the pairs above `threshold` together.

    The objective is that of correlation clustering (Bansal, Blum and Chawla, 2004).
    """

    def agreement(labels: np.ndarray, threshold: float) -> float:
        together = np.equal.outer(labels, labels)
        return (same_author[together] - threshold).sum()

    most = min(MOST_AUTHORS, len(same_author))
    cuts = [average_linkage(same_author, n_groups) for n_groups in range(2, most + 1)]
    several = max(cuts, key=lambda labels: agreement(labels, threshold))
    # At a threshold of one half, the answer with the fewer expected wrong pairs wins.
    one = np.zeros_like(several)
    return several if agreement(several, 0.5) > agreement(one, 0.5) else one
