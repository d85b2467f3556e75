"""Our filter: one linear SVM for mail as it comes, and a second that expects padding."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix, issparse, vstack
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.spam.terms import Messages, labels, tally, tokenise

SLOTS = 2**21  # for words, and as many again for pairs
INNOCENT_WEIGHT = 0.4  # the guard trusts a hammy word less, because anyone can add one


def words_and_pairs(X: Messages | csr_matrix) -> csr_matrix:
    """Which words, and which pairs of neighbouring words, each message has; hashed."""
    if issparse(X):
        return X
    terms = tokenise(X)
    words = terms.hashes[terms.ids]
    before = np.roll(words, 1)
    before[terms.starts[:-1][terms.lengths > 0]] = 0  # a first word pairs with nothing
    columns = np.c_[words % SLOTS, SLOTS + (3 * before + words) % SLOTS].astype(np.int32)
    return tally(columns.ravel(), 2 * terms.starts, 2 * SLOTS).sign()


class GuardedFilter(ClassifierMixin, BaseEstimator):
    """Spam is what either SVM calls spam, though the guard must be surer, by `handicap`.

    Both weigh a feature by its naive Bayes log-ratio. The guard learns from spam that is padded
    with the training ham. `handicap=None` leaves it out. `X` is text, or `words_and_pairs` of it.
    """

    def __init__(self, pairs: bool = True, handicap: float | None = 0.5, C: float = 3.0) -> None:
        self.pairs = pairs
        self.handicap = handicap
        self.C = C

    def fit(self, X: Messages | csr_matrix, y: ArrayLike) -> Self:
        X = words_and_pairs(X)
        spam = labels(y, X.shape[0], fewest=2)
        self.classes_ = np.array([False, True])
        self.columns_ = np.flatnonzero(X.getnnz(axis=0)[: SLOTS * (1 + self.pairs)] > 1)
        if not len(self.columns_):
            raise StyloError("no word occurs in two of the examples, so there is nothing to learn")
        X = X[:, self.columns_]
        in_spam, in_ham = spam @ X + 1, ~spam @ X + 1
        ratio = np.log(in_spam / in_spam.sum()) - np.log(in_ham / in_ham.sum())
        # With an intercept, mail unlike any example would go to whichever class is more varied.
        self.experts_ = [self._expert(X, spam, abs(ratio), intercept=False)]
        if self.handicap is not None:
            wary = np.sqrt(abs(ratio)) * np.where(ratio > 0, 1, INNOCENT_WEIGHT)
            padded = vstack([X[~spam], self._padded(X[spam], X[~spam])])
            self.experts_.append(self._expert(padded, np.sort(spam), wary, intercept=True))
        return self

    def expert_scores(self, X: Messages | csr_matrix) -> np.ndarray:
        """A column for the plain SVM, and one for the guard before its handicap."""
        check_is_fitted(self)
        X = words_and_pairs(X)[:, self.columns_]
        scores = [svm.decision_function(_weighed(X, scale)) for scale, svm in self.experts_]
        return np.column_stack(scores) * (X.getnnz(axis=1) > 0)[:, None]

    def decision_function(self, X: Messages | csr_matrix) -> np.ndarray:
        """Above 0 is spam. A message with no known word scores 0."""
        scores = self.expert_scores(X)
        scores[:, 1:] -= self.handicap or 0
        return scores.max(axis=1)

    def predict(self, X: Messages | csr_matrix) -> np.ndarray:
        return self.decision_function(X) > 0

    def _expert(self, X: csr_matrix, spam: np.ndarray, scale: np.ndarray, intercept: bool) -> tuple:
        svm = LinearSVC(C=self.C, fit_intercept=intercept, dual=True, tol=0.05, random_state=0)
        return scale, svm.fit(_weighed(X, scale), spam)

    def _padded(self, spam: csr_matrix, ham: csr_matrix) -> csr_matrix:
        """Every other spam gets a whole ham message, and the rest get 20 to 200 loose ham words."""
        rng = np.random.default_rng(0)
        whole, loose = spam[::2], spam[1::2]
        words = ham.indices[self.columns_[ham.indices] < SLOTS]
        starts = np.r_[0, rng.integers(20, 200, loose.shape[0]).cumsum()] * (len(words) > 0)
        loose += tally(rng.choice(words, starts[-1]), starts, ham.shape[1])
        return vstack([whole + ham[rng.integers(ham.shape[0], size=whole.shape[0])], loose]).sign()


def _weighed(X: csr_matrix, scale: np.ndarray) -> csr_matrix:
    return normalize(csr_matrix((scale[X.indices], X.indices, X.indptr), X.shape), copy=False)
