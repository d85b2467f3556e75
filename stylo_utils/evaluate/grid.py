"""Cross-validating many models on one author, without doing their shared steps twice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from stylo_utils.evaluate.measures import measure_scores, roc
from stylo_utils.evaluate.splits import Trial

Steps = Sequence[BaseEstimator]  # transformers, then a one-class model
FALSE_POSITIVE_RATES = np.linspace(0, 1, 51)


def fold_scores(trial: Trial, models: Mapping[str, Steps], X: Any = None) -> pd.DataFrame:
    """Cross-validate several models on one author, and keep every score.

    Parameters
    ----------
    trial : Trial
        From `paper_trial`.
    models : dict
        Each model's name and steps: transformers, and last a one-class classifier. Models that
        start with the very same step objects share those steps' work.
    X : optional
        What the first step takes, with a row for each of the trial's texts. By default, the texts.

    Returns
    -------
    DataFrame
        A row for each model and test message: `method`, `fold`, `row`, `genuine` and `score`.

    Examples
    --------
    >>> from stylo_utils import GraphVerifier, load_corpus
    >>> from stylo_utils.evaluate import paper_trial
    >>> trial = paper_trial(load_corpus("practice-mail"), "ada")
    >>> scores = fold_scores(trial, {"the paper's": [GraphVerifier()]})
    >>> len(scores) == len(trial.texts)
    True
    """
    X = trial.texts if X is None else X
    parts = []
    for fold, (train, test) in enumerate(trial.folds):
        for method, scores in _scores(models, X[train], X[test]):
            labels = {"method": method, "fold": fold, "row": test}
            parts.append(pd.DataFrame(labels).assign(genuine=trial.genuine[test] > 0, score=scores))
    return pd.concat(parts, ignore_index=True)


def _scores(models: Mapping[str, Steps], train: Any, test: Any) -> Iterator[tuple[str, np.ndarray]]:
    """Each model's name, and its scores for `test` after it has learned from `train`."""
    # What the two sides have become after each run of transformers that some model starts with.
    after: dict[tuple[BaseEstimator, ...], tuple[Any, Any]] = {(): (train, test)}
    for method, (*transformers, classifier) in models.items():
        done: tuple[BaseEstimator, ...] = ()
        for step in transformers:
            known, questioned = after[done]
            done += (step,)
            if done not in after:
                fitted = clone(step)
                after[done] = fitted.fit_transform(known), fitted.transform(questioned)
        known, questioned = after[done]
        yield method, clone(classifier).fit(known).decision_function(questioned)


def measure_folds(scores: pd.DataFrame) -> pd.DataFrame:
    """`measure_scores` for each method, as a mean over folds, whose scores are not on one scale.

    Parameters
    ----------
    scores : DataFrame
        From `fold_scores`.

    Examples
    --------
    >>> scores = pd.DataFrame({"method": "mine", "fold": [0, 0, 1, 1], "genuine": [1, 0, 1, 0]})
    >>> measure_folds(scores.assign(score=[2, 1, 8, 9])).auc.to_dict()
    {'mine': 0.5}
    """
    folds = scores.groupby(["method", "fold"], sort=False)
    rows = [{"method": method, **measure_scores(f.genuine, f.score)} for (method, _), f in folds]
    return pd.DataFrame(rows).groupby("method", sort=False).mean()


def mean_roc(scores: pd.DataFrame) -> pd.DataFrame:
    """Each method's true positive rate at fixed false positive rates, as a mean over folds."""
    curves = []
    for (method, _), fold in scores.groupby(["method", "fold"], sort=False):
        true = np.interp(FALSE_POSITIVE_RATES, *roc(fold.genuine, fold.score))
        curve = {"false_positive_rate": FALSE_POSITIVE_RATES, "true_positive_rate": true}
        curves.append(pd.DataFrame(curve).assign(method=method))
    points = pd.concat(curves).groupby(["method", "false_positive_rate"], sort=False)
    return points.mean().reset_index()
