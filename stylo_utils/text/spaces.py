"""The report's ten feature spaces."""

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
_WORD_LISTS = ("slang", "pronouns", "stop words")
SPACES = (*STATISTICS, *_WORD_LISTS, "pure unigrams", "bigrams", "intro and outro", "terms")
PRONOUNS = """i me my mine myself you your yours yourself yourselves he him his himself she her hers
herself it its itself we us our ours ourselves they them their theirs themselves who whom whose
anybody anyone everybody everyone nobody somebody someone thou thee thy thine ye"""
SLANG = """afaik aint asap awesome brb btw cool cuz damn dude dunno fyi gonna gotta guys haha hell
hey imho imo kinda lol nah nope np oh ok okay omg oops pls plz sorta stuff sucks tho thru thx u ur
wanna wow ya yall yeah yep yo yup :) :-) ;) ;-) :( :-("""
_SMILEY = re.compile(r"[:;]-?[()]")


class FeatureSpaces(TransformerMixin, BaseEstimator):
    """Texts in, one matrix a space out. Without spaCy's model two spaces are missing.

    Pure unigrams come as counts: their weights depend on the authors, so `PureUnigrams` must
    learn them inside each fold. Terms are weighted against `outside`, or else the fitted texts.
    """

    def __init__(self, outside: Sequence[str] | None = None, keep_parses: bool = False):
        self.outside, self.keep_parses = outside, keep_parses

    def fit(self, texts: Sequence[str], y: Any = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Sequence[str], y: Any = None) -> dict[str, Any]:
        fixed = {"slang": SLANG.split(), "pronouns": PRONOUNS.split()}
        fixed["stop words"] = sorted(ENGLISH_STOP_WORDS)
        self.counters_ = {k: CountVectorizer(analyzer=list, vocabulary=v) for k, v in fixed.items()}
        for name in ("pure unigrams", "bigrams", "intro and outro"):
            self.counters_[name] = CountVectorizer(analyzer=_with_bias, min_df=2)
        counts = {k: self.counters_[k].fit_transform(v) for k, v in _items(texts).items()}
        reference = counts["pure unigrams"]
        if self.outside is not None:
            reference = self.counters_["pure unigrams"].transform(map(words, self.outside))
        self.rarity_ = rarity(reference.getnnz(axis=0), reference.shape[0])
        self.names_: dict[str, Any] = {}
        return self._spaces(texts, counts)

    def transform(self, texts: Sequence[str]) -> dict[str, Any]:
        counts = {k: self.counters_[k].transform(v) for k, v in _items(texts).items()}
        return self._spaces(texts, counts)

    def _spaces(self, texts: Sequence[str], counts: dict[str, Any]) -> dict[str, Any]:
        tables = {STATISTICS[0]: basic_statistics(texts)} | parse_statistics(
            texts, self.keep_parses
        )
        spaces = {
            name: table.reindex(columns=self.names_.setdefault(name, table.columns), fill_value=0)
            for name, table in tables.items()
        }
        spaces = {name: table.to_numpy() for name, table in spaces.items()}
        spaces |= {name: matrix.sqrt() for name, matrix in counts.items()}
        spaces["stop words"] = counts["stop words"].sign()
        spaces["pure unigrams"] = counts["pure unigrams"]
        spaces["terms"] = _weighted(counts["pure unigrams"], self.rarity_)
        return spaces


class PureUnigrams(TransformerMixin, BaseEstimator):
    """Weights a word by how few of the authors use it."""

    def fit(self, counts: Any, authors: ArrayLike) -> Self:
        by_author = sparse.csr_matrix(pd.get_dummies(np.asarray(authors), dtype=float).T) @ counts
        self.weights_ = rarity(by_author.getnnz(axis=0), by_author.shape[0])
        return self

    def transform(self, counts: Any) -> Any:
        return _weighted(counts, self.weights_)


def rarity(using: np.ndarray, total: int) -> np.ndarray:
    """The weight of a word that `using` of `total` authors or documents use."""
    return np.log((total - using + 0.5) / (using + 0.5))


def intro_and_outro(text: str) -> list[str]:
    r"""The words of a first or last block of under three lines of under 50 characters.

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
