"""Invented office mail. Each writer has pet phrases; the first five also sign their name."""

import numpy as np
import pandas as pd

HABITS = {
    "ada": ("by the way", "if you could"),
    "bruno": ("as far as i know", "right now"),
    "chen": ("kindly", "at your convenience"),
    "dara": ("just so you know", "for sure"),
    "emil": ("in my view", "as a result"),
    "farah": ("to be honest", "at some point"),
    "gus": ("hey", "or whatever"),
    "hana": ("however", "in the meantime"),
    "ivo": ("as discussed", "going forward"),
    "juno": ("actually", "when you get a chance"),
}
SIGNERS = tuple(HABITS)[:5]
SUBJECTS = ["we", "i", "you", "they", "the team", "our client", "the office"]
VERBS = ["will send", "can check", "should sign", "need", "have read", "must change", "may drop"]
LINKS = ["for", "with", "before", "after", "about", "from"]
# Enough rare made-up nouns that the top few per cent of the vocabulary is a usable feature set.
SYLLABLES = [consonant + vowel for consonant in "bdklmnprst" for vowel in "aeiou"]
NOUNS = ["report", "draft", "contract", "plan", "budget", "invoice", "meeting", "schedule"]
NOUNS += [first + second + "n" for first in SYLLABLES for second in SYLLABLES]


def generate() -> pd.DataFrame:
    """240 messages by each of ten writers, with the columns of the Enron table."""
    rng = np.random.default_rng(0)
    rows = []
    for author in HABITS:
        for number in range(240):
            text = " ".join(_sentence(rng, author) for _ in range(rng.integers(1, 6)))
            if author in SIGNERS and rng.random() < 0.9:
                text += f"\n\nThanks.\n\n{author.title()}"
            quote = f"\n\n-----Original Message-----\nFrom: a client\n\n{_sentence(rng, 'gus')}"
            body = text + quote if number % 3 == 0 else text
            rows.append({
                "source": f"{author}/{number}", "author": author, "text": text,
                "date": pd.Timestamp("2001-01-01", tz="UTC") + pd.Timedelta(days=number),
                "subject": rng.choice(NOUNS[:8]), "message_id": f"<{number}.{author}@example.org>",
                "sender": f"{author}@example.org", "body": body,
            })  # fmt: skip
    table = pd.DataFrame(rows)
    return table.assign(dropped=np.where(table.text.duplicated(), "duplicate", ""))


def _sentence(rng: np.random.Generator, author: str) -> str:
    noun, other = (NOUNS[rank % len(NOUNS)] for rank in rng.zipf(1.15, 2) - 1)  # Zipf's law
    subject, verb, link = (words[rng.integers(len(words))] for words in (SUBJECTS, VERBS, LINKS))
    opener, closer = (phrase if rng.random() < 0.4 else "" for phrase in HABITS[author])
    words = f"{opener} {subject} {verb} the {noun} {link} the {other} {closer}"
    return words.strip().capitalize() + "."
