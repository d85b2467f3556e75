"""The word-graph paper's claims, judged on the recorded results.

One method beats another when the 95% interval of their paired difference is above zero.
"""

import pandas as pd

from stylo_utils.evaluate.intervals import paired
from stylo_utils.evaluate.results import recorded
from stylo_utils.evaluate.verdicts import Claim, verdict
from stylo_utils.experiments.graph.models import PAPERS_MODEL as MODEL

PERFECT = 0.99  # the paper's own "almost perfect" specificities are 0.98 to 1


def claims() -> list[Claim]:
    """The paper's rows of the scoreboard."""
    return [*_graphs(), *_tables(), *_sweeps(), _tuning()]


def _beats(table: pd.DataFrame, winner: str, measure: str) -> pd.Series:
    """For each other method, whether `winner` beats it."""
    return paired(table, "method", measure, winner).high < 0


def _graphs() -> list[Claim]:
    """The claims of §3.2, on the graphs themselves."""
    function_words = recorded("graph/sizes").function_words_in_top_25
    kinds = recorded("graph/kinds")
    auc, proposed = kinds.groupby("method").auc.mean(), "n-simple distance + frequency, n = -1"
    beats = _beats(kinds, proposed, "auc")
    return [
        Claim(
            "An author's top 25 nodes are mostly function words", "one author shown",
            f"{function_words.mean():.0f} of 25 on average",
            verdict(fully=(function_words > 12).mean() > 0.9, partly=function_words.mean() > 12), 2,
        ),
        Claim(
            "Whole-sentence links with counts suit mail best", "argued, not measured",
            f"AUC {auc[proposed]:.2f}; the simple graph {auc['simple']:.2f}",
            verdict(fully=beats.all(), partly=beats.any()), 2,
        ),
    ]  # fmt: skip


def _tables() -> list[Claim]:
    """The claims of Tables 1 to 3."""
    table = recorded("graph/models")
    means = table.drop(columns="author").groupby("method").mean()
    accuracy, auc, beats = means.accuracy, means.auc, _beats(table, MODEL, "accuracy")
    best_ten = table[table.method == MODEL].nlargest(10, "accuracy").specificity.mean()
    selectors = ["frequency + ICPM", "TF-IDF + ICPM"]
    others = [f"graph + {name}" for name in ("binary", "frequency", "TF-IDF", "Hadamard", "PM")]
    simple = ["prototype", "nearest neighbour", "naive Bayes"]
    on_icpm = ["prototype on ICPM", "nearest neighbour on ICPM"]
    networks = ["autoencoder", "narrow autoencoder"]
    return [
        Claim(
            "The model tells an author's mail from other people's", "accuracy 0.79",
            f"{accuracy[MODEL]:.2f}; length alone gives {accuracy['length only']:.2f}",
            verdict(fully=accuracy[MODEL] > 0.75, partly=beats["length only"]), 3,
        ),
        Claim(
            "Graph selection beats frequency and TF-IDF selection", "accuracy 0.79 against 0.67",
            f"{accuracy[MODEL]:.2f} against {accuracy[selectors].max():.2f}",
            verdict(fully=beats[selectors].all(), partly=beats[selectors].any()), 4,
        ),
        Claim(
            "ICPM is the best representation", "accuracy 0.79 against 0.73",
            f"{accuracy[MODEL]:.2f} against {accuracy[others].max():.2f}",
            verdict(fully=beats[others].all(), partly=beats[others].any()), 5,
        ),
        Claim(
            "With ICPM, specificity is almost perfect", "0.996 for ten chosen authors",
            f"{means.specificity[MODEL]:.2f} for all 50; {best_ten:.3f} for the best ten",
            verdict(fully=means.specificity[MODEL] >= PERFECT, partly=best_ten >= PERFECT), 5,
        ),
        Claim(
            "The SVM beats the three simple classifiers", "specificity 0.996 against 0.59",
            f"{means.specificity[MODEL]:.2f} against {means.specificity[simple].max():.2f}, "
            f"or {means.specificity[on_icpm].max():.2f} when they too get ICPM",
            verdict(fully=beats[simple + on_icpm].all(), partly=beats[simple].all()), 6,
        ),
        Claim(
            "The SVM beats the autoencoder", "specificity 0.996 against 0.34",
            f"{means.specificity[MODEL]:.2f} against {means.specificity['autoencoder']:.2f}; "
            f"AUC {auc[MODEL]:.2f} against {auc['autoencoder']:.2f}",
            verdict(fully=beats[networks].all(), partly=beats[networks].any()), 7,
        ),
    ]  # fmt: skip


def _sweeps() -> list[Claim]:
    """The claims of §4.4, on ν and the feature size."""
    sweep = recorded("graph/sweep")
    at_size, at_nu = sweep[sweep["size"] == "2.5:1"], sweep[sweep.nu == 0.4]
    by_nu = at_size.groupby("nu")[["sensitivity", "specificity"]].mean()
    trades = by_nu.sensitivity.is_monotonic_decreasing, by_nu.specificity.is_monotonic_increasing
    perfect = int((at_size[at_size.nu == 0.4].specificity >= PERFECT).sum())
    levels = at_nu.groupby("size", sort=False)[["sensitivity", "specificity"]].mean()["1:0.5":]
    drift = levels.max() - levels.min()
    return [
        Claim(
            "Raising ν trades sensitivity for specificity", "shown for chosen authors",
            f"from ν = 0.2 to 0.8, sensitivity {by_nu.sensitivity[0.2]:.2f} to "
            f"{by_nu.sensitivity[0.8]:.2f} and specificity {by_nu.specificity[0.2]:.2f} to "
            f"{by_nu.specificity[0.8]:.2f}",
            verdict(fully=all(trades), partly=any(trades)), 8,
        ),
        Claim(
            "At ν = 0.4 many authors reach ideal specificity", "20 of 50",
            f"{perfect} of 50 reach {PERFECT}",
            verdict(fully=perfect >= 15, partly=perfect >= 5), 8,  # 15: inside 20's binomial range
        ),
        Claim(
            "Results level off from 1% of nodes and 0.5% of links", "shown for chosen authors",
            f"larger sets move the means by {drift.max():.2f} at most",
            verdict(fully=drift.max() < 0.05, partly=drift.min() < 0.05), 8,
        ),
    ]  # fmt: skip


def _tuning() -> Claim:
    """The claim of §4.5."""
    folds = recorded("graph/tuning")
    table = folds.groupby(["author", "method"], as_index=False).accuracy.mean()
    accuracy = table.groupby("method").accuracy.mean()
    fixed, tuned = "the paper's setting", "tuned on training mail"
    gains = paired(table, "method", "accuracy", fixed).low > 0
    return Claim(
        "Tuning ν and feature size per author helps", "four authors shown",
        f"accuracy {accuracy[tuned]:.2f} against {accuracy[fixed]:.2f}",
        verdict(fully=gains[tuned], partly=gains.any()), 9,
    )  # fmt: skip
