"""Bootstrap intervals. The unit is the author, because one author's messages are alike."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

RESAMPLES = 5000


def mean_interval(values: ArrayLike, seed: int = 0) -> pd.Series:
    """The mean of one value per author, with its 95% percentile bootstrap interval.

    >>> mean_interval([0.5, 0.5, 0.5]).tolist()
    [0.5, 0.5, 0.5]
    """
    values = np.asarray(values, dtype=float)
    means = np.random.default_rng(seed).choice(values, (RESAMPLES, len(values))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return pd.Series({"mean": values.mean(), "low": low, "high": high})


def summarise(table: pd.DataFrame, by: str | list[str], measure: str) -> pd.DataFrame:
    """`mean_interval` of a measure for each group of rows."""
    return table.groupby(by, sort=False)[measure].apply(mean_interval).unstack(sort=False)


def paired(
    table: pd.DataFrame, by: str, measure: str, against: str, unit: str = "author"
) -> pd.DataFrame:
    """Each method minus the method `against`, unit by unit, and how many units it is higher for."""
    wide = table.pivot(index=unit, columns=by, values=measure)[table[by].unique()]
    gaps = wide.drop(columns=against).sub(wide[against], axis=0)
    return gaps.apply(mean_interval).T.assign(higher_for=(gaps > 0).sum(), of=len(gaps))


def all_and_best_ten(table: pd.DataFrame, methods: Iterable[str], best_by: str) -> pd.DataFrame:
    """Mean measures of all authors, beside those of the ten for whom `best_by` is most accurate."""
    best = table[table.method == best_by].nlargest(10, "accuracy").author
    groups = {"all authors": table, "the best ten": table[table.author.isin(best)]}
    columns = ["sensitivity", "specificity", "accuracy", "auc"]
    means = {name: rows.groupby("method")[columns].mean() for name, rows in groups.items()}
    return pd.concat(means, axis=1).loc[list(methods)].round(2)
