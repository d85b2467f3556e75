"""What the report's model sees of a message: how its words sound, and five facts."""

from collections import Counter
from functools import lru_cache

import pandas as pd
from metaphone import doublemetaphone

from stylo_utils.chat.labels import conversations
from stylo_utils.text.tokens import as_texts, words


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """A word's primary Double Metaphone code. Numbers and emoji have none, and stay as they are.

    >>> sound("tonight"), sound("tonite"), sound("42")
    ('TNT', 'TNT', '42')
    """
    return doublemetaphone(word)[0] or word


def message_features(chats: pd.DataFrame) -> list[list[str]]:
    """For each row of a chat table, the names of the features that it has."""
    found: list[list[str]] = [[]] * len(chats)
    groups = conversations(chats)
    speakers, texts = chats.author.to_numpy(), as_texts(chats.text.tolist())
    for rows in groups:
        authors, before = speakers[rows].tolist(), set[str]()
        counts, last_words = Counter(authors), {author: i for i, author in enumerate(authors)}
        most = max(counts.values())
        for i, (row, author) in enumerate(zip(rows.tolist(), authors, strict=True)):
            sounds = set(map(sound, words(texts[row])))
            facts = {
                "isInitialAuthor": author == authors[0],
                "isLastAuthor": author == authors[-1],
                "isMostVerboseAuthor": counts[author] == most,
                "isFewerAuthors": i > 0 and last_words[authors[i - 1]] == i - 1,
                "hasTermFromPrevious": not sounds.isdisjoint(before),
            }
            found[row] = sorted(sounds) + [fact for fact, holds in facts.items() if holds]
            before = sounds
    return found
