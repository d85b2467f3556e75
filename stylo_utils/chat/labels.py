"""The five classes of message, the repair rules, and the step from messages to people (§4).

A chat table has a row a message, in order, with `conversation`, `line`, `author` and `text`.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from stylo_utils.errors import StyloError

CLASSES = NORMAL, SUSPECT, TRIGGER, FOLLOW_UP, REACTION = (
    "normal", "suspect", "trigger", "follow-up", "reaction"
)  # fmt: skip


def conversations(chats: pd.DataFrame) -> list[np.ndarray]:
    """The positions of each conversation's rows."""
    for column in ("conversation", "author", "text"):
        if column not in chats or chats[column].isna().any():
            raise StyloError(f"a chat table needs a value in the column {column!r} on every row")
    if chats.empty:
        raise StyloError("the chat table has no messages")
    return list(chats.groupby("conversation", sort=False).indices.values())


def five_classes(chats: pd.DataFrame, suspects: Iterable[str] = ()) -> np.ndarray:
    """Each message's true class. A conversation's first `flagged` message is its trigger.

    The suspects are the writers of triggers, and any others named in `suspects`.
    """
    labels = np.full(len(chats), NORMAL, dtype=object)
    authors, flagged = chats.author.to_numpy(), chats.flagged.to_numpy(dtype=bool)
    for rows in conversations(chats):
        for trigger in rows[flagged[rows]][:1]:
            later = rows[rows > trigger]
            labels[later] = np.where(authors[later] == authors[trigger], FOLLOW_UP, REACTION)
            labels[trigger] = TRIGGER
    known = chats.author.isin({*suspects, *authors[labels == TRIGGER]}).to_numpy()
    labels[known & (labels == NORMAL)] = SUSPECT
    return labels


def repair(labels: Sequence[str]) -> list[str]:
    """One conversation's labels after the report's three rules.

    >>> repair(["normal", "suspect", "normal", "reaction"])
    ['normal', 'trigger', 'normal', 'reaction']
    """
    labels = list(labels)
    if TRIGGER in labels:  # i: only the first trigger stays one
        after = labels.index(TRIGGER) + 1
        labels[after:] = [FOLLOW_UP if label == TRIGGER else label for label in labels[after:]]
    elif FOLLOW_UP in labels and labels[0] != FOLLOW_UP:  # ii: a follow-up follows something
        labels[labels.index(FOLLOW_UP) - 1] = TRIGGER
    elif REACTION in labels:  # iii: a reaction answers the suspect's latest message
        for place in [i for i in range(labels.index(REACTION)) if labels[i] == SUSPECT][-1:]:
            labels[place] = TRIGGER
    return labels


def suspected_people(chats: pd.DataFrame, labels: Sequence[str] | np.ndarray) -> set[str]:
    """Whoever has a suspect's message, and whoever is reacted to in a conversation of two."""
    authors, labels = chats.author.to_numpy(), np.asarray(labels)
    people = set(authors[np.isin(labels, [SUSPECT, TRIGGER, FOLLOW_UP])])
    for rows in conversations(chats):
        if len(pair := set(authors[rows])) == 2:
            for reacting in set(authors[rows][labels[rows] == REACTION]):
                people |= pair - {reacting}
    return people
