"""The report's maximum-entropy model with beam search, and a conditional random field."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn_crfsuite import CRF

from stylo_utils.chat.features import message_features
from stylo_utils.chat.labels import conversations, repair
from stylo_utils.errors import StyloError


def beam_search(scores: np.ndarray, echoes: np.ndarray, width: int) -> list[int]:
    """The likeliest labels that survive when only `width` beginnings are kept at each step.

    `scores[t, c]` is what message t itself says for class c, and `echoes[d, b, c]` is what the
    label b, d + 1 messages earlier, adds. The last b stands for "before the first message".
    """
    classes, lags = scores.shape[1], np.arange(len(echoes))
    recent, totals, steps = np.full((1, len(lags)), classes), np.zeros(1), []
    for score in scores:
        logits = score + echoes[lags, recent].sum(axis=1)
        extended = (logits + (totals - np.logaddexp.reduce(logits, axis=1))[:, None]).ravel()
        best = np.argsort(-extended, kind="stable")[:width]
        parents, labels = np.divmod(best, classes)
        recent, totals = np.column_stack([labels, recent[parents]])[:, : len(lags)], extended[best]
        steps.append((parents, labels))
    path, place = [], 0
    for parents, labels in reversed(steps):
        path.append(int(labels[place]))
        place = parents[place]
    return path[::-1]


class MaxentLabeller(ClassifierMixin, BaseEstimator):
    """Logistic regression on a message and the `history` labels before it, over a chat table.

    `C` is the inverse of the L2 penalty. The report names none, so the default is a weak one.
    """

    def __init__(
        self, history: int = 4, beam: int = 3, repairs: bool = True, C: float = 100
    ) -> None:
        self.history, self.beam, self.repairs, self.C = history, beam, repairs, C

    def fit(self, X: pd.DataFrame, y: Sequence[str]) -> Self:
        if self.history < 0 or self.beam < 1:
            raise StyloError("history must be 0 or more, and beam 1 or more")
        self.classes_ = np.unique(_checked(X, y)).astype(object)
        self.vectorizer_ = DictVectorizer()
        table = self.vectorizer_.fit_transform(self._with_history(X, y))
        self.model_ = LogisticRegression(C=self.C, solver="newton-cg").fit(table, y)
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Each message's class, with the model's own earlier answers as its history."""
        scores, before = self._logits(message_features(X)), [*self.classes_, "start"]
        past = [{f"{lag + 1} back": label} for lag in range(self.history) for label in before]
        logits = self._logits([{}, *past])
        echoes = (logits[1:] - logits[0]).reshape(self.history, len(before), len(self.classes_))
        labels = np.empty(len(X), dtype=object)
        for rows in conversations(X):
            found = self.classes_[beam_search(scores[rows], echoes, self.beam)].tolist()
            labels[rows] = repair(found) if self.repairs else found
        return labels

    def chances(self, X: pd.DataFrame, y: Sequence[str]) -> pd.DataFrame:
        """Each class's probability for each message, if those before it have the labels `y`."""
        table = self.vectorizer_.transform(self._with_history(X, y))
        return pd.DataFrame(self.model_.predict_proba(table), columns=self.classes_)

    def _with_history(self, chats: pd.DataFrame, labels: Sequence[str]) -> list[dict]:
        features: list[dict] = message_features(chats)
        grouped = pd.Series(list(labels)).groupby(chats.conversation.to_numpy())
        for lag in range(1, self.history + 1):
            for row, label in zip(features, grouped.shift(lag, fill_value="start"), strict=True):
                row[f"{lag} back"] = label
        return features

    def _logits(self, features: list[dict]) -> np.ndarray:
        logits = self.model_.decision_function(self.vectorizer_.transform(features))
        return logits if logits.ndim == 2 else np.outer(logits, [0, 1])


class CrfLabeller(ClassifierMixin, BaseEstimator):
    """A linear-chain conditional random field on the same features, with the same penalty."""

    def __init__(self, repairs: bool = True, C: float = 100) -> None:
        self.repairs, self.C = repairs, C

    def fit(self, X: pd.DataFrame, y: Sequence[str]) -> Self:
        labels, features, groups = _checked(X, y), message_features(X), conversations(X)
        self.classes_ = np.unique(labels)
        self.model_ = CRF(c2=0.5 / self.C, max_iterations=100, all_possible_transitions=True)
        sequences = [[features[row] for row in rows] for rows in groups]
        self.model_.fit(sequences, [labels[rows].tolist() for rows in groups])
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        features, labels = message_features(X), np.empty(len(X), dtype=object)
        for rows in conversations(X):
            found = self.model_.predict_single([features[row] for row in rows])
            labels[rows] = repair(found) if self.repairs else found
        return labels


def _checked(chats: pd.DataFrame, labels: Sequence[str]) -> np.ndarray:
    if len(labels) != len(chats):
        raise StyloError(f"{len(chats)} messages have {len(labels)} labels")
    if len(set(labels)) < 2:
        raise StyloError("training needs messages of two classes or more")
    return np.asarray(labels)
