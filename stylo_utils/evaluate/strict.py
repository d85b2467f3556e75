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

#: What `strict_cases` does to the test messages: nothing; every sign-off removed; the claimed
#: author's sign-off put under the impostors' messages; and the author's greeting as well.
CONDITIONS = ("as sent", "unsigned", "forged", "forged with greeting")
#: The bands of message length, in words, by which results are broken down.
BANDS = ("up to 5", "6-10", "11-20", "21-40", "41-80", "over 80")
MAX_KNOWN = 1000  # the latest ones
MAX_GENUINE = 200  # test messages by the claimed author
PER_IMPOSTOR = 10  # test messages by each other author
PER_REFERENCE = 40  # training messages by each reference author


class Case(NamedTuple):
    """All that is needed to test verifiers on one claimed author."""

    known: list[str]  # oldest first
    reference: pd.DataFrame  # author, text: by people who are never impostors
    test: pd.DataFrame  # author, genuine, and the text under each of the `CONDITIONS`


def strict_cases(
    mail: pd.DataFrame, authors: Sequence[str], reference: Sequence[str] = ()
) -> dict[str, Case]:
    """The strict protocol: train on the past, and test on the future against impostors.

    Training is on each author's first two thirds by date, as sent. The `CONDITIONS` change only
    the test messages, and none of those has the words of a training message.

    Parameters
    ----------
    mail : DataFrame
        The columns `author`, `date` and `text`.
    authors : sequence of str
        The claimed authors. Each one's impostors are the rest of them.
    reference : sequence of str, optional
        Other people, whose early mail a verifier may learn from. They are never impostors.

    Returns
    -------
    dict
        For each author a named tuple: `known`, a list of texts; `reference`, a table of `author`
        and `text`; and `test`, a table of `author`, `genuine` and the text under each condition.

    Examples
    --------
    >>> from stylo_utils import load_corpus
    >>> mail = load_corpus("practice-mail")
    >>> case = strict_cases(mail, ["ada", "chen"], reference=["gus"])["ada"]
    >>> case.test.columns.tolist()
    ['author', 'genuine', 'as sent', 'unsigned', 'forged', 'forged with greeting']
    """
    early, late = by_date(mail[["author", "date", "text"]])
    early_by_others = early[early.author.isin(set(reference) - set(authors))]
    late = late[late.author.isin(authors)]
    cases = {}
    for author in authors:
        rng = np.random.default_rng([*author.encode()])
        known = early[early.author == author].text.tail(MAX_KNOWN)
        others = _draw(early_by_others, PER_REFERENCE, rng)
        genuine = _draw(late[late.author == author], MAX_GENUINE, rng)
        impostors = _draw(late[late.author != author], PER_IMPOSTOR, rng)
        test = pd.concat([genuine, impostors])
        seen_in_training = {*wording(known), *wording(others.text)}
        test = test[~wording(test.text).isin(seen_in_training)]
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
    """At most `each` random messages of each author."""
    drawn = mail.sample(frac=1, random_state=rng).groupby("author").head(each)
    return drawn.sort_values(["author", "date"], kind="stable")


def _conditions(
    test: pd.DataFrame, author: str, known: pd.Series, rng: np.random.Generator
) -> pd.DataFrame:
    """The test messages, with a column of texts for each of the `CONDITIONS`."""
    frames = pd.DataFrame(map(split_frame, test.text))  # greeting, body, sign_off
    habits = pd.DataFrame(map(split_frame, known))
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
