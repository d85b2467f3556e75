"""Information gain: how much each feature tells about a text's class."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import entr


def information_gain(features: Any, classes: ArrayLike, bins: int = 4) -> Any:
    """The bits that each feature tells about the class: their mutual information.

    It equals scikit-learn's `mutual_info_score`, for all the columns at once.

    Parameters
    ----------
    features : DataFrame or sparse matrix
        A row for each text. A table's columns are cut into `bins` at their quantiles. Of a sparse
        matrix, such as `Tokens.counts`, only presence and absence count.
    classes : array-like
        Each text's class, such as its author.
    bins : int, default 4
        The number of quantile bins for a table.

    Returns
    -------
    Series or ndarray
        For a table, the gains by name, largest first. For a matrix, in the columns' order.

    Examples
    --------
    >>> from scipy import sparse
    >>> table = pd.DataFrame({"commas": [0, 0, 5, 5], "lines": [1, 2, 3, 4]})
    >>> information_gain(table, ["Ann", "Bo", "Cy", "Di"]).to_dict()
    {'lines': 2.0, 'commas': 1.0}
    >>> information_gain(sparse.csr_array([[3, 1], [0, 2]]), ["spam", "ham"]).tolist()
    [1.0, 0.0]

    References
    ----------
    Yang and Pedersen (1997). A comparative study on feature selection in text categorization.
    """
    members = (np.unique(classes)[:, None] == np.asarray(classes)).astype(float)  # classes x texts
    sizes = members.sum(axis=1, keepdims=True)
    if sparse.issparse(features):
        present = members @ features.sign()
        return _gain(sizes, [present, sizes - present])
    values = features.to_numpy(float)
    edges = np.quantile(values, np.arange(1, bins) / bins, axis=0)
    level = (values > edges[:, None]).sum(axis=0)  # the number of edges below each value
    gains = _gain(sizes, [members @ (level == number) for number in range(bins)])
    return pd.Series(gains, features.columns).round(10).sort_values(ascending=False, kind="stable")


def _gain(sizes: np.ndarray, groups: list[np.ndarray]) -> np.ndarray:
    """The fall in the classes' entropy when each feature splits the texts into these groups."""
    fall = _total_entropy(sizes) - sum(map(_total_entropy, groups))
    return fall / sizes.sum() / np.log(2)


def _total_entropy(counts: np.ndarray) -> np.ndarray:
    """The entropy of each column of class counts, in nats, times its number of texts."""
    return entr(counts).sum(axis=0) - entr(counts.sum(axis=0))
