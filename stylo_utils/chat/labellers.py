"""The PAN 2012 report's maximum-entropy model with beam search, and a conditional random field."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.utils.validation import check_is_fitted

from stylo_utils.chat.decoding import search_together
from stylo_utils.chat.features import feature_matrix, message_features, previous_rows
from stylo_utils.chat.labels import conversations, repair
from stylo_utils.errors import StyloError


class MaxentLabeller(ClassifierMixin, BaseEstimator):
    """Labels each message by logistic regression on its features and on the labels before it.

    This is a maximum-entropy Markov model. `X` is a chat table, as `message_features` takes it,
    and `y` has the name of a class for each row.

    Parameters
    ----------
    history : int, default 4
        The number of earlier labels that are features. At 0 each message is labelled alone.
    beam : int, default 3
        The width of `beam_search`.
    repairs : bool, default True
        Pass each conversation's labels through `repair`.
    C : float, default 100
        The inverse strength of the L2 penalty on a typical feature. The penalty grows with the
        square root of the number of messages that have the feature.

    Attributes
    ----------
    coef_ : DataFrame
        What each feature (a row) adds to the score of each class (a column).
    transitions_ : ndarray
        What each earlier label adds, as `beam_search` takes it.

    Examples
    --------
    >>> chats = pd.DataFrame({"conversation": 1, "author": list("abab"), "text": ["hi", "buy"] * 2})
    >>> MaxentLabeller().fit(chats, ["normal", "suspect"] * 2).predict(chats[:2]).tolist()
    ['normal', 'suspect']

    References
    ----------
    Ratnaparkhi (1996). A maximum entropy model for part-of-speech tagging.

    Kern, Klampfl and Zechner (2012). Vote/veto classification, ensemble clustering and sequence
    classification for author identification.
    """

    def __init__(
        self, history: int = 4, beam: int = 3, repairs: bool = True, C: float = 100
    ) -> None:
        self.history = history
        self.beam = beam
        self.repairs = repairs
        self.C = C

    def fit(self, X: pd.DataFrame, y: Sequence[str]) -> Self:
        """Learn from the true labels, which also serve as each message's history."""
        if self.history < 0 or self.beam < 1:
            raise StyloError("history must be 0 or more, and beam 1 or more")
        self.classes_, labels = _encode_labels(X, y, self.C)
        features, names = feature_matrix(X)
        common = features.sum(axis=0) > 1  # a feature that is seen once only fits noise
        features, names = features[:, common], names[common]
        table = sparse.hstack([features, self._history_matrix(X, labels)], format="csr")

        weights, self.intercept_ = _fit_softmax(table, labels, self.C)
        self.coef_ = pd.DataFrame(weights[: len(names)], names, self.classes_)
        n_classes = len(self.classes_)
        self.transitions_ = weights[len(names) :].reshape(self.history, n_classes + 1, n_classes)
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Each message's class, with the model's own earlier answers as its history."""
        scores, groups = self._message_scores(X), conversations(X)
        labels = self.classes_[search_together(scores, self.transitions_, self.beam, groups)]
        if self.repairs:
            for rows in groups:
                labels[rows] = repair(labels[rows])
        return labels

    def conditional_proba(self, X: pd.DataFrame, y: Sequence[str]) -> pd.DataFrame:
        """Each class's probability for each message, if those before it have the labels `y`."""
        scores = self._message_scores(X)
        labels = pd.Index(self.classes_).get_indexer(y)
        if len(labels) != len(X) or (labels < 0).any():
            raise StyloError(f"each message needs one of the labels: {', '.join(self.classes_)}")
        scores += self._history_matrix(X, labels) @ self.transitions_.reshape(-1, scores.shape[1])
        return pd.DataFrame(softmax(scores, axis=1), columns=self.classes_)

    def _message_scores(self, chats: pd.DataFrame) -> np.ndarray:
        check_is_fitted(self)
        features, names = feature_matrix(chats)
        return features @ self.coef_.reindex(names, fill_value=0).to_numpy() + self.intercept_

    def _history_matrix(self, chats: pd.DataFrame, labels: np.ndarray) -> sparse.csr_array:
        """One-hot columns for the label 1, 2, ... messages back. A last class means "none"."""
        previous, none = previous_rows(chats), len(self.classes_)
        one_hot = np.zeros((len(labels), self.history, none + 1), dtype=bool)
        for lag in range(self.history):
            labels = np.where(previous >= 0, labels[previous], none)
            one_hot[np.arange(len(labels)), lag, labels] = True
        return sparse.csr_array(one_hot.reshape(len(labels), -1))


class CrfLabeller(ClassifierMixin, BaseEstimator):
    """A linear-chain conditional random field on `message_features`, trained by CRFsuite.

    `X` and `y` are as for `MaxentLabeller`.

    Parameters
    ----------
    repairs : bool, default True
        Pass each conversation's labels through `repair`.
    C : float, default 100
        The inverse strength of the L2 penalty.

    Examples
    --------
    >>> chats = pd.DataFrame({"conversation": 1, "author": list("abab"), "text": ["hi", "buy"] * 2})
    >>> model = CrfLabeller().fit(chats, ["normal", "suspect"] * 2)  # doctest: +SKIP
    >>> model.predict(chats[:2]).tolist()  # doctest: +SKIP
    ['normal', 'suspect']

    References
    ----------
    Lafferty, McCallum and Pereira (2001). Conditional random fields: probabilistic models for
    segmenting and labeling sequence data.
    """

    def __init__(self, repairs: bool = True, C: float = 100) -> None:
        self.repairs = repairs
        self.C = C

    def fit(self, X: pd.DataFrame, y: Sequence[str]) -> Self:
        """Learn from whole conversations and their true labels."""
        try:
            from sklearn_crfsuite import CRF
        except ImportError as error:
            raise StyloError(
                "CrfLabeller needs sklearn-crfsuite, which has no wheel for Intel Macs on "
                "Python 3.13; use Python 3.12"
            ) from error
        self.classes_, labels = _encode_labels(X, y, self.C)
        features, groups = message_features(X), conversations(X)
        self.model_ = CRF(c2=0.5 / self.C, max_iterations=100, all_possible_transitions=True)
        sequences = [[features[row] for row in rows] for rows in groups]
        self.model_.fit(sequences, [self.classes_[labels[rows]].tolist() for rows in groups])
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Each message's class, in the likeliest labelling of its whole conversation."""
        check_is_fitted(self)
        features, labels = message_features(X), np.empty(len(X), dtype=object)
        for rows in conversations(X):
            found = self.model_.predict_single([features[row] for row in rows])
            labels[rows] = repair(found) if self.repairs else found
        return labels


def _fit_softmax(X: sparse.csr_array, y: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression's weights (features by classes) and intercepts, for a matrix of ones."""
    # Some features are thousands of times as common as others, which makes the problem
    # ill-conditioned. Dividing each column by the root of its length (Pareto scaling) halves the
    # solver's time. A column of typical length stays as it is. The intercept is the commonest
    # feature of all, so it gets a column and is scaled too.
    X = sparse.hstack([X, np.ones((len(y), 1))], format="csr")
    log_counts = np.log(X.sum(axis=0).clip(min=1))
    scale = np.exp((log_counts.mean() - log_counts) / 4)
    X = (X * scale).tocsr()
    # Under a weak penalty, Newton's steps from zero overshoot. So a rough fit under a strong one
    # is the start of the real fit. C weights the loss, as scikit-learn 1.10 renames its parameter.
    model = LogisticRegression(solver="newton-cg", fit_intercept=False, warm_start=True)
    model.set_params(tol=1e-3).fit(X, y, sample_weight=np.full(len(y), C / 100))
    model.set_params(tol=1e-4).fit(X, y, sample_weight=np.full(len(y), C))
    weights = (model.coef_ * scale).T
    if len(model.classes_) == 2:  # scikit-learn then scores the second class alone
        weights = np.hstack([np.zeros_like(weights), weights])
    return weights[:-1], weights[-1]


def _encode_labels(
    chats: pd.DataFrame, labels: Sequence[str], C: float
) -> tuple[np.ndarray, np.ndarray]:
    """The classes and each label's place among them, if a model can be trained on them."""
    if not C > 0:
        raise StyloError(f"C must be above 0, not {C}")
    if len(labels) != len(chats):
        raise StyloError(f"{len(chats)} messages have {len(labels)} labels")
    codes, classes = pd.factorize(np.asarray(labels, object), sort=True, use_na_sentinel=False)
    if not all(isinstance(label, str) for label in classes):
        raise StyloError("each label must be the name of a class, such as 'normal'")
    if len(classes) < 2:
        raise StyloError("training needs messages of two classes or more")
    return classes, codes
