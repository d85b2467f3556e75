"""Linear SVMs on n-grams: the usual one on characters, and one on three views of a message."""

import re
from collections.abc import Iterable
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text.chunks import pieces
from stylo_utils.text.matrices import take_columns, unit_rows, with_values
from stylo_utils.text.ngrams import characters, count_ngrams
from stylo_utils.text.views import StyleViews

WEIGHTS = {"words": 0.7, "characters": 1.0, "shapes": 0.7}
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
        counts = count_ngrams(characters([re.sub(r"\s\s+", " ", text) for text in texts]), 4, 22)
        if authors is not None:
            self.columns_ = np.unique(counts.indices)
            self.tfidf_ = TfidfTransformer(sublinear_tf=True)
            return self.tfidf_.fit_transform(take_columns(counts, self.columns_))
        return self.tfidf_.transform(take_columns(counts, self.columns_))


class StyleSVM(CharacterSVM):
    """The verifier's three views, with each n-gram weighted by how unevenly the authors use it."""

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The words and word pairs that add most to the numbered author's margin."""
        slopes, found = self.svm_.coef_, []
        slopes = slopes if len(slopes) > 1 else np.r_[-slopes, slopes]
        for text, author in zip(texts, authors, strict=True):
            names, columns = self.views_.word_grams(text.strip())  # words are the first view
            values = self.views_.idf_["words"][columns] * self.weights_[columns]
            found.append(list(map(_readable, strongest(names, slopes[author, columns] * values))))
        return found

    def _features(self, texts: list[str], authors: np.ndarray | None = None) -> sparse.csr_array:
        texts = [text.strip() for text in texts]
        if authors is not None:
            self.views_ = StyleViews(WEIGHTS, str.lower)
            X = self.views_.fit_transform(texts)
            self.weights_ = np.sqrt(_unevenness(X, authors))
        else:
            X = self.views_.transform(texts)
        return unit_rows(with_values(X, X.data * self.weights_[X.indices]))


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
