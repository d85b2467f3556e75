"""Cross-validating many models on one author, without doing their shared steps twice."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from stylo_utils.evaluate.measures import measure_scores, roc
from stylo_utils.evaluate.splits import Trial

Steps = Sequence[BaseEstimator]  # transformers, then a one-class model
FALSE_POSITIVE_RATES = np.linspace(0, 1, 51)


def fold_scores(trial: Trial, models: Mapping[str, Steps], X: Any = None) -> pd.DataFrame:
    """Each model's score for each test message: method, fold, row, genuine, score.

    `X` is what the first step takes, with a row for each message: by default the texts. Models
    that start with the very same step objects share those steps' work.
    """
    X = trial.texts if X is None else X
    parts = []
    for fold, (train, test) in enumerate(trial.folds):
        done: dict[tuple[int, ...], Any] = {(): (X[train], X[test])}
        for method, (*transformers, model) in models.items():
            key: tuple[int, ...] = ()
            for step in transformers:
                (known, questioned), key = done[key], (*key, id(step))
                if key not in done:
                    fitted = clone(step)
                    done[key] = fitted.fit_transform(known), fitted.transform(questioned)
            known, questioned = done[key]
            parts.append(
                (method, fold, test, clone(model).fit(known).decision_function(questioned))
            )
    methods, folds, rows, scores = zip(*parts, strict=True)
    sizes, row = list(map(len, rows)), np.concatenate(rows)
    labels = {"method": np.repeat(methods, sizes), "fold": np.repeat(folds, sizes), "row": row}
    return pd.DataFrame(
        labels | {"genuine": trial.genuine[row] > 0, "score": np.concatenate(scores)}
    )


def measure_folds(scores: pd.DataFrame) -> pd.DataFrame:
    """Each method's measures, as means over folds: two folds' scores are not on one scale."""
    folds = scores.groupby(["method", "fold"], sort=False)
    rows = [{"method": method, **measure_scores(f.genuine, f.score)} for (method, _), f in folds]
    return pd.DataFrame(rows).groupby("method", sort=False).mean()


def mean_roc(scores: pd.DataFrame) -> pd.DataFrame:
    """Each method's true positive rate at fixed false positive rates, as a mean over folds."""
    curves = {
        key: np.interp(FALSE_POSITIVE_RATES, *roc(fold.genuine, fold.score))
        for key, fold in scores.groupby(["method", "fold"], sort=False)
    }
    wide = pd.DataFrame(curves, index=pd.Index(FALSE_POSITIVE_RATES, name="false_positive_rate"))
    means = wide.T.groupby(level=0, sort=False).mean().rename_axis("method")
    return means.stack().reset_index(name="true_positive_rate")
