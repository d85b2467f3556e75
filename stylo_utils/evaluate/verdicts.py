"""A paper's claim beside our result, and the rule that turns a comparison into a verdict."""

from typing import Literal, NamedTuple

Verdict = Literal["holds", "holds in part", "does not hold", "cannot be tested"]


class Claim(NamedTuple):
    """One row of the scoreboard."""

    claim: str
    paper: str  # the paper's figure
    ours: str  # formatted from the recorded results
    verdict: Verdict
    chapter: int


def verdict(*, fully: bool, partly: bool) -> Verdict:
    """The verdict, given whether the strong and the weak form of a claim are met."""
    return "holds" if fully else "holds in part" if partly else "does not hold"
