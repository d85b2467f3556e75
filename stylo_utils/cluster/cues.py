"""Cues that two paragraphs of one document share an author: a square matrix for each cue.

Every cue is judged against the rest of the same document, so none needs an outside corpus.
A cue is called "family: name".
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylo_utils.text._hashed import characters, count_ngrams, numbered, spelt
from stylo_utils.text.matrices import unit_rows
from stylo_utils.text.tokens import prose_tokens, style_tokens

BITS = 26  # of a hashed n-gram
# Words of three letters or more that say nothing of a story's subject or cast.
GRAMMAR_WORDS = frozenset(
    """the this that these those there here then than thus now once twice never ever always often
    she her hers herself him his himself its itself they them their themselves you your yours
    yourself our ours ourselves mine myself who whom whose what which when where why how whoever
    whatever whether all any both each either neither every few many much more most less least
    none one two three four five some several such other others another same own first last next
    anyone anything everyone everything nobody nothing someone something and but nor not yet for
    because although though unless until while since also even still just only very too rather
    quite almost already again perhaps indeed however therefore meanwhile else well about above
    across after against along among around before behind below beside between beyond down during
    from into off out over through toward towards under upon with within without are was were been
    being has have had can cannot could may might must shall should will would""".split()  # noqa: SIM905
)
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
    tokens = list(map(prose_tokens, paragraphs))
    stems = [[t[:5] for t in row if t[3:] and t not in GRAMMAR_WORDS] for row in tokens]
    words = spelt(*numbered(tokens))
    wordings = {
        "letters": count_ngrams(characters(paragraphs), 4, BITS, shortest=4),
        "words": count_ngrams(words, 1, BITS),
        "stems": count_ngrams(spelt(*numbered(stems)), 1, BITS),
        "word pairs": count_ngrams(words, 2, BITS, shortest=2),
    }
    cues = {}
    for name, counts in wordings.items():
        cosines = _cosines(counts)
        cues[f"wording: {name}"] = cosines - np.average(cosines, weights=1 - np.eye(len(tokens)))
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


def _cosines(counts: sparse.csr_array) -> np.ndarray:
    _, columns, holders = np.unique(counts.indices, return_inverse=True, return_counts=True)
    values = (1 + np.log(counts.data)) * np.log((counts.shape[0] + 1) / holders)[columns]
    shape = counts.shape[0], len(holders)
    vectors = unit_rows(sparse.csr_array((values, columns, counts.indptr), shape))
    return (vectors @ vectors.T).toarray()


def _name_cues(paragraphs: Sequence[str], tokens: list[list[str]]) -> dict[str, np.ndarray]:
    text = "\n".join(paragraphs)
    names = {name.lower() for name in NAME.findall(text)} - set(style_tokens(text))
    names = {name for name in names - GRAMMAR_WORDS if not IN_EVERY_BOOK.fullmatch(name)}
    held = np.array(
        [[name in row or f"{name}'s" in row for name in names] for row in map(set, tokens)], float
    )
    shared = held @ held.T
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
    return np.array([list(map(len, map(re.compile(p).findall, texts))) for p in patterns]).T


def _excess(texts: Sequence[str], patterns: list[str]) -> np.ndarray:
    """From -1 to 1: how much more often a text has each pattern than its length predicts."""
    counts, sizes = _matches(texts, patterns), np.array([len(text.split()) for text in texts])
    expected = np.outer(sizes, (counts.sum(axis=0) + 0.5) / (sizes.sum() + 1))
    # Anscombe's root gives rare and common patterns the same variance.
    gaps = np.sqrt(counts + 3 / 8) - np.sqrt(expected + 3 / 8)
    return np.tanh(gaps - gaps.mean(axis=0))


def _agreement(texts: Sequence[str], ways: list[str]) -> np.ndarray:
    """Positive for the same way, negative for two ways, zero if all agree or one is silent."""
    counts = _matches(texts, ways)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    uses = shares.sum(axis=1, keepdims=True)
    shares -= uses * shares.sum(axis=0) / max(uses.sum(), 1)
    return shares @ shares.T
