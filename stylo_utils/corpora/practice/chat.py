"""Invented small talk, into which some writers slip a sales pitch.

The pitch is plain to see. Few of the messages after it show that anything has happened, so they
can be labelled only by a model that remembers.
"""

import numpy as np
import pandas as pd

SMALL_TALK = (
    "how was the match|it rained all day|i made soup tonight|the bus was late again|same here|"
    "did you finish the book|we painted the kitchen|that sounds fun|see you on friday|not yet"
)
PITCHES = "i have a speshal offer for you|special offer today only|want a discount on a blender"
FOLLOW_UPS = "the price is very low|delivery is free|it comes in three colours"
REACTIONS = "no thanks|is this an advert|i am not buying anything"
TELLING = 0.3  # the share of later messages whose words give them away


def generate() -> pd.DataFrame:
    """Twenty conversations of two in each of 12 groups, with the columns of the Diplomacy table."""
    rng, rows = np.random.default_rng(0), []
    for group in range(1, 13):
        for chat in range(20):
            opener = chat // 2  # each opens two conversations; three in ten are sellers
            people = [f"opener{opener}-{group}", f"friend{chat}-{group}"]
            pitch = rng.integers(1, 7) if opener % 10 < 3 and rng.random() < 0.8 else np.inf
            turn = 0
            for line in range(1, rng.integers(14, 24)):
                phrases = SMALL_TALK
                if line == pitch:
                    turn, phrases = 0, PITCHES
                elif line > pitch and rng.random() < TELLING:
                    phrases = (FOLLOW_UPS, REACTIONS)[turn]
                text = str(rng.choice(phrases.split("|")))
                rows.append((f"{group}-{chat}", line, people[turn], text, line == pitch, group))
                turn = 1 - turn if rng.random() < 0.8 else turn
    columns = ["conversation", "line", "author", "text", "flagged", "group"]
    return pd.DataFrame(rows, columns=columns)
