"""Concentration features (the immune-filter paper's §1) and local concentration features (§2)."""

from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.spam.inputs import Messages, check_labels, tokenise
from stylo_utils.text import Tokens, information_gain

TOO_COMMON = 0.95  # §1.3: a term in a larger share of the messages is in neither library


def proclivity(tokens: Tokens, spam: np.ndarray) -> np.ndarray:
    """P(term | ham) - P(term | spam), for each term of the vocabulary."""
    present, ham = tokens.counts.sign(), ~spam
    return (ham @ present) / ham.sum() - (spam @ present) / spam.sum()


def document_frequency(tokens: Tokens) -> np.ndarray:
    """How many messages hold each term."""
    return tokens.counts.sign().sum(axis=0)


def term_frequency_variance(tokens: Tokens, spam: np.ndarray) -> np.ndarray:
    """The squared deviations of each term's count in each class from the mean of the two."""
    return ((~spam @ tokens.counts) - (spam @ tokens.counts)) ** 2 / 2


#: The scores by which `LocalConcentrations` can select terms. Each takes `Tokens` and an array that
#: is true for spam, and gives a number for each term of the vocabulary.
SELECTORS = {
    "information gain": lambda tokens, spam: information_gain(tokens.counts, spam),
    "document frequency": lambda tokens, spam: document_frequency(tokens),
    "term frequency variance": term_frequency_variance,
}


class _Libraries(TransformerMixin, BaseEstimator):
    """Two libraries of terms, and their concentrations in each window of a message."""

    def fit(self, X: Messages, y: ArrayLike) -> Self:
        """Choose `self_library_` and `non_self_library_`. `y` is 1 for spam and 0 for ham."""
        tokens = tokenise(X)
        own, foreign = self._choose(tokens, check_labels(y, len(tokens)))
        if not len(own) and not len(foreign):
            raise StyloError("both libraries are empty: the examples have too few usable words")
        self.self_library_ = pa.array(tokens.vocabulary[own], pa.string())
        self.non_self_library_ = pa.array(tokens.vocabulary[foreign], pa.string())
        return self

    def transform(self, X: Messages) -> np.ndarray:
        """Self and non-self concentration, window after window. An empty window has zeros."""
        check_is_fitted(self)
        tokens = tokenise(X)
        vocabulary = pa.array(tokens.vocabulary, pa.string())
        libraries = self.self_library_, self.non_self_library_
        membership = np.column_stack([pc.is_in(vocabulary, library) for library in libraries])
        present = self._windows(tokens).counts.sign()  # windows x vocabulary
        distinct = present.sum(axis=1).clip(min=1)
        return (present @ membership / distinct[:, None]).reshape(len(tokens), -1)

    def fit_transform(self, X: Messages, y: ArrayLike) -> np.ndarray:
        """`fit` and `transform`, which share the work of tokenising."""
        tokens = tokenise(X)
        return self.fit(tokens, y).transform(tokens)

    def _choose(self, tokens: Tokens, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The terms of the self and of the non-self library, as places in the vocabulary."""
        raise NotImplementedError

    def _windows(self, tokens: Tokens) -> Tokens:
        """A row for each window of each message."""
        return tokens


class Concentrations(_Libraries):
    """Concentration-based feature construction (CFC): a message as two numbers.

    Terms are ranked by proclivity, P(term | ham) - P(term | spam). The front of the ranking is the
    self library, and its rear the non-self library. The features are the shares of a message's
    different terms that are in each.

    Parameters
    ----------
    self_share, non_self_share : float, default 0.3
        The share of the ranking that goes to each library.

    Attributes
    ----------
    self_library_, non_self_library_ : pyarrow.Array of str
        The terms, most typical first.

    Examples
    --------
    >>> features = Concentrations(0.5, 0.5).fit(["agenda minutes", "cheap pills"], [0, 1])
    >>> features.transform(["cheap cheap agenda pills today"]).tolist()
    [[0.25, 0.5]]

    References
    ----------
    Tan, Deng and Ruan (2009). Concentration based feature construction approach for spam detection.
    """

    def __init__(self, self_share: float = 0.3, non_self_share: float = 0.3) -> None:
        self.self_share = self_share
        self.non_self_share = non_self_share

    def _choose(self, tokens: Tokens, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        shares = self.self_share, self.non_self_share
        if not (min(shares) > 0 and sum(shares) <= 1):
            raise StyloError(f"the two shares must be above 0 and add up to 1 at most: {shares}")
        frequency = document_frequency(tokens) / len(tokens)
        stop_word = np.array([term in ENGLISH_STOP_WORDS for term in tokens.vocabulary], bool)
        usable = (frequency > 0) & (frequency <= TOO_COMMON) & ~stop_word
        ranking = _ranked(tokens, proclivity(tokens, spam), usable)
        front, rear = (int(share * len(ranking)) for share in shares)
        return ranking[:front], ranking[::-1][:rear]


class LocalConcentrations(_Libraries):
    """Local concentration (LC): the self and the non-self concentration in each window.

    The most important terms are kept, and each joins the library to which its proclivity leans.

    Parameters
    ----------
    windows : int, default 3
        How many windows a message is cut into. There are twice as many features.
    length : int, optional
        The terms in a window (LC-FL). Terms past the last window are ignored, and a short message
        repeats its windows from the front. Without it the windows share a message equally (LC-VL).
    selector : str, default "information gain"
        The measure of a term's importance: a key of `SELECTORS`.
    share : float, default 0.5
        The share of the terms that is kept.

    Attributes
    ----------
    self_library_, non_self_library_ : pyarrow.Array of str
        The two detector sets, most important term first.

    Examples
    --------
    >>> features = LocalConcentrations(windows=2, share=1).fit(["plan memo", "win cash"], [0, 1])
    >>> features.transform(["plan memo win today"]).tolist()
    [[1.0, 0.0, 0.0, 0.5]]

    References
    ----------
    Zhu and Tan (2011). A local-concentration-based feature extraction approach for spam filtering.
    """

    def __init__(
        self,
        windows: int = 3,
        length: int | None = None,
        selector: str = "information gain",
        share: float = 0.5,
    ) -> None:
        self.windows = windows
        self.length = length
        self.selector = selector
        self.share = share

    def _choose(self, tokens: Tokens, spam: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.selector not in SELECTORS:
            raise StyloError(f"no selector {self.selector!r}; there are: {', '.join(SELECTORS)}")
        if not 0 < self.share <= 1:
            raise StyloError(f"the share must be above 0 and 1 at most: {self.share}")
        if self.windows < 1 or (self.length is not None and self.length < 1):
            raise StyloError("windows and length must be 1 or more")
        importance = SELECTORS[self.selector](tokens, spam)
        ranking = _ranked(tokens, importance, document_frequency(tokens) > 0)
        kept = ranking[: int(self.share * len(ranking))]
        leaning = proclivity(tokens, spam)[kept]
        return kept[leaning > 0], kept[leaning < 0]

    def _windows(self, tokens: Tokens) -> Tokens:
        # `first` and `end` get a row for each message, and a column for each window.
        size, window = tokens.lengths[:, None], np.arange(self.windows)
        if self.length is None:
            first, end = size * window // self.windows, size * (window + 1) // self.windows
        else:
            filled = np.ceil(size / self.length).clip(min=1).astype(int)
            first = (window % filled) * self.length
            end = np.minimum(first + self.length, size)
        return tokens.spans((tokens.starts[:-1, None] + first).ravel(), (end - first).ravel())


def _ranked(tokens: Tokens, scores: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """The usable terms from the highest score down. Hashes break ties, so mail order cannot."""
    terms = np.flatnonzero(usable)
    hashes = pd.util.hash_array(tokens.vocabulary[terms], categorize=False)
    return terms[np.lexsort([hashes, -scores[terms]])]
