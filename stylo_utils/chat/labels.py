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

    After it come its writer's follow-ups and the others' reactions. Before it, a message is a
    suspect's or is normal.

    Parameters
    ----------
    chats : DataFrame
        A row for each message, in order, with `conversation`, `author`, `text` and `flagged`.
    suspects : iterable of str, optional
        People who are sought, besides the writers of triggers.

    Examples
    --------
    >>> chats = pd.DataFrame({"conversation": 1, "author": list("ababa"), "text": "hello"})
    >>> five_classes(chats.assign(flagged=[False, False, True, False, False])).tolist()
    ['suspect', 'normal', 'trigger', 'reaction', 'follow-up']
    """
    groups = conversations(chats)
    if "flagged" not in chats:
        raise StyloError("the chat table needs a column 'flagged', which marks the triggers")
    labels = np.full(len(chats), NORMAL, dtype=object)
    authors, flagged = chats.author.to_numpy(), chats.flagged.to_numpy(dtype=bool)
    for rows in groups:
        if flagged[rows].any():
            trigger = rows[flagged[rows].argmax()]
            later = rows[rows > trigger]
            labels[later] = np.where(authors[later] == authors[trigger], FOLLOW_UP, REACTION)
            labels[trigger] = TRIGGER
    known = chats.author.isin({*suspects, *authors[labels == TRIGGER]}).to_numpy()
    labels[known & (labels == NORMAL)] = SUSPECT
    return labels


def repair(labels: Sequence[str]) -> list[str]:
    """One conversation's labels after the PAN 2012 report's three rules.

    Only the first trigger stays one. With no trigger, the message before the first follow-up
    becomes one, or else the suspect's last message before the first reaction.

    Parameters
    ----------
    labels : sequence of str
        In order.

    Examples
    --------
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
        places = [i for i in range(labels.index(REACTION)) if labels[i] == SUSPECT]
        if places:
            labels[places[-1]] = TRIGGER
    return labels


def suspected_people(chats: pd.DataFrame, labels: Sequence[str] | np.ndarray) -> set[str]:
    """Whoever has a suspect's message, and whoever is reacted to in a conversation of two.

    Parameters
    ----------
    chats : DataFrame
        A row for each message, with `conversation`, `author` and `text`.
    labels : sequence of str
        Each message's class.

    Examples
    --------
    >>> chats = pd.DataFrame({"conversation": 1, "author": ["Bo", "Ann"], "text": ["buy", "no"]})
    >>> suspected_people(chats, ["normal", "reaction"])
    {'Bo'}
    """
    authors, labels = chats.author.to_numpy(), np.asarray(labels)
    people = set(authors[np.isin(labels, [SUSPECT, TRIGGER, FOLLOW_UP])])
    for rows in conversations(chats):
        if len(pair := set(authors[rows])) == 2:
            for reacting in set(authors[rows][labels[rows] == REACTION]):
                people |= pair - {reacting}
    return people
