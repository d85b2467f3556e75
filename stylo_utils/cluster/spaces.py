"""The PAN 2012 report's seven feature spaces for paragraphs (§3)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

import numpy as np
import pandas as pd
import snowballstemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize, scale

from stylo_utils.text import Tokens, basic_statistics, richness, words

#: The names of the seven feature spaces, in order.
SPACES = ("characters", "bigrams", "trigrams", "stop words", "suffixes", "richness", "statistics")


def seven_spaces(paragraphs: Sequence[str]) -> dict[str, np.ndarray]:
    """Describe each paragraph in the seven ways of the PAN 2012 report.

    The first five spaces are counts, scaled to unit length so that Euclidean distance ranks as
    cosine distance does. The last two are standardised measurements.

    Parameters
    ----------
    paragraphs : sequence of str
        The paragraphs of one document.

    Returns
    -------
    dict of str to ndarray
        For each of `SPACES`, a matrix with a row for each paragraph.

    Examples
    --------
    >>> seven_spaces(["the cat", "a cat"])["stop words"].tolist()  # "the" and "a"
    [[1.0, 0.0], [0.0, 1.0]]
    """
    tokens = [words(paragraph) for paragraph in paragraphs]
    terms = {
        "characters": [re.findall(r"\S", paragraph.lower()) for paragraph in paragraphs],
        "bigrams": [_ngrams_within_words(row, 2) for row in tokens],
        "trigrams": [_ngrams_within_words(row, 3) for row in tokens],
        "stop words": [[word for word in row if word in ENGLISH_STOP_WORDS] for row in tokens],
        "suffixes": [[suffix(word) for word in row if suffix(word)] for row in tokens],
    }
    spaces = {name: _unit_vectors(rows) for name, rows in terms.items()}
    statistics = basic_statistics(paragraphs)
    ratios = statistics.filter(regex="share|per |word ")
    spaces["richness"] = scale(pd.DataFrame(map(richness, tokens)).join(ratios).to_numpy())
    spaces["statistics"] = scale(statistics.to_numpy())
    return spaces


@lru_cache(maxsize=50_000)
def suffix(word: str) -> str:
    """The ending that Porter's stemmer removes or rewrites.

    >>> [suffix(word) for word in ("walking", "darkness", "the")]
    ['ing', 'ness', '']
    """
    stem = snowballstemmer.stemmer("porter").stemWord(word)
    return word.removeprefix(commonprefix([word, stem]))


def _ngrams_within_words(row: list[str], n: int) -> list[str]:
    return [word[start : start + n] for word in row for start in range(len(word) - n + 1)]


def _unit_vectors(rows: list[list[str]]) -> np.ndarray:
    if not any(rows):  # k-means needs a column, even in a space that holds nothing
        return np.zeros((len(rows), 1))
    return normalize(Tokens.from_lists(rows).counts.toarray())
