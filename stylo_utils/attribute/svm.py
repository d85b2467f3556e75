"""Linear SVMs on n-grams: the usual one on characters, and one on four views of a message."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text._hashed import Units, characters, count_ngrams, hashes, numbered, spelt
from stylo_utils.text.chunks import pieces
from stylo_utils.text.matrices import idf, recurring, take_columns, unit_rows, weighed, with_values
from stylo_utils.text.spelling import marked
from stylo_utils.text.tokens import style_tokens

# The longest n-gram of each view, and its weight.
VIEWS = {"words": (2, 0.7), "characters": (4, 1.0), "shapes": (6, 0.7), "edges": (9, 0.4)}
BITS = 22  # of a hashed n-gram
MAX_WEIGHTS = 250_000_000  # authors times n-grams: 2 GB, of which the solver makes a copy
_MARKS = str.maketrans({"\x02": "<start>", "\x03": "<end>", "\n": "<line>", "\t": "<tab>"})


class CharacterSVM(Method, ClassifierMixin, BaseEstimator):
    """TF-IDF of character 1- to 4-grams. A long text gets the mean score of its pieces."""

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        texts, numbers = self._known(texts, authors)
        cut = pieces(texts)
        features = self._features(list(cut), numbers[cut.index])
        if len(self.classes_) * features.shape[1] > MAX_WEIGHTS:
            raise StyloError(
                f"{len(self.classes_):,} known authors are too many for the SVM; with this much "
                f"text it takes {MAX_WEIGHTS // features.shape[1]:,}"
            )
        self.svm_ = LinearSVC(dual=True, tol=0.1, random_state=0).fit(features, numbers[cut.index])
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The margin of each author against the rest."""
        cut = pieces(worded(texts))
        margins = self.svm_.decision_function(self._features(list(cut)))
        return means(margins if margins.ndim > 1 else np.c_[-margins, margins], cut.index)

    def _features(self, texts: list[str], authors: np.ndarray | None = None) -> sparse.csr_array:
        counts = count_ngrams(characters([re.sub(r"\s\s+", " ", text) for text in texts]), 4, BITS)
        if authors is not None:
            self.columns_ = np.unique(counts.indices)
            self.tfidf_ = TfidfTransformer(sublinear_tf=True)
            return self.tfidf_.fit_transform(take_columns(counts, self.columns_))
        return self.tfidf_.transform(take_columns(counts, self.columns_))


class StyleSVM(CharacterSVM):
    """Which words, characters, shapes and edges a message has, with its spacing kept.

    Each n-gram is weighted by its rarity and by how unevenly the authors use it.
    """

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The words and word pairs that add most to the numbered author's margin."""
        known, weights = self.weights_["words"]  # the first view, so its columns come first
        slopes, found = self.svm_.coef_[:, : len(known)] * weights, []
        slopes = slopes if len(slopes) > 1 else np.r_[-slopes, slopes]
        for text, author in zip(texts, authors, strict=True):
            words = style_tokens(marked(text.strip()).lower())
            names = [*words, *map(" ".join, pairwise(words))]
            grams = np.concatenate(list(hashes(spelt(*numbered([words])).codes, 2, BITS)))
            grams, places = np.unique(grams.astype(known.dtype), return_index=True)
            columns = known.searchsorted(grams).clip(max=len(known) - 1)
            pulls = slopes[author, columns] * (known[columns] == grams)
            found.append(list(map(_readable, strongest([names[i] for i in places], pulls))))
        return found

    def _features(self, texts: list[str], authors: np.ndarray | None = None) -> sparse.csr_array:
        if authors is not None:
            self.weights_: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        blocks = []
        for view, units in _views([marked(text.strip()) for text in texts]).items():
            longest, share = VIEWS[view]
            counts = count_ngrams(units, longest, BITS)
            if authors is None:
                columns, weights = self.weights_[view]
                present = take_columns(counts, columns)
            else:
                columns, holders = recurring(counts)
                present = take_columns(counts, columns)
                unevenness = _unevenness(present, authors)
                weights = (idf(holders, len(texts)) * np.sqrt(unevenness)).astype("f4")
                self.weights_[view] = columns, weights
            blocks.append(weighed(present, weights) * share)
        return unit_rows(sparse.hstack(blocks, "csr"))


def shape(text: str) -> str:
    """A text without its words: only capitals, digits, punctuation and spacing are left.

    >>> shape("Tom,  call me at 5!!")
    'Aa,  a a a 0!!'
    """
    return re.sub(r"\d", "0", re.sub(r"[^\W\d_A]+", "a", re.sub("[A-ZÀ-ÞА-Я]", "A", text)))


def _views(texts: list[str]) -> dict[str, Units]:
    shapes = list(map(shape, texts))
    edges = [f"{t[:9]} {t[-9:]} {s[:9]} {s[-9:]}" for t, s in zip(texts, shapes, strict=True)]
    words = spelt(*numbered([style_tokens(text.lower()) for text in texts]))
    return dict(zip(VIEWS, [words, *map(characters, (texts, shapes, edges))], strict=True))


def _readable(words: str) -> str:
    return re.sub(" {2,}", " <spaces> ", words.translate(_MARKS)).strip()


def _unevenness(X: sparse.csr_array, authors: np.ndarray) -> np.ndarray:
    """One less the entropy of a column's users: 0 if all authors have it alike, and up to 1."""
    sizes, prior = np.bincount(authors), 0.1
    members = sparse.csr_array((sizes.mean() / sizes[authors], (authors, range(len(authors)))))
    users = members @ with_values(X, np.ones_like(X.data))
    total = users.sum(axis=0) + prior * len(sizes)
    # An author who never uses a column has the prior alone, so the table can stay sparse.
    above_prior = with_values(users, entr(users.data + prior) - entr(prior)).sum(axis=0)
    entropy = (above_prior + len(sizes) * entr(prior)) / total + np.log(total)
    return (1 - entropy / np.log(len(sizes))).clip(min=0)
