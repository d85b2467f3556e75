"""What the report's model sees of a message: how its words sound, and five facts."""

from collections import Counter
from functools import lru_cache

import pandas as pd
from metaphone import doublemetaphone

from stylo_utils.chat.labels import conversations
from stylo_utils.text.tokens import words


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """A word's primary Double Metaphone code. Numbers and emoji have none, and stay as they are.

    >>> sound("tonight"), sound("tonite"), sound("42")
    ('TNT', 'TNT', '42')
    """
    return doublemetaphone(word)[0] or word


def message_features(chats: pd.DataFrame) -> list[dict[str, bool]]:
    """For each row of a chat table, the features that it has."""
    found: list[dict[str, bool]] = [{}] * len(chats)
    groups = conversations(chats)
    speakers, sounds = chats.author.to_numpy(), [set(map(sound, words(t))) for t in chats.text]
    for rows in groups:
        authors = speakers[rows].tolist()
        counts, last_words = Counter(authors), {author: i for i, author in enumerate(authors)}
        most = max(counts.values())
        for i, (row, author) in enumerate(zip(rows, authors, strict=True)):
            facts = {
                "isInitialAuthor": author == authors[0],
                "isLastAuthor": author == authors[-1],
                "isMostVerboseAuthor": counts[author] == most,
                "isFewerAuthors": i > 0 and last_words[authors[i - 1]] == i - 1,
                "hasTermFromPrevious": i > 0 and bool(sounds[row] & sounds[rows[i - 1]]),
            }
            names = [*sorted(sounds[row]), *(fact for fact, holds in facts.items() if holds)]
            found[row] = dict.fromkeys(names, True)
    return found
