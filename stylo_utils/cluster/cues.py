"""Cues that two paragraphs of one document share an author: a square matrix for each cue.

Every cue is judged against the rest of the same document, so none needs an outside corpus.
A cue is called "family: name".
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.preprocessing import normalize

TOKEN = re.compile(r"[^\W\d_]+|[^\w\s]+|_")
SPEECH = re.compile(r"""["“][^"”]*(?:["”]|$)|(?<!\w)['‘](?=\w).*?(?:[^\w\s]['’]|$)""")
# A capital in mid-sentence, after a title, or on the subject of a verb.
NAME = re.compile(
    r"(?:(?<=[a-z,;] )|(?<=[MD]r\. )|(?<=Mrs\. ))[A-Z][^\W\d_]{2,}"
    r"|\b[A-Z][^\W\d_]{2,}(?=['’]s\b| (?:said|says|had|was|[a-z]{3,}ed)\b)"
)
IN_EVERY_BOOK = re.compile(
    r"mrs|miss|sir|lord|lady|god|christ(mas|ian)?|jesus|english|england|london|french|american?"
    r"|new|let|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
# Counted outside quotation marks: who tells the story, about whom, and in which tense.
NARRATOR = [r"\b(?:i|me|my|myself)\b", r"\b(?:we|us|our)\b", r"\b(?:he|him|his)\b"]
NARRATOR += [
    r"\b(?:she|her)\b",
    r"\b(?:was|were|had|said|did)\b|ed\b",
    r"\b(?:is|are|has|am|says)\b",
]
HABITS = [";", ",", ":", "--|—| [-–] ", "!", r"\(", r"…|\. ?\. ?\.", "[.!?]+", r"\w{8,}", r"ly\b"]
HABITS += [r"['’](?:t|ll|ve|re|d|m)\b", " and ", " of ", " which ", " that "]
# Ways to write the same thing, of which a writer or a publisher keeps to one.
CONVENTIONS = [
    ['"', "“", r"(?<!\S)'\w", "‘"],
    [r"\w'\w", r"\w’\w"],
    ["--", "—", " - ", "–"],
    [r"\.\.\.", "…", r"\. \. \."],
    [r"Mrs?\.", "Mrs? "],
    ["(?:col|hon|fav|lab|hb|hum)our|grey|towards", r"(?:col|hon|fav|lab|hb|hum)or|gray|toward\b"],
]


def pair_cues(paragraphs: Sequence[str]) -> dict[str, np.ndarray]:
    """All cues, for every pair of paragraphs."""
    tokens = [TOKEN.findall(paragraph.lower()) for paragraph in paragraphs]
    wordings = {
        "letters": [[p[i : i + 4] for i in range(len(p) - 3)] for p in paragraphs],
        "words": tokens,
        "stems": [[t[:5] for t in row if t[3:] and t not in ENGLISH_STOP_WORDS] for row in tokens],
        "word pairs": [list(map(" ".join, zip(row, row[1:], strict=False))) for row in tokens],
    }
    cues = {}
    for name, rows in wordings.items():
        cosines = _cosines(rows)
        cues[f"wording: {name}"] = cosines - np.average(cosines, weights=1 - np.eye(len(rows)))
        centred = cosines - cosines.mean(0) - cosines.mean(1)[:, None] + cosines.mean()
        cues[f"wording: {name}, centred"] = correlations(centred)

    narration = [SPEECH.sub(" ", paragraph).lower() for paragraph in paragraphs]
    voice, habits = _excess(narration, NARRATOR), _excess(paragraphs, HABITS)
    size = np.log1p([len(row) for row in tokens]) - 4
    return cues | _name_cues(paragraphs, tokens) | {
        "narrator: first person": np.outer(voice[:, 0], voice[:, 0]),
        "narrator: pronouns and tense": voice @ voice.T,
        "habits: semicolons": np.outer(habits[:, 0], habits[:, 0]),
        "habits: punctuation and small words": habits @ habits.T,
        "typography: conventions": sum(_agreement(paragraphs, ways) for ways in CONVENTIONS),
        "length: sum": np.add.outer(size, size),
        "length: difference": abs(np.subtract.outer(size, size)),
    }  # fmt: skip


def correlations(products: np.ndarray) -> np.ndarray:
    """The cosines of vectors, from their inner products."""
    norms = np.sqrt(np.diag(products).clip(0) + 1e-9)
    return products / np.outer(norms, norms)


def term_counts(rows: Iterable[Iterable[str]]) -> tuple[sparse.csr_matrix, np.ndarray]:
    """How often each row holds each term, and the terms."""
    counter = CountVectorizer(analyzer=lambda row: list(row) or [""], dtype=float)
    return counter.fit_transform(rows), counter.get_feature_names_out()


def _cosines(rows: list[list[str]]) -> np.ndarray:
    counts = term_counts(rows)[0]
    rarity = np.log((len(rows) + 1) / counts.getnnz(axis=0))
    counts.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    vectors = normalize(counts)
    return (vectors @ vectors.T).toarray()


def _name_cues(paragraphs: Sequence[str], tokens: list[list[str]]) -> dict[str, np.ndarray]:
    text = "\n".join(paragraphs)
    names = {name.lower() for name in NAME.findall(text)} - set(TOKEN.findall(text))
    names = {name for name in names - ENGLISH_STOP_WORDS if not IN_EVERY_BOOK.fullmatch(name)}
    held = [names.intersection(row) for row in tokens]
    shared = np.array([[len(first & second) for second in held] for first in held], dtype=float)
    cast = connected_components(shared)[1]  # paragraphs that a chain of shared names joins
    apart = cast != cast[:, None]
    weight = np.log1p(30 * (np.bincount(cast)[cast] - 1) / max(len(cast), 30))
    # A random walk along shared names seldom crosses the one name that two casts have in common.
    links = shared * (1 - np.eye(len(shared)))
    walks = correlations(np.linalg.inv(np.diag(links.sum(axis=1) + 0.3) - links))
    return {
        "names: walk": walks,
        "names: long walk": np.sqrt(walks.clip(0)),
        "names: shared": np.log1p(shared),
        "names: two steps away": shared @ shared > 0,
        "names: one cast": ~apart,
        "names: two casts": apart * np.outer(weight, weight),
        "names: outside a cast": apart * np.add.outer(weight, weight),
    }


def _matches(texts: Sequence[str], patterns: list[str]) -> np.ndarray:
    return np.array([[len(re.findall(pattern, text)) for pattern in patterns] for text in texts])


def _excess(texts: Sequence[str], patterns: list[str]) -> np.ndarray:
    """From -1 to 1: how much more often a text has each pattern than its length predicts."""
    counts, sizes = _matches(texts, patterns), np.array([len(text.split()) for text in texts])
    expected = np.outer(sizes, (counts.sum(axis=0) + 0.5) / (sizes.sum() + 1))
    # Anscombe's root gives rare and common patterns the same variance.
    gaps = np.sqrt(counts + 3 / 8) - np.sqrt(expected + 3 / 8)
    return np.tanh(gaps - gaps.mean(axis=0))


def _agreement(texts: Sequence[str], ways: list[str]) -> np.ndarray:
    """Positive for the same way, negative for two ways, zero if all agree or one is silent."""
    shares = normalize(_matches(texts, ways), "l1")
    uses = shares.sum(axis=1, keepdims=True)
    shares -= uses * shares.sum(axis=0) / max(uses.sum(), 1)
    return shares @ shares.T
