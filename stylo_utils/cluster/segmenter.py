"""Our method: learned probabilities that paragraphs share an author, then groups or one run."""

import logging
from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from stylo_utils.cluster.base import ParagraphClusterer
from stylo_utils.cluster.linkage import average_linkage, best_cut
from stylo_utils.cluster.pairs import context_features, minus_mean_pair, pair_features
from stylo_utils.cluster.runs import candidate_runs, run_features
from stylo_utils.cluster.weights import learned_weights, log_odds
from stylo_utils.text import style_tokens

log = logging.getLogger(__name__)

MAX_PARAGRAPHS = 200  # more than this are joined into PASSAGES passages
PASSAGES = 60
MAX_CHARACTERS = 3000  # of a paragraph or passage; the weights were learned on none longer
RARE = 0.2  # a token marks a group only if a smaller share of the other paragraphs hold it


class Segmenter(ParagraphClusterer):
    """Labels each paragraph of one document with an author, with no known writing to go by.

    A logistic regression on `pair_features` gives the log odds that two paragraphs share an author.
    A second one adds whether the two resemble the same others, and average linkage groups them.
    To find an intruder (intrinsic plagiarism detection), a conditional logit model chooses among
    the `candidate_runs`.

    Parameters
    ----------
    n_authors : int, optional
        From 2 to 20. Without it, one to four are found.
    intruder : bool, default False
        Give the label 1 to one run of consecutive paragraphs, or to none.
    weights : Series, optional
        From `learn_weights`. The default is `learned_weights()`.

    Attributes
    ----------
    labels_ : ndarray
        Each paragraph's author: 0, 1, ... in order of appearance.
    passages_ : ndarray
        Each paragraph's passage. That is its own number, unless there are more than 200.
    same_author_ : ndarray
        For each pair of passages, the probability that they share an author.

    Examples
    --------
    >>> story = ["We saw Quill go.", "So Quill went.", "I met Marsh; she sat.", "Ask Marsh; run."]
    >>> Segmenter(n_authors=2).fit_predict(story).tolist()
    [0, 0, 1, 1]

    References
    ----------
    Soon, Ng and Lim (2001). A machine learning approach to coreference resolution of noun phrases.
    (Clustering by a classifier of pairs.)

    Stein, Lipka and Prettenhofer (2011). Intrinsic plagiarism analysis.
    """

    def __init__(
        self,
        n_authors: int | None = None,
        *,
        intruder: bool = False,
        weights: pd.Series | None = None,
    ) -> None:
        self.n_authors = n_authors
        self.intruder = intruder
        self.weights = weights

    def fit(self, X: Iterable[str], y: None = None) -> Self:
        """Label the paragraphs `X`."""
        self.passages_, self._texts = _join_into_passages(self._check_paragraphs(X))
        weights = learned_weights() if self.weights is None else self.weights
        self._features, self._pair_weights = pair_features(self._texts), weights["pair"]
        pair_log_odds = log_odds(self._features, self._pair_weights)
        if self.intruder:
            scores = log_odds(run_features(self._features, pair_log_odds), weights["run"])
            self._labels, self.same_author_ = _choose_run(softmax(scores), len(self._texts))
        else:
            features = self._features | context_features(pair_log_odds)
            self.same_author_ = expit(log_odds(features, weights["context"]))
            np.fill_diagonal(self.same_author_, 1)
            if self.n_authors:
                self._labels = average_linkage(self.same_author_, self.n_authors)
            else:
                self._labels = best_cut(self.same_author_, weights["cut"]["threshold"])
        self.labels_ = self._labels[self.passages_]
        return self

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, and why.

        `support` is its mean probability of being rightly joined to, or parted from, each other
        paragraph. `cue` is the group of features that most favours its author over the others,
        and `marks` are those of its words and signs that best tell that author from the rest.
        """
        check_is_fitted(self)
        together = np.equal.outer(self._labels, self._labels)
        others = ~np.eye(len(together), dtype=bool)
        right = np.where(together, self.same_author_, 1 - self.same_author_)
        # Row i of these averages over the rest of paragraph i's group, or over the other groups.
        own, foreign = normalize(together & others, "l1"), normalize(~together, "l1")
        table = pd.DataFrame(
            {
                "author": self._labels,
                "support": right.mean(axis=1, where=others),
                "cue": self._strongest_features(own - foreign),
                "marks": self._marks(own, foreign),
            }
        )
        return table.iloc[self.passages_].reset_index(drop=True)

    def _strongest_features(self, contrast: np.ndarray) -> pd.Series:
        """The group of features that adds most to the log odds of each paragraph's own author."""
        added = {
            name: self._pair_weights[name] * np.vecdot(contrast, minus_mean_pair(values))
            for name, values in self._features.items()
        }
        groups = [name.partition(":")[0] for name in added]
        return pd.DataFrame(added).T.groupby(groups).sum().idxmax()

    def _marks(self, own: np.ndarray, foreign: np.ndarray) -> list[str]:
        """Up to three of each paragraph's tokens that are common in its group and rare outside."""
        tokens = style_tokens.encode(self._texts)
        holds = tokens.counts.toarray() > 0
        share_inside, share_outside = own @ holds, foreign @ holds
        leads = np.where(holds & (share_outside < RARE), share_inside - share_outside, 0)
        marks = []
        for lead in leads:
            best = np.argsort(-lead, kind="stable")[:3]
            marks.append(" ".join(tokens.vocabulary[best[lead[best] > 0]]))
        return marks


def _choose_run(probabilities: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The run with the fewest expected errors, and the probability that a pair is on one side."""
    runs = candidate_runs(n)
    hosts = 1 - runs
    is_intruders = probabilities @ runs
    expected_errors = runs @ (1 - is_intruders) + hosts @ is_intruders
    same_author = (runs.T * probabilities) @ runs + (hosts.T * probabilities) @ hosts
    return runs[expected_errors.argmin()].astype(int), same_author


def _join_into_passages(paragraphs: list[str]) -> tuple[np.ndarray, list[str]]:
    """The passage that each paragraph is in, and the text that is read of each passage."""
    passages = np.arange(len(paragraphs))
    if len(paragraphs) > MAX_PARAGRAPHS:
        passages = passages * PASSAGES // len(paragraphs)
        log.warning(
            "%d paragraphs are judged as %d passages, so a change of author is placed only to "
            "within %d paragraphs",
            len(paragraphs),
            PASSAGES,
            np.bincount(passages).max(),
        )
    words: list[list[str]] = [[] for _ in range(passages[-1] + 1)]
    for passage, paragraph in zip(passages, paragraphs, strict=True):
        words[passage] += paragraph.split()
    return passages, [" ".join(found)[:MAX_CHARACTERS] for found in words]
