"""Who wrote which paragraph: everything is chosen on seven novelists and scored on six others."""

from collections.abc import Iterator

import pandas as pd

from stylo_utils.evaluate.intervals import paired
from stylo_utils.evaluate.results import recorded
from stylo_utils.evaluate.verdicts import Claim, verdict

SETTINGS = {
    "trials a pair": 10,
    "paragraphs by each of a pair": 20,
    "training documents a task": 600,
    "test documents a task and spread": 60,
}


def run() -> Iterator[tuple[str, pd.DataFrame]]:
    from stylo_utils.experiments._paragraphs import tables

    return tables(*SETTINGS.values())


def claims() -> list[Claim]:
    """A claim holds if its 95% interval is above zero, and in part if only its mean is."""

    def judge(claim: str, paper: str, name: str, unit: str, method: str, rival: str) -> Claim:
        table = recorded(f"clustering/{name}")
        gap = paired(table, "method", "accuracy", rival, unit).loc[method]
        mean = table.groupby("method").accuracy.mean()
        ours = f"{mean[method]:.1%} ({rival}: {mean[rival]:.1%})"
        return Claim(claim, paper, ours, verdict(fully=gap.low > 0, partly=gap["mean"] > 0), 15)

    spaces = recorded("clustering/pairs").query("kind == 'space'").groupby("method").accuracy.mean()
    return [
        judge("A consensus of seven spaces beats the best one alone", "67.15% on two authors",
              "pairs", "pair", "report's weights", spaces.idxmax()),
        judge("Searching the weights improves the consensus", "5, 5, 4, 5, 2, 4, 3",
              "pairs", "pair", "searched weights", "equal weights"),
        judge("The ensemble sorts mixed paragraphs by author", "70% with k = 2",
              "mixed", "problem", "ensemble, k = 2", "one author"),
        judge("The ensemble finds an intruder's paragraphs", "73.25%",
              "intrusive", "problem", "ensemble", "no intruder"),
    ]  # fmt: skip
