"""Vote and veto against its rivals, on Enron, the novels and the Federalist."""

from collections.abc import Iterator

import pandas as pd

from stylo_utils.evaluate.intervals import paired
from stylo_utils.evaluate.results import recorded
from stylo_utils.evaluate.verdicts import Claim, verdict

SETTINGS = {
    "messages an author, all methods": 120,
    "messages an author, default and SVM": 300,
    "rounds of novel problems, all methods": 3,
    "rounds of novel problems, Delta and default": 12,
}
CONFIGURATIONS = ["vote and veto: terms", "vote and veto: stylo", "vote and veto: stats"]
LAYOUT = "line|paragraph"
LENGTHS = ["characters", "words", "sentences", "lines", "paragraphs"]


def run() -> Iterator[tuple[str, pd.DataFrame]]:
    from stylo_utils.experiments._attribution_runs import tables

    return tables(*SETTINGS.values())


def novel_accuracy(task: str = "closed", *, all_rounds: bool = False) -> pd.DataFrame:
    """The recorded accuracy on the novels: methods by problem shapes, and their mean.

    Parameters
    ----------
    task : {"closed", "open"}, default "closed"
        Whether the true author is always among the candidates.
    all_rounds : bool, default False
        Use every round, which only the fast methods ran, and not just those that all methods ran.

    Examples
    --------
    >>> novel_accuracy().columns[[0, -1]].tolist()
    ['3 authors, stories', 'mean']
    """
    table = recorded("attribution/novels").query("task == @task")
    full = table["round"] < SETTINGS["rounds of novel problems, all methods"]
    table = table[table.method.isin(table.method[~full]) if all_rounds else full]
    sums = table.groupby(["method", "shape"], sort=False)[["right", "of"]].sum()
    shares = (sums.right / sums.of).unstack(sort=False)
    return shares.assign(mean=shares.mean(axis=1))


def claims() -> list[Claim]:
    gain = recorded("attribution/gain")
    best = gain.query("space == 'basic statistics' and rank == 1").set_index("corpus").feature
    layout = best.str.contains(LAYOUT)["mail"], best["novels"] in LENGTHS
    depth = gain[gain.feature.str.startswith("depth")].groupby("corpus")["rank"].min()
    enron = recorded("attribution/enron")
    mail, novels = enron.groupby("method").accuracy.mean(), novel_accuracy()["mean"]
    terms, stylo, stats = CONFIGURATIONS
    first = [score[terms] > max(score[stylo], score[stats]) for score in (mail, novels)]
    alone = [score.filter(like="alone").idxmax() for score in (mail, novels)]
    gain_on_mail = paired(enron, "method", "accuracy", alone[0]).loc[terms]
    helps = [gain_on_mail.low > 0, novels[terms] > novels[alone[1]]]
    opened = novel_accuracy("open")["mean"][terms]
    return [
        Claim(
            "Layout is the best basic statistic in mail, and length in fiction",
            "ranked first in each",
            f"mail: {best['mail']}; novels: {best['novels']}",
            verdict(fully=all(layout), partly=any(layout)),
            13,
        ),
        Claim(
            "Parse depth is a top grammar feature in mail, but not in fiction",
            "11th in fiction",
            f"rank {depth['mail']} in mail, {depth['novels']} in novels",
            verdict(
                fully=depth["mail"] <= 5 < depth["novels"], partly=depth["mail"] < depth["novels"]
            ),
            13,
        ),
        Claim(
            "Voting on words beats voting on style or on statistics",
            "70%, 31%, 43% (closed)",
            "; ".join(
                f"{name} " + ", ".join(f"{score[c]:.0%}" for c in CONFIGURATIONS)
                for name, score in (("novels", novels), ("mail", mail))
            ),
            verdict(fully=all(first), partly=any(first)),
            14,
        ),
        Claim(
            "Vote and veto beats its best single space",
            "assumed",
            f"novels {novels[terms]:.0%} against {novels[alone[1]]:.0%}; "
            f"mail {mail[terms]:.0%} against {mail[alone[0]]:.0%}",
            verdict(fully=all(helps), partly=any(helps)),
            14,
        ),
        Claim(
            "It attributes fiction from two known texts an author",
            "70% closed, 45% open",
            f"{novels[terms]:.0%} closed, {opened:.0%} open",
            verdict(  # to within five points
                fully=novels[terms] >= 0.65 and opened >= 0.4,
                partly=novels[terms] >= 0.65 or opened >= 0.4,
            ),
            14,
        ),
    ]
