"""Our filter: one linear SVM for mail as it comes, and a second that expects padding."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, hstack, issparse, vstack
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import LinearSVC
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.spam.terms import Messages, labels, tally, tokenise
from stylo_utils.text._hashed import Units, count_ngrams
from stylo_utils.text.matrices import recurring, take_columns, weighed, with_values

BITS = 21
SLOTS = 2**BITS  # for words, and as many again for pairs
INNOCENT_WEIGHT = 0.4  # the guard trusts a hammy word less, because anyone can add one


def words_and_pairs(X: Messages | csr_array) -> csr_array:
    """Which words, and which pairs of neighbouring words, each message has; hashed."""
    if issparse(X):
        return X
    terms = tokenise(X)
    words = Units(terms.hashes.astype(np.uint32)[terms.ids], terms.starts)
    # A first word pairs with a mark for the start.
    marked = Units(
        np.insert(words.codes, words.starts[:-1], 0), words.starts + np.arange(len(terms) + 1)
    )
    counts = hstack(
        [count_ngrams(words, 1, BITS), count_ngrams(marked, 2, BITS, shortest=2)], "csr"
    )
    return with_values(counts, np.ones_like(counts.data))


class GuardedFilter(ClassifierMixin, BaseEstimator):
    """Spam is what either SVM calls spam, though the guard must be surer, by `handicap`.

    Both weigh a feature by its naive Bayes log-ratio. The guard learns from spam that is padded
    with the training ham. `handicap=None` leaves it out. `X` is text, or `words_and_pairs` of it.
    """

    def __init__(self, pairs: bool = True, handicap: float | None = 0.5, C: float = 3.0) -> None:
        self.pairs = pairs
        self.handicap = handicap
        self.C = C

    def fit(self, X: Messages | csr_array, y: ArrayLike) -> Self:
        X = words_and_pairs(X)
        spam = labels(y, X.shape[0], fewest=2)
        self.classes_ = np.array([False, True])
        columns = recurring(X)[0]
        self.columns_ = columns if self.pairs else columns[columns < SLOTS]
        if not len(self.columns_):
            raise StyloError("no word occurs in two of the examples, so there is nothing to learn")
        good, bad = (take_columns(X[side], self.columns_) for side in (~spam, spam))
        in_ham, in_spam = (
            np.bincount(side.indices, None, good.shape[1]) + 1 for side in (good, bad)
        )
        ratio = np.log(in_spam / in_spam.sum()) - np.log(in_ham / in_ham.sum())
        # With an intercept, mail unlike any example would go to whichever class is more varied.
        self.experts_ = [self._expert(good, bad, abs(ratio), intercept=False)]
        if self.handicap is not None:
            wary = np.sqrt(abs(ratio)) * np.where(ratio > 0, 1, INNOCENT_WEIGHT)
            self.experts_.append(self._expert(good, self._padded(bad, good), wary, intercept=True))
        return self

    def expert_scores(self, X: Messages | csr_array) -> np.ndarray:
        """A column for the plain SVM, and one for the guard before its handicap."""
        check_is_fitted(self)
        X = take_columns(words_and_pairs(X), self.columns_)
        scores = [svm.decision_function(weighed(X, scale)) for scale, svm in self.experts_]
        return np.column_stack(scores) * (np.diff(X.indptr) > 0)[:, None]

    def decision_function(self, X: Messages | csr_array) -> np.ndarray:
        """Above 0 is spam. A message with no known word scores 0."""
        scores = self.expert_scores(X)
        scores[:, 1:] -= self.handicap or 0
        return scores.max(axis=1)

    def predict(self, X: Messages | csr_array) -> np.ndarray:
        return self.decision_function(X) > 0

    def _expert(self, ham: csr_array, spam: csr_array, scale: np.ndarray, intercept: bool) -> tuple:
        svm = LinearSVC(C=self.C, fit_intercept=intercept, dual=True, tol=0.05, random_state=0)
        y = np.repeat([False, True], [ham.shape[0], spam.shape[0]])
        return scale, svm.fit(weighed(vstack([ham, spam]), scale), y)

    def _padded(self, spam: csr_array, ham: csr_array) -> csr_array:
        """Every other spam gets a whole ham message, and the rest get 20 to 200 loose ham words."""
        rng = np.random.default_rng(0)
        whole, loose = spam[::2], spam[1::2]
        words = ham.indices[self.columns_[ham.indices] < SLOTS]
        starts = np.r_[0, rng.integers(20, 200, loose.shape[0]).cumsum()] * (len(words) > 0)
        scattered = tally(rng.choice(words, starts[-1]), starts, ham.shape[1])
        passages = ham[rng.integers(ham.shape[0], size=whole.shape[0])]
        return vstack([whole + passages, loose + scattered])
