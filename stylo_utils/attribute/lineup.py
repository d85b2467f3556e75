"""The candidates and the method that suits their texts. `Attributor` wraps it."""

import logging
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd

from stylo_utils.attribute.base import labelled, length, worded
from stylo_utils.errors import StyloError

log = logging.getLogger(__name__)

# By name, so that only the method in use is imported: scikit-learn alone takes a second.
METHODS: dict[str, tuple] = {
    "whitened": ("whitened:WhitenedDelta",),
    "svm": ("svm:StyleSVM",),
    "cosine": ("delta:Delta",),
    "burrows": ("delta:Delta", 150, "cityblock"),
    **{name: ("vote_veto:VoteVeto", name) for name in ("terms", "stylo", "stats")},
}
SHORT_WORDS, MANY_TEXTS = 500, 3  # known texts this short and this many an author go to the SVM
GIVEN_UP = 0.2  # the share of right answers on held-out texts that a learnt threshold turns away
MAX_TEXTS = 1000  # an author: the last ones given


def new_model(method: str) -> Any:
    """An untrained model of one of the `METHODS`."""
    name, *settings = METHODS[method]
    return resolve_name(f"{__package__}.{name}")(*settings)


class Lineup:
    """A method fitted to the known texts, and the bar that an answer must clear if `open_set`."""

    def __init__(
        self,
        texts: Iterable[str],
        authors: Iterable,
        outside: Iterable[str] | None,
        method: str,
        open_set: bool,
    ):
        if method not in ("auto", *METHODS):
            raise StyloError(f"the method must be one of: auto, {', '.join(METHODS)}")
        if outside is not None and not open_set:
            raise StyloError("outside texts are only for open attribution")
        texts, numbers, self.authors = labelled(texts, authors)
        others = [] if outside is None else worded(outside)
        known = pd.Series(texts + others, [*numbers, *[len(self.authors)] * len(others)], object)
        known = known.groupby(level=0).tail(MAX_TEXTS)

        short = np.median([length(text, 2 * SHORT_WORDS) for text in texts]) < SHORT_WORDS
        many = np.median(np.bincount(numbers)) >= MANY_TEXTS
        self.method = method.replace("auto", "svm" if short and many else "whitened")
        self.open_set, self.model = open_set, new_model(self.method)
        if hasattr(self.model, "outside"):  # vote and veto weighs its terms by them
            self.model.outside = others or None
        self.model.fit(known, known.index)
        if left_out := getattr(self.model, "left_out_", None):
            log.warning("spaCy's English model cannot be had; left out: %s", ", ".join(left_out))

        # Whitened Delta has a bar of its own, so it learns one only from enough texts.
        learns = open_set and not others and (many or self.method != "whitened")
        self.threshold = _held_out_threshold(new_model(self.method), known) if learns else np.nan

    def explain(self, texts: Iterable[str]) -> pd.DataFrame:
        """One row a text: the answer, the two nearest authors, and what spoke for the nearest."""
        texts = worded(texts)
        answers = self.answers(texts)
        nearest = np.searchsorted(self.authors, answers.nearest)
        return answers.assign(evidence=self.model.evidence(texts, nearest))

    def answers(self, texts: list[str]) -> pd.DataFrame:
        """`explain` without the evidence."""
        scores, known = self.model.decision_function(texts), len(self.authors)
        first, second = np.argsort(-scores[:, :known], kind="stable").T[:2]
        rows = np.arange(len(texts))
        needed = np.full(len(texts), self.threshold)
        if self.open_set and self.method == "whitened":
            # The lower bar: very similar candidates score low, and chapters of one book too high.
            needed = np.fmin(needed, self.model.thresholds(texts, first))
        needed = np.fmax(needed, scores[:, known:].max(axis=1, initial=-np.inf))
        named = np.where(scores[rows, first] >= needed, self.authors[first].astype(object), None)
        return pd.DataFrame({
            "author": pd.Series(named, dtype=object),
            "score": scores[rows, first],
            **({"needed": needed} if self.open_set else {}),
            "nearest": self.authors[first],
            "runner_up": self.authors[second],
            "lead": scores[rows, first] - scores[rows, second],
        })  # fmt: skip


def _held_out_threshold(model: Any, known: pd.Series) -> float:
    """Train without each author's last third, and see how low a right answer's score goes."""
    texts = known.groupby(level=0)
    held = (texts.cumcount() >= np.maximum(texts.transform("size") * 2 // 3, 1)).to_numpy()
    if not held.any():
        raise StyloError("with this method, open attribution needs an author with two known texts")
    scores = model.fit(known[~held], known.index[~held]).decision_function(known[held])
    right = scores.argmax(axis=1) == known.index[held]
    return float(np.quantile(scores.max(axis=1)[right if right.any() else ~right], GIVEN_UP))
