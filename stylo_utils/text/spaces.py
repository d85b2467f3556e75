"""The ten feature spaces of Kern and colleagues' report for PAN 2012."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.preprocessing import normalize

from stylo_utils.text.parsing import parse_statistics
from stylo_utils.text.statistics import basic_statistics
from stylo_utils.text.tokens import words

STATISTICS = ("basic statistics", "token statistics", "grammar statistics")
PRONOUNS = """i me my mine myself you your yours yourself yourselves he him his himself she her hers
herself it its itself we us our ours ourselves they them their theirs themselves who whom whose
anybody anyone everybody everyone nobody somebody someone thou thee thy thine ye"""
SLANG = """afaik aint asap awesome brb btw cool cuz damn dude dunno fyi gonna gotta guys haha hell
hey imho imo kinda lol nah nope np oh ok okay omg oops pls plz sorta stuff sucks tho thru thx u ur
wanna wow ya yall yeah yep yo yup :) :-) ;) ;-) :( :-("""
_WORD_LISTS = {
    "slang": SLANG.split(),
    "pronouns": PRONOUNS.split(),
    "stop words": sorted(ENGLISH_STOP_WORDS),
}
SPACES = (*STATISTICS, *_WORD_LISTS, "pure unigrams", "bigrams", "intro and outro", "terms")
_SMILEY = re.compile(r"[:;]-?[()]")


class FeatureSpaces(TransformerMixin, BaseEstimator):
    """Turns texts into a dictionary with one matrix for each of the ten feature spaces.

    Without spaCy's model, the token and the grammar statistics are missing. Pure unigrams come as
    counts: their weights depend on the authors, so `PureUnigrams` must learn them inside each fold.

    Parameters
    ----------
    outside : sequence of str, optional
        The corpus in which a term's rarity is measured. By default it is the fitted texts.
    keep_parses : bool, default False
        Cache the parser's statistics on disk. It is for public corpora, never for a user's texts.

    Examples
    --------
    >>> spaces = FeatureSpaces().fit_transform(["Call me, lol", "Call me"])  # doctest: +SKIP
    >>> spaces["slang"].getnnz(axis=1).tolist()  # doctest: +SKIP
    [1, 0]

    References
    ----------
    Kern, Klampfl and Zechner (2012). Vote/veto classification, ensemble clustering and sequence
    classification for author identification.
    """

    def __init__(self, outside: Sequence[str] | None = None, keep_parses: bool = False):
        self.outside = outside
        self.keep_parses = keep_parses

    def fit(self, texts: Sequence[str], y: Any = None) -> Self:
        """Learn each space's features."""
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Sequence[str], y: Any = None) -> dict[str, Any]:
        """Learn each space's features, and return the texts' matrices."""
        self.counters_ = {
            name: CountVectorizer(analyzer=list, vocabulary=listed)
            for name, listed in _WORD_LISTS.items()
        }
        for name in ("pure unigrams", "bigrams", "intro and outro"):
            self.counters_[name] = CountVectorizer(analyzer=_with_bias, min_df=2)
        counts = {
            name: self.counters_[name].fit_transform(items) for name, items in _items(texts).items()
        }
        reference = counts["pure unigrams"]
        if self.outside is not None:
            reference = self.counters_["pure unigrams"].transform(map(words, self.outside))
        self.rarity_ = rarity(reference.getnnz(axis=0), reference.shape[0])
        tables = self._statistics(texts)
        self.columns_ = {name: table.columns for name, table in tables.items()}
        return self._spaces(tables, counts)

    def transform(self, texts: Sequence[str]) -> dict[str, Any]:
        """Each space's matrix, by name: texts by features."""
        counts = {
            name: self.counters_[name].transform(items) for name, items in _items(texts).items()
        }
        return self._spaces(self._statistics(texts), counts)

    def _statistics(self, texts: Sequence[str]) -> dict[str, pd.DataFrame]:
        parsed = parse_statistics(texts, self.keep_parses)
        return {"basic statistics": basic_statistics(texts), **parsed}

    def _spaces(self, tables: dict[str, pd.DataFrame], counts: dict[str, Any]) -> dict[str, Any]:
        spaces = {  # other texts have other tags and relations
            name: tables[name].reindex(columns=columns, fill_value=0).to_numpy()
            for name, columns in self.columns_.items()
        }
        spaces |= {name: matrix.sqrt() for name, matrix in counts.items()}
        spaces["stop words"] = counts["stop words"].sign()
        spaces["pure unigrams"] = counts["pure unigrams"]
        spaces["terms"] = _weighted(counts["pure unigrams"], self.rarity_)
        return spaces


class PureUnigrams(TransformerMixin, BaseEstimator):
    """Weights a word by how few of the authors use it: sqrt(count / length) times its `rarity`.

    Examples
    --------
    >>> from scipy import sparse
    >>> counts = sparse.csr_matrix([[1, 0], [0, 2], [0, 7]])  # only Ann uses the first word
    >>> PureUnigrams().fit(counts, ["Ann", "Bo", "Cy"]).weights_.round(2).tolist()
    [0.51, -0.51]

    References
    ----------
    Kern, Klampfl and Zechner (2012). Vote/veto classification, ensemble clustering and sequence
    classification for author identification.
    """

    def fit(self, counts: Any, authors: ArrayLike) -> Self:
        """Learn how many authors use each word."""
        by_author = sparse.csr_matrix(pd.get_dummies(np.asarray(authors), dtype=float).T) @ counts
        self.weights_ = rarity(by_author.getnnz(axis=0), by_author.shape[0])
        return self

    def transform(self, counts: Any) -> Any:
        """The weighted counts."""
        return _weighted(counts, self.weights_)


def rarity(using: np.ndarray, total: int) -> np.ndarray:
    """The probabilistic inverse document frequency of each word, as in BM25.

    Parameters
    ----------
    using : ndarray
        How many authors, or documents, use each word.
    total : int
        How many there are.

    Examples
    --------
    >>> rarity(np.array([1, 5, 9]), 10).round(2).tolist()
    [1.85, 0.0, -1.85]

    References
    ----------
    Robertson and Spärck Jones (1976). Relevance weighting of search terms.
    """
    return np.log((total - using + 0.5) / (using + 0.5))


def intro_and_outro(text: str) -> list[str]:
    r"""The words of a first or last block of under three lines of under 50 characters.

    Parameters
    ----------
    text : str
        Blank lines part its blocks. A text of one block has no intro or outro.

    Examples
    --------
    >>> intro_and_outro("Hi Tom,\n\nIt is signed.\n\nLynn")
    ['intro hi', 'intro tom', 'outro lynn']
    """
    blocks = [block.splitlines() for block in re.split(r"\n\s*\n", text.strip())]
    return [
        f"{end} {word}"
        for end, lines in (("intro", blocks[0]), ("outro", blocks[-1]))
        if len(blocks) > 1 and len(lines) < 3 and max(map(len, lines)) < 50
        for word in words(" ".join(lines))
    ]


def _items(texts: Sequence[str]) -> dict[str, Iterable[Iterable[str]]]:
    """What each counted space counts in each text."""
    split = list(map(words, texts))
    return {
        "slang": (w + _SMILEY.findall(text) for w, text in zip(split, texts, strict=True)),
        **dict.fromkeys(["pronouns", "stop words", "pure unigrams"], split),
        "bigrams": (map(" ".join, pairwise(w)) for w in split),
        "intro and outro": map(intro_and_outro, texts),
    }


def _with_bias(items: Iterable[str]) -> list[str]:
    return [*items, ""]  # one item that every text has, so that no vocabulary is empty


def _weighted(counts: Any, weights: np.ndarray) -> Any:
    """sqrt(tf) * weight / sqrt(length)."""
    return normalize(counts.astype(float), "l1").sqrt() @ sparse.diags(weights)
