"""The report's seven feature spaces for paragraphs (§3)."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix

import numpy as np
import pandas as pd
import snowballstemmer
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize, scale

from stylo_utils.text import richness
from stylo_utils.text.statistics import basic_statistics
from stylo_utils.text.tokens import words

SPACES = ("characters", "bigrams", "trigrams", "stop words", "suffixes", "richness", "statistics")


def seven_spaces(paragraphs: Sequence[str]) -> dict[str, np.ndarray]:
    """A matrix for each space, with a row for each paragraph."""
    tokens = [words(paragraph) for paragraph in paragraphs]
    statistics = basic_statistics(paragraphs)
    stylometry = pd.DataFrame(map(richness, tokens)).join(
        statistics.filter(regex="share|per |word ")
    )
    matrices = [
        _directions(re.findall(r"\S", paragraph.lower()) for paragraph in paragraphs),
        _directions([w[i : i + 2] for w in row for i in range(len(w) - 1)] for row in tokens),
        _directions([w[i : i + 3] for w in row for i in range(len(w) - 2)] for row in tokens),
        _directions([w for w in row if w in ENGLISH_STOP_WORDS] for row in tokens),
        _directions(filter(None, map(suffix, row)) for row in tokens),
        scale(stylometry.to_numpy()),
        scale(statistics.to_numpy()),
    ]
    return dict(zip(SPACES, matrices, strict=True))


@lru_cache(maxsize=50_000)
def suffix(word: str) -> str:
    """The ending that Porter's stemmer removes or rewrites.

    >>> [suffix(word) for word in ("walking", "darkness", "the")]
    ['ing', 'ness', '']
    """
    return word.removeprefix(commonprefix([word, snowballstemmer.stemmer("porter").stemWord(word)]))


def _directions(rows: Iterable[Iterable[str]]) -> np.ndarray:
    """Counts scaled to unit length, where Euclidean distance ranks as cosine distance does."""
    counts = [{"": 0, **Counter(row)} for row in rows]  # an empty space still has a column
    return normalize(DictVectorizer(sparse=False).fit_transform(counts))
