"""Linear SVMs on n-grams: the usual one on characters, and one on four views of a message."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.text.chunks import pieces

HASH_BITS = 22
VIEW_WEIGHTS = {"words": 0.7, "characters": 1.0, "shapes": 0.7, "edges": 0.4}
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: the top bits of a product mix well


def character_ngrams(texts: Sequence[str], longest: int) -> sparse.csr_matrix:
    """Counts of all n-grams of up to `longest` characters, hashed into columns."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    rows = np.repeat(np.arange(len(texts), dtype=np.uint64), list(map(len, texts)))
    hashes, keys = np.ones(len(codes), np.uint64), []
    for n in range(min(longest, len(codes))):
        hashes = ((hashes ^ hashes >> 32)[: len(codes) - n] + codes[n:]) * _MIXER
        within = rows[n:] == rows[: len(hashes)]
        keys.append((rows[n:] << HASH_BITS | hashes >> 64 - HASH_BITS)[within])
    found, counts = np.unique(np.concatenate(keys), return_counts=True)
    cells = np.divmod(found.astype(np.int64), 2**HASH_BITS)
    return sparse.csr_matrix((counts.astype(float), cells), (len(texts), 2**HASH_BITS))


def shape(text: str) -> str:
    """A text without its words: only capitals, digits, punctuation and spacing are left.

    >>> shape("Tom,  call me at 5!!")
    'Aa,  a a a 0!!'
    """
    return re.sub(r"\d", "0", re.sub(r"[^\W\d_A]+", "a", re.sub("[A-ZÀ-ÞА-Я]", "A", text)))


class CharacterSVM(Method):
    """TF-IDF of character 1- to 4-grams. A long text gets the mean score of its pieces."""

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        texts, numbers = self._known(texts, authors)
        cut = pieces(texts)
        features = self._features(list(cut), numbers[cut.index])
        self.svm_ = LinearSVC(dual=True, tol=0.01, random_state=0).fit(features, numbers[cut.index])
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The margin of each author against the rest."""
        cut = pieces(worded(texts))
        margins = self.svm_.decision_function(self._features(list(cut)))
        return means(margins if margins.ndim > 1 else np.c_[-margins, margins], cut.index)

    def _features(self, texts: list[str], authors: np.ndarray | None = None) -> Any:
        counts = character_ngrams([re.sub(r"\s\s+", " ", text) for text in texts], 4)
        if authors is not None:
            self.columns_ = np.flatnonzero(counts.getnnz(axis=0))
            self.tfidf_ = TfidfTransformer(sublinear_tf=True).fit(counts[:, self.columns_])
        return self.tfidf_.transform(counts[:, self.columns_])


class StyleSVM(CharacterSVM):
    """Which words, characters, shapes and edges a message has, with its spacing kept.

    Each feature is weighted by its rarity and by how unevenly the authors use it.
    """

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The words and word pairs that add most to the numbered author's margin."""
        columns, weights = self.weights_["words"]
        names = self.words_.get_feature_names_out()[columns]
        slopes = self.svm_.coef_[:, : len(columns)] * weights
        slopes = slopes if len(slopes) > 1 else np.r_[-slopes, slopes]
        present = self.words_.transform(map(_framed, texts))[:, columns]
        return [
            strongest(map(_readable, names[row.indices]), slopes[author, row.indices])
            for row, author in zip(present, authors, strict=True)
        ]

    def _features(self, texts: list[str], authors: np.ndarray | None = None) -> Any:
        framed = list(map(_framed, texts))
        shapes = list(map(shape, framed))
        edges = [
            " ".join([t[:9], t[-9:], s[:9], s[-9:]]) for t, s in zip(framed, shapes, strict=True)
        ]
        if authors is not None:
            pattern = r"[\w']+|[^\w ]| {2,}"
            self.words_ = CountVectorizer(token_pattern=pattern, ngram_range=(1, 2))
        views = {
            "words": (self.words_.transform if authors is None else self.words_.fit_transform)(
                framed
            ),
            "characters": character_ngrams(framed, 4),
            "shapes": character_ngrams(shapes, 6),
            "edges": character_ngrams(edges, 9),
        }
        if authors is not None:
            self.weights_ = {name: _weights(counts, authors) for name, counts in views.items()}
        blocks = [
            normalize(views[name][:, columns].sign() @ sparse.diags(weights)) * VIEW_WEIGHTS[name]
            for name, (columns, weights) in self.weights_.items()
        ]
        return normalize(sparse.hstack(blocks, format="csr"))


def _framed(text: str) -> str:
    return f"\x02{text.strip()}\x03"  # ASCII's start and end of text


def _readable(feature: str) -> str:
    marks = {"\x02": "<start>", "\x03": "<end>", "\n": "<line>", "\t": "<tab>"}
    return re.sub(" {2,}", " <spaces> ", feature.translate(str.maketrans(marks))).strip()


def _weights(counts: Any, authors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns that two texts or more have, and their weights."""
    columns = np.flatnonzero(counts.getnnz(axis=0) > 1)
    present, sizes = counts[:, columns].sign(), np.bincount(authors)
    members = sparse.csr_matrix((sizes.mean() / sizes[authors], (authors, range(len(authors)))))
    shares = normalize((members @ present).toarray() + 0.1, "l1", axis=0)
    unevenness = (1 - entr(shares).sum(axis=0) / np.log(len(sizes))).clip(min=0)
    return columns, TfidfTransformer().fit(present).idf_ * np.sqrt(unevenness)
