"""The report's maximum-entropy model with beam search, and a conditional random field."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.utils.validation import check_is_fitted
from sklearn_crfsuite import CRF

from stylo_utils.chat.features import message_features
from stylo_utils.chat.labels import conversations, repair
from stylo_utils.errors import StyloError


def beam_search(scores: np.ndarray, echoes: np.ndarray, width: int) -> list[int]:
    """The likeliest labels that survive when only `width` beginnings are kept at each step.

    `scores[t, c]` is what message t itself says for class c, and `echoes[d, b, c]` is what the
    label b, d + 1 messages earlier, adds. The last b stands for "before the first message".
    """
    return _search(scores, echoes, width, [np.arange(len(scores))]).tolist()


def _search(
    scores: np.ndarray, echoes: np.ndarray, width: int, groups: list[np.ndarray]
) -> np.ndarray:
    """`beam_search` in all the conversations at once, each given as its rows of `scores`."""
    groups = sorted(groups, key=len, reverse=True)  # so those still going are always the first
    lengths, order = np.array(list(map(len, groups))), np.concatenate(groups)
    starts, classes, lags = lengths.cumsum() - lengths, scores.shape[1], np.arange(len(echoes))
    recent, totals = np.full((len(groups), 1, len(lags)), classes), np.zeros((len(groups), 1))
    steps = []
    for t, going in enumerate(np.searchsorted(-lengths, -np.arange(lengths[0]))):
        rows, each = order[starts[:going] + t], np.arange(going)[:, None]
        logits = scores[rows, None] + echoes[lags, recent[:going]].sum(axis=2)
        logits += (totals[:going] - np.logaddexp.reduce(logits, axis=2))[..., None]
        extended = logits.reshape(going, -1)
        best = np.argsort(-extended, kind="stable")[:, :width]
        parents, labels = np.divmod(best, classes)
        recent = np.concatenate([labels[..., None], recent[each, parents]], axis=2)[..., :-1]
        totals = extended[each, best]
        steps.append((rows, best))
    path, places = np.empty(len(scores), int), np.zeros(len(groups), int)
    for rows, best in reversed(steps):
        going = len(rows)
        places[:going], path[rows] = np.divmod(best[np.arange(going), places[:going]], classes)
    return path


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
        self.classes_ = _classes(X, y, self.C)
        self.vectorizer_ = CountVectorizer(analyzer=list, dtype=float)
        table = self.vectorizer_.fit_transform(self._with_history(X, y))
        table.sort_indices()  # so that the solver's sums do not depend on the order of the words
        # C is the weight of the loss against the penalty. scikit-learn 1.10 renames the parameter.
        self.model_ = LogisticRegression(solver="newton-cg").fit(table, y, np.full(len(y), self.C))
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Each message's class, with the model's own earlier answers as its history."""
        check_is_fitted(self)
        scores, before = self._logits(message_features(X)), [*self.classes_, "start"]
        past = [[f"{lag + 1} back={label}"] for lag in range(self.history) for label in before]
        logits = self._logits([[], *past])
        echoes = (logits[1:] - logits[0]).reshape(self.history, len(before), len(self.classes_))
        groups = conversations(X)
        labels = self.classes_[_search(scores, echoes, self.beam, groups)]
        for rows in groups if self.repairs else []:
            labels[rows] = repair(labels[rows])
        return labels

    def chances(self, X: pd.DataFrame, y: Sequence[str]) -> pd.DataFrame:
        """Each class's probability for each message, if those before it have the labels `y`."""
        check_is_fitted(self)
        table = self.vectorizer_.transform(self._with_history(X, y))
        return pd.DataFrame(self.model_.predict_proba(table), columns=self.classes_)

    def _with_history(self, chats: pd.DataFrame, labels: Sequence[str]) -> list[list[str]]:
        features, known = message_features(chats), np.asarray(labels, dtype=object)
        for rows in conversations(chats):
            for lag in range(1, self.history + 1):
                earlier = ["start"] * lag + known[rows].tolist()
                for row, label in zip(rows.tolist(), earlier, strict=False):
                    features[row].append(f"{lag} back={label}")
        return features

    def _logits(self, features: list[list[str]]) -> np.ndarray:
        logits = self.model_.decision_function(self.vectorizer_.transform(features))
        return logits if logits.ndim == 2 else np.outer(logits, [0, 1])


class CrfLabeller(ClassifierMixin, BaseEstimator):
    """A linear-chain conditional random field on the same features, with the same penalty."""

    def __init__(self, repairs: bool = True, C: float = 100) -> None:
        self.repairs, self.C = repairs, C

    def fit(self, X: pd.DataFrame, y: Sequence[str]) -> Self:
        self.classes_ = _classes(X, y, self.C)
        labels, features, groups = np.asarray(y), message_features(X), conversations(X)
        self.model_ = CRF(c2=0.5 / self.C, max_iterations=100, all_possible_transitions=True)
        sequences = [[features[row] for row in rows] for rows in groups]
        self.model_.fit(sequences, [labels[rows].tolist() for rows in groups])
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        check_is_fitted(self)
        features, labels = message_features(X), np.empty(len(X), dtype=object)
        for rows in conversations(X):
            found = self.model_.predict_single([features[row] for row in rows])
            labels[rows] = repair(found) if self.repairs else found
        return labels


def _classes(chats: pd.DataFrame, labels: Sequence[str], C: float) -> np.ndarray:
    """The labels' classes, once it is clear that a model can be trained on them."""
    if not C > 0:
        raise StyloError(f"C must be above 0, not {C}")
    if len(labels) != len(chats):
        raise StyloError(f"{len(chats)} messages have {len(labels)} labels")
    classes = set(labels)
    if not all(isinstance(label, str) for label in classes):
        raise StyloError("each label must be the name of a class, such as 'normal'")
    if len(classes) < 2:
        raise StyloError("training needs messages of two classes or more")
    return np.array(sorted(map(str, classes)), dtype=object)
