"""The segmenter's weights, which ship with the package, and the linear score that they define."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd

from stylo_utils.cluster.pairs import Features


def learned_weights() -> pd.Series:
    """The default weights of `Segmenter`: what `learn_weights` found on seven English novelists.

    Returns
    -------
    Series
        Indexed by stage and feature. The stages are "pair", "context" and "run", one for each
        regression, and "cut", which holds the threshold that decides the number of authors.

    Examples
    --------
    >>> bool(learned_weights()["pair"]["typography: conventions"] > 0)
    True
    """
    return _read_weights().copy()


def log_odds(features: Features, weights: Mapping[str, float]) -> np.ndarray:
    """A regression's linear score: the weighted sum of the features, plus any bias."""
    terms = [weights[name] * values for name, values in features.items()]
    return np.sum(terms, axis=0) + weights.get("bias", 0)


@cache
def _read_weights() -> pd.Series:
    with files("stylo_utils.cluster").joinpath("weights.csv").open("rb") as file:
        return pd.read_csv(file, index_col=["stage", "feature"]).weight
