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
    borrowed = rng.random() < 0.2  # from the other kind of mail
    spammy = spam != borrowed
    topic = 2 * (box - 1) + spammy  # each topic has its own 500 nouns
    nouns = [NOUNS[(500 * topic + rank) % len(NOUNS)] for rank in rng.zipf(1.3, 2)]
    openings = OFFERS if spammy else OFFICE
    return f"{openings[rng.integers(len(openings))]} {' and '.join(nouns)} ."
