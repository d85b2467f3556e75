"""The spam filters that learn once, cross-validated within one mailbox."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import VarianceThreshold
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from stylo_utils.evaluate.measures import roc
from stylo_utils.spam.concentration import SELECTORS, Concentrations, LocalConcentrations
from stylo_utils.spam.guarded import GuardedFilter, words_and_pairs
from stylo_utils.spam.padding import ATTACKS, padded, shuffled
from stylo_utils.spam.terms import Terms, tokenise

HANDICAPS = (0, 0.25, 0.5, 0.75, 1)
SHARES = (0.02, 0.1, 0.2, 0.3, 0.5)
FEATURES = {
    "CFC": Concentrations(),
    "LC-VL": LocalConcentrations(),
    "LC-FL": LocalConcentrations(windows=6, length=150),
}


def filter_measures(spam: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """Counts and rates for calling a score above 0 spam, and recall at two false-positive rates."""
    lost, missed = int((scores[~spam] > 0).sum()), int((scores[spam] <= 0).sum())
    caught, (false, true) = spam.sum() - missed, roc(spam, scores)
    return {
        "lost": lost, "missed": missed, "errors": lost + missed,
        "accuracy": 1 - (lost + missed) / len(spam),
        "precision": caught / max(caught + lost, 1), "recall": caught / spam.sum(),
        "recall at 0.1%": true[false <= 0.001].max(), "recall at 1%": true[false <= 0.01].max(),
    }  # fmt: skip


def compare(mail: pd.DataFrame) -> list[dict]:
    """Ten folds of every filter. An attack's column is the errors when all spam is so padded."""
    terms, spam, rows = tokenise(mail.text), mail.spam.to_numpy(), []
    found: dict[str, list] = defaultdict(list)
    for part in sorted(set(mail.part)):
        test = (mail.part == part).to_numpy()
        tests = [terms[test], *(padded(terms[test], spam[test], a, part) for a in ATTACKS)]
        for name, scores in _scores(terms[~test], spam[~test], tests):
            found[name].append(scores)
    for name, folds in found.items():
        clean, *attacked = map(np.concatenate, zip(*folds, strict=True))
        row = filter_measures(spam[np.argsort(mail.part, kind="stable")], clean)
        row |= {a: row["lost"] + (s <= 0).sum() for a, s in zip(ATTACKS, attacked, strict=True)}
        rows.append({"filter": name, "messages": len(spam), **row})
    return rows


def controls(mail: pd.DataFrame) -> list[dict]:
    """LC with each message's words shuffled, and Enron-Spam's folds dealt out like cards."""
    terms, spam, parts = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy()
    runs = [("shuffled words", name, shuffled(terms), parts) for name in ("LC-VL", "LC-FL")]
    if mail.mailbox.iloc[0] == "enron1":
        runs += [("dealt folds", name, terms, np.arange(len(spam)) % 10) for name in FEATURES]
    return [
        {"control": control, "filter": name, "accuracy": _accuracy(FEATURES[name], X, spam, folds)}
        for control, name, X, folds in runs
    ]


def sweeps(mail: pd.DataFrame) -> list[dict]:
    """Two folds, the odd parts and the even, for each setting of CFC and LC."""
    terms, spam, halves = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy() % 2
    settings: list[tuple] = [
        ("libraries", a, b, Concentrations(a, b)) for a, b in product(SHARES, SHARES)
    ]
    for selector, share in product(SELECTORS, (0.02, 0.1, 0.25, 0.5, 1)):
        settings += [("terms", selector, share, LocalConcentrations(3, None, selector, share))]
    for length, count in product((None, 50, 150), (1, 2, 3, 6, 10)):
        kind = f"{length} terms" if length else "variable"
        settings += [("windows", kind, count, LocalConcentrations(count, length))]
    return [
        {
            "sweep": sweep,
            "line": line,
            "value": value,
            "accuracy": _accuracy(f, terms, spam, halves),
        }
        for sweep, line, value, f in settings
    ]


def classifiers(mail: pd.DataFrame) -> list[dict]:
    """The paper's three classifiers on the two concentrations, in the same two folds."""
    terms, spam, halves = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy() % 2
    network = MLPClassifier((8,), learning_rate_init=0.02, tol=1e-3, random_state=0)
    models = {
        "SVM": SVC(),
        "neural network": make_pipeline(StandardScaler(), network),
        "AdaBoost": AdaBoostClassifier(random_state=0),
    }
    return [
        {"classifier": name, "accuracy": _accuracy(Concentrations(), terms, spam, halves, model)}
        for name, model in models.items()
    ]


def _accuracy(
    features: BaseEstimator,
    X: Terms,
    spam: np.ndarray,
    folds: np.ndarray,
    model: BaseEstimator = None,
) -> float:
    pipeline = clone(make_pipeline(features, SVC() if model is None else model))
    tests = (folds == fold for fold in set(folds))
    return sum((pipeline.fit(X[~t], spam[~t]).predict(X[t]) == spam[t]).sum() for t in tests) / len(
        X
    )


def _scores(train: Terms, spam: np.ndarray, tests: list[Terms]) -> Iterator[tuple[str, list]]:
    for name, features in FEATURES.items():
        model = make_pipeline(clone(features), SVC()).fit(train, spam)
        yield name, [model.decision_function(test) for test in tests]

    # VarianceThreshold drops the words that only the test fold has.
    bayes = make_pipeline(VarianceThreshold(), MultinomialNB(alpha=0.1)).fit(train.presence, spam)
    joint = (bayes[-1].predict_joint_log_proba(bayes[0].transform(t.presence)) for t in tests)
    yield "naive Bayes", [np.diff(both).ravel() for both in joint]
    for name, intercept in (("TF-IDF SVM", True), ("no intercept", False)):
        svm = LinearSVC(fit_intercept=intercept, dual=True, tol=0.05, random_state=0)
        model = make_pipeline(bayes[0], TfidfTransformer(sublinear_tf=True), svm)
        model.fit(train.counts, spam)
        yield name, [model.decision_function(test.counts) for test in tests]

    X, *hashed = map(words_and_pairs, [train, *tests])
    model = GuardedFilter(pairs=False, handicap=None).fit(X, spam)
    yield "log-ratio weights", [model.decision_function(test) for test in hashed]
    model = GuardedFilter().fit(X, spam)
    experts = [model.expert_scores(test) for test in hashed]
    yield "word pairs", [scores[:, 0] for scores in experts]
    for handicap in HANDICAPS:
        name = "guarded" if handicap == model.handicap else f"handicap {handicap}"
        yield name, [(scores - [0, handicap]).max(axis=1) for scores in experts]
