"""The strict protocol: train on the past, and test on the future against strangers and forgers."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from stylo_utils.evaluate.splits import by_date, wording
from stylo_utils.text.frame import split_frame

CONDITIONS = ("as sent", "unsigned", "forged", "forged with greeting")
MAX_KNOWN = 1000  # the latest ones
MAX_GENUINE = 200
PER_IMPOSTOR = 10
PER_REFERENCE = 40


class Case(NamedTuple):
    """All that is needed to test verifiers on one claimed author."""

    known: list[str]  # oldest first
    reference: pd.DataFrame  # author, text: by people who are never impostors
    test: pd.DataFrame  # author, genuine, and the text under each of the `CONDITIONS`


def strict_case(
    mail: pd.DataFrame, author: str, impostors: list[str], reference: list[str]
) -> Case:
    """Train on the first two thirds by date, as sent. The conditions change only test messages."""
    rng = np.random.default_rng([*author.encode()])
    early, late = by_date(mail[["author", "date", "text"]])
    known = early[early.author == author].text.tail(MAX_KNOWN)
    others = _draw(early[early.author.isin(reference)], PER_REFERENCE, rng)
    strangers = late[late.author.isin(set(impostors) - {author, *reference})]
    test = pd.concat(
        [_draw(late[late.author == author], MAX_GENUINE, rng), _draw(strangers, PER_IMPOSTOR, rng)]
    )
    test = test[~wording(test.text).isin({*wording(known), *wording(others.text)})]
    return Case(list(known), others[["author", "text"]], _conditions(test, author, known, rng))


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
