"""The report's meta-classifier: one classifier a feature space, and rules for who may speak."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text.chunks import pieces
from stylo_utils.text.spaces import SPACES, STATISTICS, FeatureSpaces, PureUnigrams

FOLDS, TREES = 10, 30
_STATS = ("token statistics", "basic statistics", "grammar statistics")
# The first space of each gives the starting scores.
CONFIGURATIONS = {
    "terms": ("terms", *SPACES[:-1]),
    "stylo": (*_STATS, "stop words", "pronouns"),
    "stats": _STATS,
}


class Rules(NamedTuple):
    """The four thresholds and two weights."""

    tp: float = 0.5  # a space may vote for an author if its precision for them is higher,
    pp: float = 0.3  # and does if its probability is higher,
    wp: float = 0.9  # which adds wp * p.
    tr: float = 0.3  # It may veto an author if its recall for them is higher,
    pr: float = 0.01  # and does if its probability is lower,
    wr: float = 0.9  # which subtracts wr * (1 - p).

    def ballot(self, p: np.ndarray, precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
        """What one space adds to each author's score.

        >>> Rules().ballot(np.array([1.0, 0.0]), np.array([0.6, 0.6]), np.array([0.4, 0.4]))
        array([ 0.9, -0.9])
        """
        votes = (precision > self.tp) & (p > self.pp)
        vetoes = (recall > self.tr) & (p < self.pr)
        return votes * self.wp * p - vetoes * self.wr * (1 - p)


class VoteVeto(Method, ClassifierMixin, BaseEstimator):
    """A long text is cut into pieces, and a space's probability is the mean over them.

    `outside` is the corpus that weights the terms. `keep_parses` is for public corpora only.
    """

    def __init__(
        self,
        configuration: str = "terms",
        rules: Rules = Rules(),  # noqa: B008  (immutable)
        outside: Sequence[str] | None = None,
        keep_parses: bool = False,
    ):
        self.configuration, self.rules = configuration, rules
        self.outside, self.keep_parses = outside, keep_parses

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        if self.configuration not in CONFIGURATIONS:
            raise StyloError(f"the configuration must be one of: {', '.join(CONFIGURATIONS)}")
        texts, numbers = self._known(texts, authors)
        cut = pieces(texts)
        self.authors_ = y = numbers[cut.index]
        self.spaces_ = FeatureSpaces(self.outside, self.keep_parses)
        spaces, folds = self.spaces_.fit_transform(list(cut)), text_folds(cut.index, y)
        wanted = CONFIGURATIONS[self.configuration]
        self.left_out_ = [name for name in wanted if name not in spaces]
        self.models_ = {n: _classifier(n).fit(spaces[n], y) for n in wanted if n in spaces}
        self.held_out_ = {n: _out_of_fold(n, spaces[n], y, folds) for n in self.models_}
        record = {
            name: precision_recall_fscore_support(y, p.argmax(1), average=None, zero_division=0)
            for name, p in self.held_out_.items()
        }
        self.precision_, self.recall_ = (
            pd.DataFrame({name: r[i] for name, r in record.items()}, self.classes_) for i in (0, 1)
        )
        return self

    def probabilities(self, texts: Iterable[str]) -> dict[str, np.ndarray]:
        """Each space's probabilities: texts by authors."""
        cut = pieces(worded(texts))
        spaces = self.spaces_.transform(list(cut))
        return {n: means(m.predict_proba(spaces[n]), cut.index) for n, m in self.models_.items()}

    def ballots(self, probabilities: dict[str, np.ndarray], configuration: str = "") -> dict:
        """What each space adds to the scores. A fitted `terms` model has every configuration."""
        spaces = CONFIGURATIONS[configuration or self.configuration]
        first, *others = (name for name in spaces if name in probabilities)
        return {first: probabilities[first]} | {
            n: self.rules.ballot(
                probabilities[n], self.precision_[n].values, self.recall_[n].values
            )
            for n in others
        }

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The starting probability, plus the votes, minus the vetoes."""
        return np.sum(list(self.ballots(self.probabilities(texts)).values()), axis=0)

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The spaces that spoke for the numbered author."""
        ballots = self.ballots(self.probabilities(texts))
        cast = np.array(list(ballots.values()))
        return [strongest([*ballots], cast[:, text, author]) for text, author in enumerate(authors)]


def text_folds(text: Iterable[int], author: np.ndarray) -> np.ndarray:
    """A fold for each piece. A text stays in one fold, unless it is its author's only text."""
    texts = pd.Series(list(text)).groupby(author)
    turn = texts.rank(method="dense").where(texts.transform("nunique") > 1, texts.cumcount() + 1)
    return (turn.to_numpy(int) - 1) % FOLDS


def _classifier(space: str) -> Any:
    if space in STATISTICS:
        return RandomForestClassifier(TREES, random_state=0)
    regression = LogisticRegression(solver="newton-cg", tol=1e-3)
    return make_pipeline(PureUnigrams(), regression) if space == "pure unigrams" else regression


def _out_of_fold(space: str, features: Any, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    probabilities = np.zeros((len(y), y.max() + 1))
    for held in (folds == fold for fold in np.unique(folds)):
        if len(seen := np.unique(y[~held])) > 1:
            model = _classifier(space).fit(features[~held], y[~held])
            probabilities[np.ix_(held, seen)] = model.predict_proba(features[held])
    return probabilities
