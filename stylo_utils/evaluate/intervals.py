"""Bootstrap intervals. The unit is the author, because one author's messages are alike."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

RESAMPLES = 5000


def mean_interval(values: ArrayLike) -> pd.Series:
    """The mean of one value for each author, with its 95% percentile bootstrap interval.

    Parameters
    ----------
    values : array-like
        One for each author, or for each of some other independent units.

    Examples
    --------
    >>> mean_interval([0.6, 0.7, 0.7, 0.8, 0.9]).round(2).to_dict()
    {'mean': 0.74, 'low': 0.66, 'high': 0.84}

    References
    ----------
    Efron (1979). Bootstrap methods: another look at the jackknife.
    """
    values = np.asarray(values, dtype=float)
    means = np.random.default_rng(0).choice(values, (RESAMPLES, len(values))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return pd.Series({"mean": values.mean(), "low": low, "high": high})


def summarise(table: pd.DataFrame, by: str | list[str], measure: str) -> pd.DataFrame:
    """`mean_interval` for each group of rows.

    Parameters
    ----------
    table : DataFrame
        A row for each author in each group.
    by : str or list of str
        The columns that name the groups.
    measure : str
        The column to average.

    Examples
    --------
    >>> table = pd.DataFrame({"author": ["Ann", "Bo", "Ann", "Bo"], "auc": [0.5, 0.7, 0.6, 0.9]})
    >>> table["method"] = ["old", "old", "new", "new"]
    >>> summarise(table, "method", "auc").loc["new"].to_dict()
    {'mean': 0.75, 'low': 0.6, 'high': 0.9}
    """
    return table.groupby(by, sort=False)[measure].apply(mean_interval).unstack(sort=False)


def paired(
    table: pd.DataFrame, by: str, measure: str, against: str, unit: str = "author"
) -> pd.DataFrame:
    """Each method minus one of them, author by author, which removes what the authors share.

    Parameters
    ----------
    table : DataFrame
        A row for each author and method.
    by : str
        The column that names the methods.
    measure : str
        The column to compare.
    against : str
        The method that is subtracted.
    unit : str, default "author"
        The column by which rows are paired.

    Returns
    -------
    DataFrame
        For each other method, `mean_interval` of the differences, and for how many of the units
        the method is the higher.

    Examples
    --------
    >>> table = pd.DataFrame({"author": ["Ann", "Bo", "Ann", "Bo"], "auc": [0.5, 0.7, 0.6, 0.9]})
    >>> table["method"] = ["old", "old", "new", "new"]
    >>> paired(table, "method", "auc", against="old").loc["new"].round(2).to_dict()
    {'mean': 0.15, 'low': 0.1, 'high': 0.2, 'higher_for': 2.0, 'of': 2.0}
    """
    wide = table.pivot(index=unit, columns=by, values=measure)[table[by].unique()]
    gaps = wide.drop(columns=against).sub(wide[against], axis=0)
    return gaps.apply(mean_interval).T.assign(higher_for=(gaps > 0).sum(), of=len(gaps))


def all_and_best_ten(table: pd.DataFrame, methods: Iterable[str], best_by: str) -> pd.DataFrame:
    """Mean measures of all authors beside those of the best ten, as the paper shows only ten.

    Parameters
    ----------
    table : DataFrame
        The columns `author`, `method`, `sensitivity`, `specificity`, `accuracy` and `auc`.
    methods : iterable of str
        The methods to show, in order.
    best_by : str
        The method whose accuracy picks the ten.

    Examples
    --------
    >>> from stylo_utils.evaluate import recorded
    >>> means = all_and_best_ten(recorded("graph/models"), ["prototype"], best_by="graph + ICPM")
    >>> means["the best ten"].columns.tolist()
    ['sensitivity', 'specificity', 'accuracy', 'auc']
    """
    best = table[table.method == best_by].nlargest(10, "accuracy").author
    groups = {"all authors": table, "the best ten": table[table.author.isin(best)]}
    columns = ["sensitivity", "specificity", "accuracy", "auc"]
    means = {name: rows.groupby("method")[columns].mean() for name, rows in groups.items()}
    return pd.concat(means, axis=1).loc[list(methods)].round(2)
