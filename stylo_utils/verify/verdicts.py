"""From the likelihood ratios of a message's three parts to a verdict."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

MIN_WORDS = 4  # in the body, for any verdict but "undecided"
DECISIVE = 1.0  # log10: ten times likelier, either way
# k messages by one sender are worth k ** POOLING independent ones. `stylo replicate verifier`
# fits it.
POOLING = 0.7


def conclude(ratios: pd.DataFrame) -> pd.DataFrame:
    """Put `log10_lr` and `verdict` before the columns `greeting`, `body`, `sign_off`, `words`."""
    total = ratios.greeting + ratios.body + ratios.sign_off
    outcomes = {
        "undecided": ratios.words < MIN_WORDS,
        "consistent": np.minimum(total, ratios.body) >= DECISIVE,  # never on the frame's strength
        "inconsistent": total <= -DECISIVE,
    }
    verdict = np.select(list(outcomes.values()), list(outcomes), "undecided")
    return pd.DataFrame({"log10_lr": total, "verdict": verdict, **ratios})


def pool(judged: pd.DataFrame, senders: ArrayLike, exponent: float = POOLING) -> pd.DataFrame:
    """One row of `Verifier.judge` for each group of rows that have one writer."""
    groups = judged.groupby(senders, sort=False)
    ratios = groups[["greeting", "body", "sign_off"]].mean()  # a frame is one habit, seen again
    ratios["body"] *= groups.size() ** exponent
    return conclude(ratios.assign(words=groups.words.sum()))


def verdict_rates(judged: pd.DataFrame) -> pd.DataFrame:
    """The share of each verdict among the author's messages, and among other people's.

    Parameters
    ----------
    judged : DataFrame
        With the columns `verdict` and `genuine`, such as `Verifier.held_out_`.

    Examples
    --------
    >>> judged = pd.DataFrame({"verdict": ["consistent", "undecided"], "genuine": True})
    >>> verdict_rates(judged).loc["the author"].to_dict()
    {'consistent': 0.5, 'undecided': 0.5, 'inconsistent': 0.0}
    """
    writer = np.where(judged.genuine, "the author", "other people")
    rates = pd.crosstab(writer, judged.verdict.to_numpy(), normalize="index").iloc[::-1]
    rates = rates.reindex(columns=["consistent", "undecided", "inconsistent"], fill_value=0.0)
    return rates.rename_axis(index="written by", columns=None)
