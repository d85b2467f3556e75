"""Sequence labelling of chat: lies in Diplomacy, and the practice corpus's planted pattern."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stylo_utils.evaluate.intervals import paired
from stylo_utils.evaluate.jobs import run_jobs
from stylo_utils.evaluate.results import recorded
from stylo_utils.evaluate.verdicts import Claim, verdict

FOLDS, PENALTIES = 3, [1, 100]
SETTINGS = {"folds of whole games": FOLDS, "C, chosen inside each fold": PENALTIES}
REPORT, ALONE, ORACLE = "report's model", "no sequence", "told the true history"


def run() -> Iterator[tuple[str, pd.DataFrame]]:
    from stylo_utils.chat.answers import BETA, retrieval_scores
    from stylo_utils.chat.labels import CLASSES, five_classes, suspected_people
    from stylo_utils.corpora.load import load_corpus

    classes, games, people = [], [], []
    for corpus in ("diplomacy", "practice-chat"):
        chats = load_corpus(corpus)
        truth = five_classes(chats)
        suspects = suspected_people(chats, truth)
        for method, labels in _cross_validated(chats, truth).items():
            key = {"corpus": corpus, "method": method}
            for name in CLASSES:
                found, wanted = (set(np.flatnonzero(side == name)) for side in (labels, truth))
                scores = retrieval_scores(found, wanted)
                classes.append(key | {"label": name, "messages": len(wanted)} | scores)
            for game, right in pd.Series(labels == truth).groupby(chats.group):
                games.append(key | {"game": game, "messages": len(right), "accuracy": right.mean()})
            scores = retrieval_scores(suspected_people(chats, labels), suspects, BETA["people"])
            people.append(key | scores)
        scores = retrieval_scores(set(chats.author), suspects, BETA["people"])
        people.append({"corpus": corpus, "method": "suspect everyone"} | scores)
    yield from {
        "classes": pd.DataFrame(classes),
        "games": pd.DataFrame(games),
        "people": pd.DataFrame(people),
    }.items()


def _cross_validated(chats: pd.DataFrame, truth: np.ndarray) -> dict[str, np.ndarray]:
    """Each method's labels for every message, from models that never saw its game."""
    folds = chats.group.to_numpy() % FOLDS
    jobs = [(chats, truth, folds, fold) for fold in np.unique(folds)]
    found: dict[str, np.ndarray] = {}
    for (*_, fold), answers in zip(jobs, run_jobs("chat", _one_fold, jobs), strict=True):
        for method, labels in answers.items():
            found.setdefault(method, np.empty(len(chats), dtype=object))[folds == fold] = labels
    return found


def _one_fold(chats: pd.DataFrame, truth: np.ndarray, folds: np.ndarray, fold: int) -> dict:
    from sklearn.model_selection import GridSearchCV, PredefinedSplit

    from stylo_utils.chat.labellers import CrfLabeller, MaxentLabeller

    held = folds == fold
    train, test = (chats[~held], truth[~held]), chats[held]
    inner = PredefinedSplit(np.where(folds[~held] == (fold + 1) % FOLDS, 0, -1))
    alone, model, crf = (
        GridSearchCV(labeller, {"C": PENALTIES}, cv=inner).fit(*train).best_estimator_
        for labeller in (MaxentLabeller(history=0), MaxentLabeller(), CrfLabeller())
    )
    return {
        "majority class": pd.Series(truth[~held]).mode()[0],
        ALONE: alone.predict(test),
        REPORT: model.predict(test),
        "without repairs": model.set_params(repairs=False).predict(test),
        "CRF": crf.predict(test),
        ORACLE: model.chances(test, truth[held]).idxmax(axis=1),
    }


def claims() -> list[Claim]:
    """Judged on Diplomacy, the only real corpus. In full, a claim must beat the majority class."""
    tables = (recorded(f"chat/{name}") for name in ("games", "classes", "people"))
    games, classes, people = (table.query("corpus == 'diplomacy'") for table in tables)
    gain = paired(games, "method", "accuracy", ALONE, "game").loc[REPORT]
    lead = paired(games, "method", "accuracy", "majority class", "game").loc[REPORT]
    right, found = games.groupby("method").accuracy.mean(), people.set_index("method").f
    f = classes.pivot(index="label", columns="method", values="f")
    later, trigger = f[REPORT][["follow-up", "reaction"]], f[REPORT]["trigger"]
    easier, good = later > trigger, later.min() > f["majority class"].max()
    return [
        Claim("The labels before a message help to label it", "not measured",
              f"{right[REPORT]:.0%} right on lies ({ALONE}: {right[ALONE]:.0%}, "
              f"majority class: {right['majority class']:.0%})",
              verdict(fully=min(gain.low, lead.low) > 0, partly=gain.low > 0), 16),
        Claim("What follows a trigger is easier to find than the trigger",
              "F1 .86 and .85 against 0",
              f"F1 {later.iloc[0]:.2f} and {later.iloc[1]:.2f} against {trigger:.2f} on lies",
              verdict(fully=easier.all() and good, partly=easier.all()), 16),
        Claim("Labelled messages identify the people sought in PAN's chats",
              "precision .667 and recall 1, on 3 people",
              f"those chats are not used; on liars, F0.5 {found[REPORT]:.2f} "
              f"(suspect everyone: {found['suspect everyone']:.2f})", "cannot be tested", 16),
    ]  # fmt: skip
