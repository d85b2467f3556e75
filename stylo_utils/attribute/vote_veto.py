"""Vote and veto: one classifier a feature space, and rules for who may speak."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

from stylo_utils.attribute.base import (
    AttributionMethod,
    group_means,
    top_contributors,
)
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
    """The four thresholds and two weights of vote and veto, under the names that its authors use.

    Parameters
    ----------
    tp, pp, wp : float, default 0.5, 0.3, 0.9
        A space may vote for an author if its precision for them is above `tp`. It does if its
        probability p is above `pp`, which adds `wp * p`.
    tr, pr, wr : float, default 0.3, 0.01, 0.9
        It may veto an author if its recall for them is above `tr`. It does if p is below `pr`,
        which subtracts `wr * (1 - p)`.

    Examples
    --------
    >>> Rules().ballot(np.array([1.0, 0.0]), precision=0.6, recall=0.4).tolist()
    [0.9, -0.9]
    """

    tp: float = 0.5
    pp: float = 0.3
    wp: float = 0.9
    tr: float = 0.3
    pr: float = 0.01
    wr: float = 0.9

    def ballot(self, p: np.ndarray, precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
        """What one space adds to each author's score."""
        votes = (precision > self.tp) & (p > self.pp)
        vetoes = (recall > self.tr) & (p < self.pr)
        return votes * self.wp * p - vetoes * self.wr * (1 - p)


class VoteVeto(AttributionMethod):
    """One classifier for each feature space, which may speak only where its record is good.

    The record is each space's cross-validated precision and recall for each author. A long text is
    cut into pieces, and a space's probability is the mean over them.

    Parameters
    ----------
    configuration : {"terms", "stylo", "stats"}, default "terms"
        All ten spaces; the three statistics with stop words and pronouns; or the statistics alone.
    rules : Rules
        When a space votes and when it vetoes.
    outside : sequence of str, optional
        The corpus in which a term's rarity is measured. By default it is the known texts.
    keep_parses : bool, default False
        Cache the parser's statistics on disk. It is for public corpora, never for a user's texts.

    Examples
    --------
    >>> known = ["Well, it is so; I know.", "Well, it is; I go.", "no no!! u 2", "u no!"]
    >>> model = VoteVeto().fit(known, ["Ann", "Ann", "Bo", "Bo"])  # doctest: +SKIP
    >>> model.predict(["no u!!"]).tolist()  # doctest: +SKIP
    ['Bo']

    References
    ----------
    Kern, Klampfl and Zechner (2012). Vote/veto classification, ensemble clustering and sequence
    classification for author identification.
    """

    def __init__(
        self,
        configuration: str = "terms",
        rules: Rules = Rules(),  # noqa: B008  (immutable)
        outside: Sequence[str] | None = None,
        keep_parses: bool = False,
    ):
        self.configuration = configuration
        self.rules = rules
        self.outside = outside
        self.keep_parses = keep_parses

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        """Train each space's classifier, and cross-validate its record."""
        if self.configuration not in CONFIGURATIONS:
            raise StyloError(f"the configuration must be one of: {', '.join(CONFIGURATIONS)}")
        texts, numbers = self._check_known(texts, authors)
        cut = pieces(texts)
        self.authors_ = y = numbers[cut.index]
        self.spaces_ = FeatureSpaces(self.outside, self.keep_parses)
        spaces, folds = self.spaces_.fit_transform(list(cut)), text_folds(cut.index, y)

        self.left_out_, self.models_, self.held_out_ = [], {}, {}
        self.precision_ = pd.DataFrame(index=self.classes_)
        self.recall_ = pd.DataFrame(index=self.classes_)
        for name in CONFIGURATIONS[self.configuration]:
            if name not in spaces:
                self.left_out_.append(name)
                continue
            self.models_[name] = _classifier(name).fit(spaces[name], y)
            self.held_out_[name] = _out_of_fold(name, spaces[name], y, folds)
            self.precision_[name], self.recall_[name], *_ = precision_recall_fscore_support(
                y, self.held_out_[name].argmax(axis=1), average=None, zero_division=0
            )
        return self

    def probabilities(self, texts: Iterable[str]) -> dict[str, np.ndarray]:
        """Each space's probabilities: texts by authors."""
        cut = pieces(self._check_questioned(texts))
        spaces = self.spaces_.transform(list(cut))
        return {
            name: group_means(model.predict_proba(spaces[name]), cut.index)
            for name, model in self.models_.items()
        }

    def ballots(self, probabilities: dict[str, np.ndarray], configuration: str = "") -> dict:
        """What each space adds to the scores. A fitted `terms` model has every configuration."""
        spaces = CONFIGURATIONS[configuration or self.configuration]
        first, *others = (name for name in spaces if name in probabilities)
        cast = {first: probabilities[first]}
        for name in others:
            precision, recall = self.precision_[name].to_numpy(), self.recall_[name].to_numpy()
            cast[name] = self.rules.ballot(probabilities[name], precision, recall)
        return cast

    def author_scores(self, texts: Iterable[str]) -> np.ndarray:
        """The starting probability, plus the votes, minus the vetoes."""
        return np.sum(list(self.ballots(self.probabilities(texts)).values()), axis=0)

    def top_features(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The spaces that spoke for the numbered author."""
        ballots = self.ballots(self.probabilities(texts))
        cast = np.stack(list(ballots.values()), axis=-1)  # texts x authors x spaces
        rows = cast[np.arange(len(cast)), authors]
        return [top_contributors(list(ballots), row) for row in rows]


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
    """As `cross_val_predict`, but a fold that leaves only one author to train on gets zeros."""
    probabilities = np.zeros((len(y), y.max() + 1))
    for held in (folds == fold for fold in np.unique(folds)):
        if len(seen := np.unique(y[~held])) > 1:
            model = _classifier(space).fit(features[~held], y[~held])
            probabilities[np.ix_(held, seen)] = model.predict_proba(features[held])
    return probabilities
