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
    """A claim holds in part if the method's mean is above its rival's.

    It holds if the whole 95% interval of that lead is, and the mean reaches the report's figure.
    """
    pairs, mixed, runs = (recorded(f"clustering/{n}") for n in ("pairs", "mixed", "intrusive"))
    best_space = pairs.query("kind == 'space'").groupby("method").accuracy.mean().idxmax()
    return [
        _judge("A consensus of seven spaces beats each one alone", 0.6715,
               pairs, "report's weights", best_space),
        _judge("Searching the weights improves the consensus", None,
               pairs, "searched weights", "equal weights"),
        _judge("The ensemble sorts mixed paragraphs by author", 0.7,
               mixed, "ensemble, k = 2", "one author"),
        _judge("The ensemble finds an intruder's paragraphs", 0.7325,
               runs, "ensemble", "no intruder"),
    ]  # fmt: skip


def _judge(claim: str, paper: float | None, table: pd.DataFrame, method: str, rival: str) -> Claim:
    lead = paired(table, "method", "accuracy", rival, unit=table.columns[0]).loc[method]
    mean = table.groupby("method").accuracy.mean()
    found = verdict(fully=lead.low > 0 and mean[method] >= (paper or 0), partly=lead["mean"] > 0)
    ours = f"{mean[method]:.1%} right ({rival}: {mean[rival]:.1%})"
    return Claim(claim, f"{paper:.1%} right" if paper else "not measured", ours, found, 15)
