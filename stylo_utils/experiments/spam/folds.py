"""The spam filters that learn once, cross-validated within one mailbox."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import VarianceThreshold
from sklearn.model_selection import PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, StandardScaler
from sklearn.svm import SVC, LinearSVC

from stylo_utils.evaluate.measures import roc
from stylo_utils.spam import (
    SELECTORS,
    Concentrations,
    GuardedFilter,
    LocalConcentrations,
    good_word_attack,
    tokenise,
)
from stylo_utils.spam.attacks import ATTACKS
from stylo_utils.text import Tokens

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
    caught = spam.sum() - missed
    false_positives, recall = roc(spam, scores)
    return {
        "lost": lost,
        "missed": missed,
        "errors": lost + missed,
        "accuracy": 1 - (lost + missed) / len(spam),
        "precision": caught / max(caught + lost, 1),
        "recall": caught / spam.sum(),
        "recall at 0.1%": recall[false_positives <= 0.001].max(),
        "recall at 1%": recall[false_positives <= 0.01].max(),
    }


def compare(mail: pd.DataFrame) -> list[dict]:
    """Ten folds of every filter. An attack's column is the errors when all spam is so padded."""
    tokens, spam = tokenise(mail.text), mail.spam.to_numpy()
    by_fold, truth = defaultdict(list), []
    for part in sorted(set(mail.part)):
        test = (mail.part == part).to_numpy()
        attacked = [good_word_attack(tokens[test], spam[test], attack, part) for attack in ATTACKS]
        for name, scores in _scores(tokens[~test], spam[~test], [tokens[test], *attacked]):
            by_fold[name].append(scores)
        truth.append(spam[test])
    rows = []
    for name, folds in by_fold.items():
        unpadded, *padded = map(np.concatenate, zip(*folds, strict=True))
        row = filter_measures(np.concatenate(truth), unpadded)
        for attack, spam_scores in zip(ATTACKS, padded, strict=True):
            row[attack] = row["lost"] + (spam_scores <= 0).sum()
        rows.append({"filter": name, "messages": len(spam), **row})
    return rows


def controls(mail: pd.DataFrame) -> list[dict]:
    """LC with each message's words shuffled, and Enron-Spam's folds dealt out like cards."""
    tokens, spam, parts = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy()
    runs = [("shuffled words", name, shuffled(tokens), parts) for name in ("LC-VL", "LC-FL")]
    if mail.mailbox.iloc[0] == "enron1":
        runs += [("dealt folds", name, tokens, np.arange(len(spam)) % 10) for name in FEATURES]
    rows = []
    for control, name, X, folds in runs:
        accuracy = _accuracy(FEATURES[name], SVC(), X, spam, folds)
        rows.append({"control": control, "filter": name, "accuracy": accuracy})
    return rows


def sweeps(mail: pd.DataFrame) -> list[dict]:
    """Two folds, the odd parts and the even, for each setting of CFC and LC."""
    tokens, spam, halves = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy() % 2
    settings: list[tuple] = []
    for own, foreign in product(SHARES, SHARES):
        settings.append(("libraries", own, foreign, Concentrations(own, foreign)))
    for selector, share in product(SELECTORS, (0.02, 0.1, 0.25, 0.5, 1)):
        settings.append(("terms", selector, share, LocalConcentrations(3, None, selector, share)))
    for length, count in product((None, 50, 150), (1, 2, 3, 6, 10)):
        kind = f"{length} terms" if length else "variable"
        settings.append(("windows", kind, count, LocalConcentrations(count, length)))
    rows = []
    for sweep, line, value, features in settings:
        accuracy = _accuracy(features, SVC(), tokens, spam, halves)
        rows.append({"sweep": sweep, "line": line, "value": value, "accuracy": accuracy})
    return rows


def classifiers(mail: pd.DataFrame) -> list[dict]:
    """The paper's three classifiers on the two concentrations, in the same two folds."""
    tokens, spam, halves = tokenise(mail.text), mail.spam.to_numpy(), mail.part.to_numpy() % 2
    network = MLPClassifier((8,), learning_rate_init=0.02, tol=1e-3, random_state=0)
    models = {
        "SVM": SVC(),
        "neural network": make_pipeline(StandardScaler(), network),
        "AdaBoost": AdaBoostClassifier(random_state=0),
    }
    return [
        {"classifier": name, "accuracy": _accuracy(Concentrations(), model, tokens, spam, halves)}
        for name, model in models.items()
    ]


def shuffled(tokens: Tokens) -> Tokens:
    """Each message with its tokens in random order."""
    message = np.repeat(np.arange(len(tokens)), tokens.lengths)
    order = np.lexsort([np.random.default_rng(0).random(len(message)), message])
    return replace(tokens, values=tokens.values[order])


def _accuracy(
    features: BaseEstimator, model: BaseEstimator, X: Tokens, spam: np.ndarray, folds: np.ndarray
) -> float:
    right = 0
    for train, test in PredefinedSplit(folds).split():
        pipeline = clone(make_pipeline(features, model)).fit(X[train], spam[train])
        right += (pipeline.predict(X[test]) == spam[test]).sum()
    return right / len(X)


def _scores(train: Tokens, spam: np.ndarray, tests: list[Tokens]) -> Iterator[tuple[str, list]]:
    """Each filter's name, and its scores for each of the test sets."""
    for name, features in FEATURES.items():
        model = make_pipeline(clone(features), SVC()).fit(train, spam)
        yield name, [model.decision_function(test) for test in tests]

    # VarianceThreshold drops the words that only the test fold has.
    presence = make_pipeline(Binarizer(), VarianceThreshold()).fit(train.counts)
    bayes = MultinomialNB(alpha=0.1).fit(presence.transform(train.counts), spam)
    joint = [bayes.predict_joint_log_proba(presence.transform(test.counts)) for test in tests]
    yield "naive Bayes", [both[:, 1] - both[:, 0] for both in joint]
    for name, intercept in (("TF-IDF SVM", True), ("no intercept", False)):
        svm = LinearSVC(fit_intercept=intercept, dual=True, tol=0.05, random_state=0)
        model = make_pipeline(VarianceThreshold(), TfidfTransformer(sublinear_tf=True), svm)
        model.fit(train.counts, spam)
        yield name, [model.decision_function(test.counts) for test in tests]

    model = GuardedFilter(pairs=False, handicap=None).fit(train, spam)
    yield "log-ratio weights", [model.decision_function(test) for test in tests]
    model = GuardedFilter().fit(train, spam)
    experts = [model.expert_scores(test).T for test in tests]
    yield "word pairs", [plain for plain, _ in experts]
    for handicap in HANDICAPS:
        name = "guarded" if handicap == model.handicap else f"handicap {handicap}"
        yield name, [np.maximum(plain, guard - handicap) for plain, guard in experts]
