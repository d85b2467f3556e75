"""A linear SVM on four views of a message."""

import re
from collections.abc import Iterable
from typing import Self

import joblib
import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.linear_model import SGDClassifier
from sklearn.utils import gen_batches
from tqdm.contrib.concurrent import thread_map

from stylo_utils.attribute.base import (
    AttributionMethod,
    group_means,
    top_contributors,
)
from stylo_utils.errors import StyloError
from stylo_utils.text import LogCountRatio, NgramVectoriser, View, multi_view, shape, style_tokens
from stylo_utils.text.chunks import pieces
from stylo_utils.text.spelling import marked

MAX_WEIGHTS = 250_000_000  # authors times n-grams: 1 GB
BATCH = 10_000  # texts whose views are joined at a time
_MARKS = str.maketrans({"\x02": "<start>", "\x03": "<end>", "\n": "<line>", "\t": "<tab>"})


def _edges(text: str) -> str:
    """The first and the last nine characters of a text, and of its shape."""
    start, end = text[:80], text[-80:]
    return f"{start[:9]} {end[-9:]} {shape(start)[:9]} {shape(end)[-9:]}"


# The squares of the weights add up to 1, so that a whole row has a length of 1.
VIEWS = {
    "words": View(NgramVectoriser(style_tokens, (1, 2), str.lower, bits=22), 0.48),
    "characters": View(NgramVectoriser(None, (1, 4), bits=22), 0.68),
    "shapes": View(NgramVectoriser(None, (1, 6), shape, bits=22), 0.48),
    "edges": View(NgramVectoriser(None, (1, 9), _edges, bits=22), 0.27),
}


class StyleSVM(AttributionMethod):
    """A linear SVM on which words, characters, shapes and edges a message has, spacing included.

    As in NBSVM, `LogCountRatio` weights each n-gram. Each author is then set against the rest, by
    stochastic gradient descent on the squared hinge loss. A long text gets the mean score of its
    pieces.

    Parameters
    ----------
    verbose : bool, default False
        Show a progress bar on standard error if training takes over a second.

    Examples
    --------
    >>> known = ["Well, it is so; I know.", "Well, it is; I go.", "no no!! u 2", "u no!"]
    >>> StyleSVM().fit(known, ["Ann", "Ann", "Bo", "Bo"]).predict(["no u!!"]).tolist()
    ['Bo']

    References
    ----------
    Wang and Manning (2012). Baselines and bigrams: simple, good sentiment and topic classification.
    """

    def __init__(self, verbose: bool = False):
        self.verbose = verbose

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        """Learn the n-grams, their weights, and an SVM for each author."""
        texts, numbers = self._check_known(texts, authors)
        cut = pieces(texts)
        y, candidates = numbers[cut.index], len(self.classes_)
        X = self._fit_features(_marked(cut), y)
        if candidates * X.shape[1] > MAX_WEIGHTS:
            raise StyloError(
                f"{candidates:,} known authors are too many for the SVM; with this much "
                f"text it takes {MAX_WEIGHTS // X.shape[1]:,}"
            )
        self.coef_ = np.empty((candidates, X.shape[1]), X.dtype)
        self.intercept_ = np.empty(candidates)

        def fit_author(author: int) -> None:
            svm = _fit_one_against_rest(X, y == author, candidates)
            self.coef_[author], self.intercept_[author] = svm.coef_[0], svm.intercept_[0]

        bar = {"unit": "author", "delay": 1, "disable": not self.verbose}
        thread_map(fit_author, range(candidates), max_workers=joblib.cpu_count(), **bar)
        return self

    def author_scores(self, texts: Iterable[str]) -> np.ndarray:
        """The margin of each author against the rest."""
        cut = pieces(self._check_questioned(texts))
        X = self.features_.transform(_marked(cut))
        # One author at a time, because `X @ self.coef_.T` would copy all the weights.
        margins = np.column_stack([X @ weights for weights in self.coef_]) + self.intercept_
        return group_means(margins, cut.index)

    def top_features(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """The words and word pairs that add most to the numbered author's margin."""
        vectoriser, weighting = self.features_["words"]  # the first view, so its columns come first
        found = []
        for text, author in zip(_marked(texts), authors, strict=True):
            ngrams = vectoriser.columns(text)
            columns = ngrams.to_numpy()
            contributions = self.coef_[author, columns] * weighting.weights_[columns]
            found.append(list(map(_readable, top_contributors(ngrams.index, contributions))))
        return found

    def _fit_features(self, texts: list[str], y: np.ndarray) -> sparse.csr_array:
        """The union's `fit_transform`, in two thirds of the memory that joining all rows takes."""
        self.features_ = multi_view(VIEWS, LogCountRatio(alpha=0.1))
        views = [
            self.features_[name].fit_transform(texts, y) * VIEWS[name].weight for name in VIEWS
        ]
        batches = [
            sparse.hstack([view[rows] for view in views]) for rows in gen_batches(len(y), BATCH)
        ]
        views.clear()
        return sparse.vstack(batches)


def _fit_one_against_rest(X: sparse.csr_array, own: np.ndarray, candidates: int) -> SGDClassifier:
    # Stopping after three passes takes the place of a penalty. On the development mailboxes that
    # is as accurate as `LinearSVC`, in a quarter of the time and with no copy of X.
    svm = SGDClassifier(
        loss="squared_hinge",
        penalty=None,
        learning_rate="constant",
        eta0=0.3,
        max_iter=3,
        tol=None,
        random_state=0,
    )
    with config_context(assume_finite=True):  # or each author's fit would check all of X again
        # The intercept starts at the mean label, +1 or -1, of equally likely candidates.
        return svm.fit(X, own, intercept_init=[2 / candidates - 1])


def _marked(texts: Iterable[str]) -> list[str]:
    return [marked(text.strip()) for text in texts]


def _readable(ngram: str) -> str:
    return re.sub(" {2,}", " <spaces> ", ngram.translate(_MARKS)).strip()
