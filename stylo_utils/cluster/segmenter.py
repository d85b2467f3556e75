"""Our method: learned odds that paragraphs share an author, then groups or one intruding run."""

import logging
from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClusterMixin

from stylo_utils.cluster.checks import checked
from stylo_utils.cluster.cues import TOKEN, pair_cues, term_counts
from stylo_utils.cluster.odds import candidate_runs, context_cues, learned_weights, run_cues, weigh

log = logging.getLogger(__name__)

MAX_PARAGRAPHS = 200  # more than this are joined into PASSAGES passages
PASSAGES = 60
MAX_CHARACTERS = 3000  # of a paragraph or passage; the weights were learned on none longer
MOST_AUTHORS = 4  # when their number is not given
JOIN = 0.4  # pairs likelier than this are kept together; chosen on the training authors


class Segmenter(ClusterMixin, BaseEstimator):
    """Labels each paragraph of one document with an author: 0, 1, ... in order of appearance.

    Without `n_authors` it finds one to four. With `intruder` it gives the label 1 to one run of
    consecutive paragraphs, or to none. `weights` come from `learn_weights`; the default ones
    were learned on novels. After `fit`, `same_author_` holds the probability for each pair.
    """

    def __init__(
        self,
        n_authors: int | None = None,
        *,
        intruder: bool = False,
        weights: pd.Series | None = None,
    ) -> None:
        self.n_authors, self.intruder, self.weights = n_authors, intruder, weights

    def fit(self, X: Iterable[str], y: None = None) -> Self:
        texts = checked(X, self.n_authors, self.intruder)
        self._passage, self._texts = _passages(texts)
        weights = learned_weights() if self.weights is None else self.weights
        cues = pair_cues(self._texts)
        odds = weigh(cues, weights["pair"])
        if self.intruder:
            runs = candidate_runs(len(odds))
            chances = softmax(weigh(run_cues(cues, odds), weights["run"]))
            foreign = chances @ runs
            labels = runs[(runs @ (foreign - 0.5)).argmax()].astype(int)  # fewest expected errors
            sides = np.vstack([runs, 1 - runs])
            self.same_author_ = sides.T * np.tile(chances, 2) @ sides
        else:
            self.same_author_ = expit(weigh(context_cues(cues, odds), weights["context"]))
            np.fill_diagonal(self.same_author_, 1)
            labels = self._groups()
        self._evidence = {name: weights["pair"][name] * cue for name, cue in cues.items()}
        self._labels, self.labels_ = labels, labels[self._passage]
        return self

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, and why.

        `support` is its mean probability of being rightly joined to, or parted from, each other
        paragraph. `cue` is the family of cues that most favours its group over the others, and
        `marks` are those of its words and signs that best tell its group from the rest.
        """
        together, others = self._labels == self._labels[:, None], 1 - np.eye(len(self._labels))
        agreement = np.where(together, self.same_author_, 1 - self.same_author_)
        own, foreign = (
            side / side.sum(1, keepdims=True).clip(1) for side in (together * others, ~together)
        )
        pulls = pd.DataFrame(
            {name: ((own - foreign) * (cue - np.average(cue, weights=others))).sum(axis=1)
             for name, cue in self._evidence.items()}
        )  # fmt: skip
        counts, terms = term_counts(map(TOKEN.findall, self._texts))
        held = (counts > 0).toarray()
        telling = (own - foreign) @ held * held * (foreign @ held < 0.2)
        table = pd.DataFrame({
            "author": self._labels,
            "support": (agreement * others).sum(axis=1) / others.sum(axis=1),
            "cue": pulls.T.groupby(lambda name: name.split(":")[0]).sum().idxmax(),
            "marks": [" ".join(terms[i] for i in np.argsort(-row, kind="stable")[:3] if row[i] > 0)
                      for row in telling],
        })  # fmt: skip
        return table.iloc[self._passage].reset_index(drop=True)

    def _groups(self) -> np.ndarray:
        """Average linkage, cut so as to keep the likely pairs together."""
        tree = linkage(squareform(1 - self.same_author_, checks=False), "average")
        if self.n_authors:
            return cut_tree(tree, self.n_authors)[:, 0]

        def merit(cut: np.ndarray, threshold: float) -> float:
            return ((self.same_author_ - threshold) * (cut == cut[:, None])).sum()

        one, *cuts = (cut_tree(tree, k + 1)[:, 0] for k in range(min(MOST_AUTHORS, len(tree) + 1)))
        best = max(cuts, key=lambda cut: merit(cut, JOIN))
        return max(one, best, key=lambda cut: merit(cut, 0.5))


def _passages(texts: list[str]) -> tuple[np.ndarray, list[str]]:
    """The passage that each paragraph is in, and the text that is read of each passage."""
    passage = np.arange(len(texts))
    if len(texts) > MAX_PARAGRAPHS:
        passage = passage * PASSAGES // len(texts)
        log.warning(
            "%d paragraphs are judged as %d passages, so a change of author is placed only to "
            "within %d paragraphs", len(texts), PASSAGES, np.bincount(passage).max(),
        )  # fmt: skip
    joined = pd.Series(texts).groupby(passage).agg(" ".join)
    return passage, [" ".join(text.split())[:MAX_CHARACTERS] for text in joined]
