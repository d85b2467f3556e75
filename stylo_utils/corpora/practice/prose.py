"""Invented novels. A writer prefers certain small words; each book has its own cast and things."""

import numpy as np
import pandas as pd

from stylo_utils.corpora.practice.mail import NOUNS

AUTHORS = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Willow Yew"
# A clause takes one choice from each slot. NAME and THING are filled from the book's own words.
SLOTS = [
    "||then|but|yet|so|now|perhaps|at last|of course|indeed|still|thus|however,|after all,",
    "he|she|they|we|I|you|NAME|NAME|the THING|somebody|one|nobody",
    "||never|always|soon|only|almost|hardly|just|really|at once|also|rather",
    "saw|found|took|left|had seen|would keep|could not find|must have lost|wanted|did not like",
    "the|a|that|this|his|her|some|every|their|no|another|such a",
    "|||old|little|great|very small|strange|quite new|dark",
    "THING",
    "on|upon|in|by|near|under|towards|among|beside|within|behind|from",
    "the THING|it|them|NAME|a THING|all this|our THING",
]
PARAGRAPHS = 100  # in each book
JOINS = [".", ".", "!", "?", ", and", ";", ", while", ", because", ", though", " -", ", for"]


def generate() -> pd.DataFrame:
    """Three books by each of thirteen writers, with the columns of the novels' table."""
    rng = np.random.default_rng(0)
    slots, rows = [*(slot.split("|") for slot in SLOTS), JOINS], []
    for author in AUTHORS.split():
        habits = [rng.dirichlet(np.full(len(slot), 2.0)) for slot in slots]
        for title in ("First", "Second", "Third"):
            things, ends = rng.choice(NOUNS, 60), rng.integers(3, 16, PARAGRAPHS).cumsum()
            own = {"THING": things.tolist(), "NAME": np.char.title(things[:4]).tolist() * 15}
            drawn = [rng.choice(s, ends[-1], p=p) for s, p in zip(slots, habits, strict=True)]
            blocks = [_paragraph(rng, c, own) for c in np.split(np.array(drawn).T, ends[:-1])]
            rows.append((f"{author}_{title}", author, title, "\n\n".join(blocks)))
    return pd.DataFrame(rows, columns=["source", "author", "title", "text"])


def _paragraph(rng: np.random.Generator, clauses: np.ndarray, own: dict[str, list[str]]) -> str:
    text, join = "", "."
    for *choices, next_join in clauses.tolist():
        words = " ".join(choices).split()
        clause = " ".join(own[w][int(60 * rng.random())] if w in own else w for w in words)
        text += f"{join} {clause[0].upper() + clause[1:] if join in '.!?' else clause}"
        join = next_join
    return text[2:] + "."
