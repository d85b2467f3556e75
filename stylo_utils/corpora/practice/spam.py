"""Invented mailboxes with spam in them. Each has its own topics, and so has its spam."""

import numpy as np
import pandas as pd

from stylo_utils.corpora.practice.mail import NOUNS

MESSAGES = 1500  # in each mailbox
OFFICE = ["please review the", "we will send the", "thanks for the", "can we discuss the"]
OFFERS = ["click here for free", "win $ 100 of", "lowest prices on", "order now ! cheap"]


def generate() -> pd.DataFrame:
    """Two mailboxes, with the columns of the Enron-Spam table."""
    rng = np.random.default_rng(0)
    rows = []
    for box in (1, 2):
        for number in range(MESSAGES):
            spam = bool(rng.random() < 0.35)
            text = " ".join(_sentence(rng, box, spam) for _ in range(rng.integers(3, 20)))
            rows.append({
                "source": f"enron{box}/{number:04}", "mailbox": f"enron{box}",
                "part": number * 10 // MESSAGES + 1, "spam": spam, "text": f"Subject: {text}",
            })  # fmt: skip
    table = pd.DataFrame(rows)
    return table.assign(dropped=np.where(table.text.duplicated(), "duplicate", ""))


def _sentence(rng: np.random.Generator, box: int, spam: bool) -> str:
    spammy = spam ^ (rng.random() < 0.2)  # each kind of mail borrows from the other
    first = 500 * (2 * box - 2 + spammy)
    nouns = [NOUNS[(first + rank) % len(NOUNS)] for rank in rng.zipf(1.3, 2)]
    return f"{(OFFERS if spammy else OFFICE)[rng.integers(4)]} {' and '.join(nouns)} ."
