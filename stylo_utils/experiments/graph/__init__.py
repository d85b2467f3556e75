"""The word-graph paper's experiments on 50 Enron authors."""

from collections.abc import Iterator

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from stylo_utils.corpora.load import load_corpus
from stylo_utils.evaluate.grid import fold_scores, mean_roc, measure_folds
from stylo_utils.evaluate.splits import MAX_MESSAGES, Trial, paper_trial
from stylo_utils.experiments._per_author import per_author
from stylo_utils.experiments.graph import models
from stylo_utils.experiments.graph.verdicts import claims
from stylo_utils.text.graphs import KINDS, PROPOSED, WordGraphs

__all__ = ["SETTINGS", "claims", "run"]

MODELS = models.TABLE_1 | models.TABLE_2 | models.TABLE_3 | models.VARIANTS | models.CONTROL
GRAPHS = {
    kind + (f", n = {n}" if KINDS[kind].looks_ahead else ""): WordGraphs(kind, n)
    for kind, n in [
        ("simple", 1), ("n-distance", 3), ("n-simple distance", 3), ("frequency", 1),
        (PROPOSED, 3), (PROPOSED, -1),
    ]
}  # fmt: skip
SETTINGS = {
    "corpus": "enron, sample fifty",
    "protocol": "three random folds, each with as many messages by the other 49 authors",
    "most messages an author": MAX_MESSAGES,
    "seed": 0,
    "models": {name: " > ".join(map(repr, steps)) for name, steps in MODELS.items()},
    "nu": models.NUS,
    "sizes": list(models.SIZES),
}


def run() -> Iterator[tuple[str, pd.DataFrame]]:
    mail = load_corpus("enron", "fifty")
    trials = {author: paper_trial(mail, author) for author in mail.author.unique()}
    tables = per_author(_one_author, trials, "word graphs")
    curves = tables["roc"].groupby(["method", "false_positive_rate"], sort=False, as_index=False)
    yield from (tables | {"roc": curves.true_positive_rate.mean()}).items()


def _one_author(trial: Trial) -> dict[str, pd.DataFrame]:
    graphs = WordGraphs()
    counts = graphs.fit_transform(trial.texts)
    scores = fold_scores(trial, MODELS, counts)
    outer = models.sweep(trial, counts)
    swept = outer[["sensitivity", "specificity", "auc"]].groupby(["size", "nu"], sort=False).mean()

    steps = models.TABLE_1[models.PAPERS_MODEL]
    kinds = [
        fold_scores(trial, {name: steps}, graph.fit_transform(trial.texts))
        for name, graph in GRAPHS.items()
    ]
    own = counts[trial.genuine > 0]
    top = pd.Series(own.frequency[: own.nodes], list(graphs.vocabulary_)).nlargest(25)
    size = {
        "messages": len(own),
        "nodes": (own.frequency[: own.nodes] > 0).sum(),
        "links": (own.frequency[own.nodes :] > 0).sum(),
        "function_words_in_top_25": top.index.isin(ENGLISH_STOP_WORDS).sum(),
    }
    return {
        "models": measure_folds(scores).reset_index(),
        "roc": mean_roc(scores),
        "kinds": measure_folds(pd.concat(kinds)).reset_index(),
        "sizes": pd.DataFrame([size]),
        "sweep": swept.reset_index(),
        "tuning": models.tune(trial, counts, outer),
    }
