"""`Attributor`: picks a method for the texts at hand, may answer "none of them", and says why."""

import logging
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone

from stylo_utils.attribute.base import AttributionMethod, check_texts, word_counts
from stylo_utils.attribute.delta import Delta
from stylo_utils.attribute.svm import StyleSVM
from stylo_utils.attribute.vote_veto import CONFIGURATIONS, VoteVeto
from stylo_utils.attribute.whitened import WhitenedDelta
from stylo_utils.errors import StyloError

log = logging.getLogger(__name__)

METHODS = {
    "whitened": WhitenedDelta(),
    "svm": StyleSVM(),
    "cosine": Delta(),
    "burrows": Delta(words=150, metric="cityblock"),
    **{name: VoteVeto(name) for name in CONFIGURATIONS},
}
SHORT_WORDS, MANY_TEXTS = 500, 3  # known texts this short and this many an author go to the SVM
FALSE_REJECTIONS = 0.2  # the share of right answers on held-out texts that a learnt threshold loses
MAX_TEXTS = 1000  # an author: the last ones given


class Attributor(AttributionMethod):
    """Which known author wrote a text? This is what `stylo attribute` runs.

    Parameters
    ----------
    method : str, default "auto"
        "whitened" is `WhitenedDelta` and "svm" is `StyleSVM`. "auto" takes the SVM when authors
        have several short texts each, and else whitened Delta. "cosine" and "burrows" are `Delta`,
        and "terms", "stylo" and "stats" are `VoteVeto`.
    open_set : bool, default False
        Allow the answer None, for "none of them".
    verbose : bool, default False
        Show a progress bar on standard error while the SVM trains.

    Examples
    --------
    >>> known = ["Well, it is so; I know.", "Well, it is; I go.", "no no!! u 2", "u no!"]
    >>> model = Attributor().fit(known, ["Ann", "Ann", "Bo", "Bo"])
    >>> model.predict(["Well, it is; I say."]).tolist()
    ['Ann']
    """

    def __init__(self, method: str = "auto", open_set: bool = False, verbose: bool = False):
        self.method = method
        self.open_set = open_set
        self.verbose = verbose

    def fit(
        self, texts: Iterable[str], authors: Iterable, outside: Iterable[str] | None = None
    ) -> Self:
        """`outside` are texts by other people, for `open_set`. They become one more class."""
        if self.method not in ("auto", *METHODS):
            raise StyloError(f"the method must be one of: auto, {', '.join(METHODS)}")
        if outside is not None and not self.open_set:
            raise StyloError("outside texts are only for open attribution")
        texts, numbers = self._check_known(texts, authors)
        others = [] if outside is None else check_texts(outside)
        labels = [*numbers, *[len(self.classes_)] * len(others)]
        known = pd.DataFrame({"text": pd.Series(texts + others, dtype=object), "author": labels})
        known = known.groupby("author").tail(MAX_TEXTS)

        short = np.median(word_counts(texts, 2 * SHORT_WORDS)) < SHORT_WORDS
        many = np.median(np.bincount(numbers)) >= MANY_TEXTS
        automatic = "svm" if short and many else "whitened"
        self.method_ = automatic if self.method == "auto" else self.method

        # Whitened Delta has a threshold of its own, so it learns one only from enough texts.
        self.threshold_ = np.nan
        if self.open_set and not others and (many or self.method_ != "whitened"):
            self.threshold_ = _held_out_threshold(self._new_model(others), known)
        self.model_ = self._new_model(others).fit(known.text, known.author)
        if left_out := getattr(self.model_, "left_out_", None):
            log.warning("spaCy's English model cannot be had; left out: %s", ", ".join(left_out))
        return self

    def author_scores(self, texts: Iterable[str]) -> np.ndarray:
        """The method's score for each known author."""
        texts = self._check_questioned(texts)
        return self.model_.author_scores(texts)[:, : len(self.classes_)]

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        """The author of each text. With `open_set`, None if no author scores high enough."""
        if not self.open_set:
            return super().predict(texts)
        return self._answers(self._check_questioned(texts)).author.to_numpy()

    def score(self, texts: Iterable[str], authors: Iterable, sample_weight: Any = None) -> float:
        """The share of right answers. For a text by a stranger, the right one is None."""
        named, candidates = self.predict(texts).tolist(), set(self.classes_.tolist())
        truth = [author if author in candidates else None for author in authors]
        right = [answer == author for answer, author in zip(named, truth, strict=True)]
        return float(np.average(right, weights=sample_weight))

    def explain(self, texts: Iterable[str]) -> pd.DataFrame:
        """One row a text: the answer, the two nearest authors, and what spoke for the nearest."""
        texts = self._check_questioned(texts)
        answers = self._answers(texts)
        nearest = np.searchsorted(self.classes_, answers.nearest)
        return answers.assign(evidence=self.model_.top_features(texts, nearest))

    def _new_model(self, outside: list[str]) -> Any:
        model = clone(METHODS[self.method_])
        if isinstance(model, StyleSVM):
            model.set_params(verbose=self.verbose)
        if isinstance(model, VoteVeto) and outside:
            model.set_params(outside=outside)
        return model

    def _answers(self, texts: list[str]) -> pd.DataFrame:
        scores, outside = np.hsplit(self.model_.author_scores(texts), [len(self.classes_)])
        first, second = np.argsort(-scores, kind="stable").T[:2]
        rows = np.arange(len(texts))
        best = scores[rows, first]
        answers = pd.DataFrame({"author": pd.Series(self.classes_[first], dtype=object)})
        answers["score"] = best
        if self.open_set:
            answers["needed"] = self._needed(texts, first, outside)
            answers.loc[best < answers.needed, "author"] = None
        return answers.assign(
            nearest=self.classes_[first],
            runner_up=self.classes_[second],
            lead=best - scores[rows, second],
        )

    def _needed(self, texts: list[str], nearest: np.ndarray, outside: np.ndarray) -> np.ndarray:
        """The score that names an author: the threshold, and that of any outside texts."""
        needed = np.full(len(texts), self.threshold_)
        if isinstance(self.model_, WhitenedDelta):
            # The lower of two: very similar candidates score low, and one book's chapters too high.
            needed = np.fmin(needed, self.model_.thresholds(texts, nearest))
        return np.fmax(needed, outside.max(axis=1, initial=-np.inf))


def _held_out_threshold(model: Any, known: pd.DataFrame) -> float:
    """Train without each author's last third, and see how low a right answer's score goes."""
    by_author = known.groupby("author").text
    held = by_author.cumcount() >= (by_author.transform("size") * 2 // 3).clip(lower=1)
    if not held.any():
        raise StyloError("with this method, open attribution needs an author with two known texts")
    scores = model.fit(known.text[~held], known.author[~held]).author_scores(known.text[held])
    best, right = scores.max(axis=1), scores.argmax(axis=1) == known.author[held]
    return float(np.quantile(best[right] if right.any() else best, FALSE_REJECTIONS))
