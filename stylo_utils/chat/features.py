"""What the PAN 2012 report's model sees of a message: how its words sound, and five facts."""

from functools import lru_cache

import numpy as np
import pandas as pd
from metaphone import doublemetaphone
from scipy import sparse

from stylo_utils.chat.labels import conversations
from stylo_utils.text import Tokens, words

FACTS = (
    "isInitialAuthor",
    "isLastAuthor",
    "isMostVerboseAuthor",
    "isFewerAuthors",
    "hasTermFromPrevious",
)


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """A word's primary Double Metaphone code.

    Parameters
    ----------
    word : str
        Numbers and emoji have no code, and stay as they are.

    Examples
    --------
    >>> sound("tonight"), sound("tonite"), sound("42")
    ('TNT', 'TNT', '42')

    References
    ----------
    Philips (2000). The Double Metaphone search algorithm.
    """
    return doublemetaphone(word)[0] or word


def message_features(chats: pd.DataFrame) -> list[list[str]]:
    """For each message, the names of the features that it has: its sounds, and then its facts.

    Parameters
    ----------
    chats : DataFrame
        A row for each message, in order, with `conversation`, `author` and `text`.

    Examples
    --------
    >>> chats = pd.DataFrame({"conversation": 1, "author": list("abb"), "text": "tonight"})
    >>> message_features(chats)[0]
    ['TNT', 'isInitialAuthor']
    """
    matrix, names = feature_matrix(chats)
    return [names[columns].tolist() for columns in np.split(matrix.indices, matrix.indptr[1:-1])]


def feature_matrix(chats: pd.DataFrame) -> tuple[sparse.csr_array, np.ndarray]:
    """`message_features` as a matrix of ones, messages by features, and its columns' names."""
    previous = previous_rows(chats)
    tokens = words.encode(chats.text)
    codes, names = pd.factorize(np.array(list(map(sound, tokens.vocabulary)), object), sort=True)
    sounds = Tokens(codes[tokens.values], tokens.starts, names).counts.sign()

    writers = pd.DataFrame(
        {name: pd.factorize(chats[name])[0] for name in ("conversation", "author")}
    )
    author, in_conversation = writers.author, writers.groupby("conversation").author
    messages_written = writers.groupby(["conversation", "author"]).transform("size")
    is_writers_last = ~writers.duplicated(keep="last").to_numpy()
    facts = [
        author == in_conversation.transform("first"),
        author == in_conversation.transform("last"),
        messages_written == messages_written.groupby(writers.conversation).transform("max"),
        (previous >= 0) & is_writers_last[previous],
        (previous >= 0) & (sounds.multiply(sounds[previous]).sum(axis=1) > 0),
    ]
    matrix = sparse.hstack([sounds, sparse.csr_array(np.column_stack(facts))], format="csr")
    return matrix, np.append(names, FACTS)


def previous_rows(chats: pd.DataFrame) -> np.ndarray:
    """For each message, the position of the one before it in its conversation, or else -1."""
    previous = np.full(len(chats), -1)
    for rows in conversations(chats):
        previous[rows[1:]] = rows[:-1]
    return previous
