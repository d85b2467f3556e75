"""The strict protocol: train on the past, and test on the future against strangers and forgers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from stylo_utils.evaluate.measures import measure_scores
from stylo_utils.evaluate.splits import by_date
from stylo_utils.text.frame import split_frame
from stylo_utils.text.tokens import wording, words

CONDITIONS = ("as sent", "unsigned", "forged", "forged with greeting")
BANDS = ("up to 5", "6-10", "11-20", "21-40", "41-80", "over 80")
MAX_KNOWN = 1000  # the latest ones
MAX_GENUINE = 200
PER_IMPOSTOR = 10
PER_REFERENCE = 40


class Case(NamedTuple):
    """All that is needed to test verifiers on one claimed author."""

    known: list[str]  # oldest first
    reference: pd.DataFrame  # author, text: by people who are never impostors
    test: pd.DataFrame  # author, genuine, and the text under each of the `CONDITIONS`


def strict_cases(
    mail: pd.DataFrame, authors: Sequence[str], reference: Sequence[str] = ()
) -> dict[str, Case]:
    """A case for each of `authors`, whose impostors are the rest of them.

    Training is on the first two thirds by date, as sent. The conditions change only the test.
    """
    early, late = by_date(mail[["author", "date", "text"]])
    early, late = early[early.author.isin([*authors, *reference])], late[late.author.isin(authors)]
    cases = {}
    for author in authors:
        rng = np.random.default_rng([*author.encode()])
        known = early[early.author == author].text.tail(MAX_KNOWN)
        others = _draw(early[early.author.isin(set(reference) - set(authors))], PER_REFERENCE, rng)
        genuine = _draw(late[late.author == author], MAX_GENUINE, rng)
        test = pd.concat([genuine, _draw(late[late.author != author], PER_IMPOSTOR, rng)])
        test = test[~wording(test.text).isin({*wording(known), *wording(others.text)})]
        cases[author] = Case(
            list(known), others[["author", "text"]], _conditions(test, author, known, rng)
        )
    return cases


def by_length(texts: Iterable[str], genuine: ArrayLike, scores: ArrayLike) -> pd.DataFrame:
    """The measures in each band of message length that has five messages of each kind."""
    bands = pd.cut(
        [len(words(text)) for text in texts], [-1, 5, 10, 20, 40, 80, np.inf], labels=BANDS
    )
    table = pd.DataFrame({"genuine": np.asarray(genuine), "score": np.asarray(scores)})
    return pd.DataFrame(
        {"words": band} | measure_scores(rows.genuine, rows.score)
        for band, rows in table.groupby(bands, observed=True)
        if min(rows.genuine.sum(), (~rows.genuine).sum()) >= 5
    )


def _draw(mail: pd.DataFrame, each: int, rng: np.random.Generator) -> pd.DataFrame:
    drawn = mail.sample(frac=1, random_state=rng).groupby("author").head(each)
    return drawn.sort_values(["author", "date"], kind="stable")


def _conditions(
    test: pd.DataFrame, author: str, known: pd.Series, rng: np.random.Generator
) -> pd.DataFrame:
    frames, habits = (pd.DataFrame(map(split_frame, texts)) for texts in (test.text, known))
    sent, genuine = test.text.to_numpy(), (test.author == author).to_numpy()

    def copied(part: str) -> np.ndarray:  # one that the author really used, for each test message
        used = habits[part][(habits[part] != "") & (habits.body != "")]
        return rng.choice(np.array(list(used) or [""], dtype=object), len(test))

    signed_body = frames.body + copied("sign_off")
    versions = [
        sent,
        frames.greeting + frames.body,
        np.where(genuine, sent, frames.greeting + signed_body),
        np.where(genuine, sent, copied("greeting") + signed_body),
    ]
    labels = {"author": test.author.to_numpy(), "genuine": genuine}
    return pd.DataFrame(labels | dict(zip(CONDITIONS, versions, strict=True)))
