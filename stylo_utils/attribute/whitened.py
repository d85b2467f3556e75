"""Cosine Delta with within-class covariance normalisation."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import cholesky, solve_triangular
from sklearn.covariance import shrunk_covariance
from sklearn.preprocessing import normalize
from sklearn.utils import gen_batches
from sklearn.utils.sparsefuncs import mean_variance_axis

from stylo_utils.attribute.base import (
    AttributionMethod,
    group_means,
    top_contributors,
    word_counts,
)
from stylo_utils.errors import StyloError
from stylo_utils.text import Tokeniser, prose_tokens
from stylo_utils.text.chunks import chunk_counts, select_counts

FEATURES = 1000  # the commonest words and punctuation marks
CHUNK_SIZES = (30, 125, 500)  # words; a questioned text gets the largest that fits in it twice
FREQUENCY_POWER = 0.3  # common tokens are measured more exactly, and depend less on the subject
MIN_RELIABILITY = 0.3  # so that chance likeness in a very short text is not magnified
BATCH = 1000  # chunks held densely at a time
# The threshold for open attribution, at the shortest and the longest length that it was fitted on.
# `stylo replicate attribution` fits it again, as the table `threshold`.
THRESHOLDS = {500: 0.179, 30_000: 0.275}
# Lengths are counted in words as they stand between spaces. One such word, `said,"`, is 3 tokens.
_spaced_words = Tokeniser(re.compile(r"\S+"))


class _Whitening(NamedTuple):
    """What is learnt for one size of chunk."""

    vocabulary: pd.Index
    centre: np.ndarray  # the mean author's log counts
    matrix: np.ndarray  # chunk @ matrix varies alike in all directions within one author
    profiles: np.ndarray  # a whitened row of length 1 for each author


class WhitenedDelta(AttributionMethod):
    """Cosine Delta after within-class covariance normalisation (WCCN).

    Dialogue, tense and narrator move many words together inside one author's work. WCCN measures
    that covariance on chunks of the known texts, and whitens by it. Those directions shrink, and
    what is left tells authors apart across books. The features are log counts of the commonest
    words and punctuation marks.

    Examples
    --------
    >>> known = ["Well, it is so; I know.", "Well, it is; I go.", "no no!! u 2", "u no!"]
    >>> model = WhitenedDelta().fit(known, ["Ann", "Ann", "Bo", "Bo"])
    >>> model.predict(["Well, it is; I say."]).tolist()
    ['Ann']

    References
    ----------
    Hatch, Kajarekar and Stolcke (2006). Within-class covariance normalization for SVM-based speaker
    recognition.

    Smith and Aldridge (2011). Improving authorship attribution: optimizing Burrows' Delta method.
    """

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        """Count the known texts' tokens, ready to whiten for any size of chunk."""
        texts, self.authors_ = self._check_known(texts, authors)
        self.words_ = _spaced_words.encode(texts)
        self.tokens_ = prose_tokens.encode(self.words_.vocabulary)  # a row for each distinct word
        counts = self.words_.counts @ self.tokens_.counts  # texts x tokens
        # A token must be in two texts, so that the names of one book's cast drop out.
        self.shared_ = np.flatnonzero(counts.sign().sum(axis=0) > 1)
        if not len(self.shared_):
            raise StyloError("the known texts have no word in common, so they cannot be compared")
        self.largest_chunk_ = _chunk_size(2 * np.median(self.words_.lengths))
        self.whitenings_: dict[int, _Whitening] = {}  # each is learnt when a text first needs it
        return self

    def author_scores(self, texts: Iterable[str]) -> np.ndarray:
        """The cosine with each author, corrected for the sampling noise in the text."""
        scores = {}
        for number, whitening, chunks in self._chunks(texts):
            white = chunks @ whitening.matrix
            mean = white.mean(axis=0)
            # Noise adds the variance of the mean to its squared length; take that out again.
            noise = white.var(axis=0, ddof=1).sum() / len(white) if len(white) > 1 else 0
            signal = max(mean @ mean - noise, MIN_RELIABILITY * mean @ mean, 1e-12)
            scores[number] = whitening.profiles @ mean / np.sqrt(signal)
        return np.array([scores[number] for number in sorted(scores)])

    def compared_words(self, texts: Iterable[str], authors: np.ndarray) -> np.ndarray:
        """The length of the shorter side: each text, or all that its numbered author wrote."""
        known = np.bincount(self.authors_, self.words_.lengths)
        return np.minimum(word_counts(texts, max(THRESHOLDS)), known[authors])

    def thresholds(self, texts: Iterable[str], authors: np.ndarray) -> np.ndarray:
        """The score below which a stranger is likelier than the numbered author.

        A true author's score rises with the logarithm of the length, and so does the threshold.
        """
        lengths = np.log(self.compared_words(texts, authors))
        return np.interp(lengths, np.log(list(THRESHOLDS)), list(THRESHOLDS.values()))

    def top_features(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """Tokens that the text uses more than most, and that add most to the author's score."""
        found = {}
        for number, whitening, chunks in self._chunks(texts):
            slopes = whitening.matrix @ whitening.profiles[authors[number]]
            excess = chunks.mean(axis=0).clip(min=0)
            found[number] = top_contributors(whitening.vocabulary, excess * slopes)
        return [found[number] for number in sorted(found)]

    def _chunks(self, texts: Iterable[str]) -> Iterator[tuple[int, _Whitening, np.ndarray]]:
        """Each text's number, its whitening and its centred chunks, in order of chunk size."""
        words = _spaced_words.encode(self._check_questioned(texts))
        tokens = prose_tokens.encode(words.vocabulary)
        sizes = np.array([min(_chunk_size(n), self.largest_chunk_) for n in words.lengths])
        for size in np.unique(sizes):
            if size not in self.whitenings_:
                self.whitenings_[size] = self._fit_whitening(size)
            whitening, numbers = self.whitenings_[size], np.flatnonzero(sizes == size)
            counts, text = chunk_counts(words[numbers], size)
            logs = (counts @ select_counts(tokens, whitening.vocabulary)).log1p()
            for number, rows in pd.RangeIndex(len(text)).groupby(numbers[text]).items():
                yield number, whitening, logs[rows].toarray() - whitening.centre

    def _fit_whitening(self, size: int) -> _Whitening:
        counts, text = chunk_counts(self.words_, size)
        chunks = (counts @ self.tokens_.counts[:, self.shared_]).log1p()
        averaging = normalize(
            sparse.csr_array((np.ones(len(text)), (text, range(len(text))))), "l1"
        )
        texts = averaging @ chunks
        commonest = np.argsort(-texts.sum(axis=0), kind="stable")[:FEATURES]
        chunks, texts = chunks[:, commonest], texts[:, commonest].toarray()
        authors = group_means(texts, self.authors_)
        centre = authors.mean(axis=0)

        # A token is worth less if it varies from chunk to chunk, or between one author's texts.
        drift = ((texts - authors[self.authors_]) ** 2).sum(axis=0)
        drift /= max(len(texts) - len(authors), 1) * np.mean(1 / np.bincount(text))
        _, variance = mean_variance_axis(chunks, axis=0)
        scale = centre**FREQUENCY_POWER / np.sqrt(variance + drift + 1e-6)

        scaling = sparse.diags_array(scale)
        covariance = _within_class_covariance(
            chunks @ scaling, self.authors_[text], authors * scale
        )
        matrix = scaling @ solve_triangular(cholesky(covariance), np.eye(len(scale)))
        profiles = normalize(group_means(normalize((texts - centre) @ matrix), self.authors_))
        vocabulary = pd.Index(self.tokens_.vocabulary[self.shared_[commonest]], object)
        return _Whitening(vocabulary, centre, matrix, profiles)


def _within_class_covariance(X: sparse.csr_array, y: np.ndarray, means: np.ndarray) -> np.ndarray:
    """The covariance of rows around their class's mean, shrunk more when rows are few."""
    rows, features = X.shape
    scatter = 1e-9 * np.eye(features)  # invertible even if no row differs from its mean
    for batch in gen_batches(rows, BATCH):
        residuals = X[batch].toarray() - means[y[batch]]
        scatter += residuals.T @ residuals
    return shrunk_covariance(scatter / rows, shrinkage=features / (features + rows))


def _chunk_size(length: float) -> int:
    return max((size for size in CHUNK_SIZES if 2 * size <= length), default=CHUNK_SIZES[0])
