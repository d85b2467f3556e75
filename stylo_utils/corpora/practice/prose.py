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
PARAGRAPHS, THINGS = 100, 60  # in each book
JOINS = [".", ".", "!", "?", ", and", ";", ", while", ", because", ", though", " -", ", for"]


def generate() -> pd.DataFrame:
    """Three books by each of thirteen writers, with the columns of the novels' table."""
    rng = np.random.default_rng(0)
    slots = [slot.split("|") for slot in SLOTS] + [JOINS]
    rows = []
    for author in AUTHORS.split():
        habits = [rng.dirichlet(np.full(len(slot), 2.0)) for slot in slots]
        for title in ("First", "Second", "Third"):
            rows.append((f"{author}_{title}", author, title, _book(rng, slots, habits)))
    return pd.DataFrame(rows, columns=["source", "author", "title", "text"])


def _book(rng: np.random.Generator, slots: list[list[str]], habits: list[np.ndarray]) -> str:
    """`habits` holds the writer's probability of each choice in each slot."""
    things = rng.choice(NOUNS, THINGS).tolist()
    own = {"THING": things, "NAME": [thing.title() for thing in things[:4]] * (THINGS // 4)}
    ends = rng.integers(3, 16, PARAGRAPHS).cumsum()  # of the paragraphs, counted in clauses
    choices = [rng.choice(slot, ends[-1], p=p) for slot, p in zip(slots, habits, strict=True)]
    paragraphs = np.split(np.column_stack(choices), ends[:-1])
    return "\n\n".join(_paragraph(rng, clauses, own) for clauses in paragraphs)


def _paragraph(rng: np.random.Generator, clauses: np.ndarray, own: dict[str, list[str]]) -> str:
    text, join = "", "."
    for *choices, next_join in clauses.tolist():
        words = " ".join(choices).split()
        clause = " ".join(own[w][int(THINGS * rng.random())] if w in own else w for w in words)
        text += f"{join} {clause[0].upper() + clause[1:] if join in '.!?' else clause}"
        join = next_join
    return text[2:] + "."
