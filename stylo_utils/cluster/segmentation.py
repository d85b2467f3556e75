"""Our method: learned odds that paragraphs share an author, then groups or one intruding run."""

import logging
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit, softmax

from stylo_utils.cluster.checks import checked
from stylo_utils.cluster.cues import pair_cues
from stylo_utils.cluster.odds import candidate_runs, context_cues, learned_weights, run_cues, weigh
from stylo_utils.text._hashed import numbered
from stylo_utils.text.tokens import style_tokens

log = logging.getLogger(__name__)

MAX_PARAGRAPHS = 200  # more than this are joined into PASSAGES passages
PASSAGES = 60
MAX_CHARACTERS = 3000  # of a paragraph or passage; the weights were learned on none longer
MOST_AUTHORS = 4  # when their number is not given
JOIN = 0.4  # pairs likelier than this are kept together; chosen on the training authors


class Segmentation:
    """The `labels` of one document's paragraphs, and the reasons for them. See `Segmenter`."""

    def __init__(
        self,
        paragraphs: Iterable[str],
        n_authors: int | None,
        intruder: bool,
        weights: pd.Series | None = None,
    ):
        texts = checked(paragraphs, n_authors, intruder)
        self._passage, self._texts = _passages(texts)
        weights = learned_weights() if weights is None else weights
        cues = pair_cues(self._texts)
        odds = weigh(cues, weights["pair"])
        if intruder:
            runs = candidate_runs(len(odds))
            chances = softmax(weigh(run_cues(cues, odds), weights["run"]))
            foreign = chances @ runs
            labels = runs[(runs @ (foreign - 0.5)).argmax()].astype(int)  # fewest expected errors
            sides = np.vstack([runs, 1 - runs])
            self.same_author = sides.T * np.tile(chances, 2) @ sides
        else:
            self.same_author = expit(weigh(context_cues(cues, odds), weights["context"]))
            np.fill_diagonal(self.same_author, 1)
            labels = self._groups(n_authors)
        self._evidence = {
            name: w * cues[name] for name, w in weights["pair"].items() if name in cues
        }
        self._labels, self.labels = labels, labels[self._passage]

    def explain(self) -> pd.DataFrame:
        """For each paragraph: its `author`, and why.

        `support` is its mean probability of being rightly joined to, or parted from, each other
        paragraph. `cue` is the family of cues that most favours its group over the others, and
        `marks` are those of its words and signs that best tell its group from the rest.
        """
        together, others = self._labels == self._labels[:, None], 1 - np.eye(len(self._labels))
        agreement = np.where(together, self.same_author, 1 - self.same_author)
        own, foreign = (
            side / side.sum(1, keepdims=True).clip(1) for side in (together * others, ~together)
        )
        pulls = pd.DataFrame(
            {name: ((own - foreign) * (cue - np.average(cue, weights=others))).sum(axis=1)
             for name, cue in self._evidence.items()}
        )  # fmt: skip
        (tokens, starts), terms = numbered(list(map(style_tokens, self._texts)))
        held = np.zeros((len(self._texts), len(terms)), bool)
        held[np.repeat(range(len(held)), np.diff(starts)), tokens] = True
        telling = (own - foreign) @ held * held * (foreign @ held < 0.2)
        table = pd.DataFrame({
            "author": self._labels,
            "support": (agreement * others).sum(axis=1) / others.sum(axis=1),
            "cue": pulls.T.groupby(lambda name: name.split(":")[0]).sum().idxmax(),
            "marks": [" ".join(terms[i] for i in np.argsort(-row, kind="stable")[:3] if row[i] > 0)
                      for row in telling],
        })  # fmt: skip
        return table.iloc[self._passage].reset_index(drop=True)

    def _groups(self, n_authors: int | None) -> np.ndarray:
        """Average linkage, cut so as to keep the likely pairs together."""
        tree = linkage(squareform(1 - self.same_author, checks=False), "average")
        if n_authors:
            return cut_tree(tree, n_authors)[:, 0]

        def merit(cut: np.ndarray, threshold: float) -> float:
            return ((self.same_author - threshold) * (cut == cut[:, None])).sum()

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
    edges = passage.searchsorted(range(passage[-1] + 2))
    joined = (" ".join(texts[start:end]) for start, end in pairwise(edges))
    # No more words than characters are read, so the rest of a long passage need not be split.
    return passage, [" ".join(text.split(None, MAX_CHARACTERS))[:MAX_CHARACTERS] for text in joined]
