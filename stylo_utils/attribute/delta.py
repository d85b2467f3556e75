"""Burrows' Delta, cosine Delta, and a Delta that discounts what varies within one author."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from stylo_utils.attribute.base import Method, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text.chunks import count_chunks

CHUNK_SIZES = (30, 125, 500)  # words; a questioned text gets the largest that fits in it twice
FREQUENCY_POWER = 0.3  # common tokens are measured more exactly, and depend less on the subject
LONG_ENOUGH = 30_000  # words, beyond which scores stop rising
MIN_RELIABILITY = 0.3  # so that chance likeness in a very short text is not magnified


class Delta(Method):
    """The distance between z-scores of the commonest words: Manhattan (Burrows) or cosine."""

    def __init__(self, words: int = 1000, metric: str = "cosine"):
        self.words, self.metric = words, metric

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        texts, numbers = self._known(texts, authors)
        counts, _, tokens = count_chunks(texts)
        totals = pd.Series(counts.sum(axis=0), tokens)[[token[0].isalnum() for token in tokens]]
        if totals.empty:
            raise StyloError("the known texts have no words")
        self.tokens_ = totals.nlargest(self.words).index
        shares = normalize(counts[:, tokens.get_indexer(self.tokens_)].toarray(), "l1")
        self.mean_, self.spread_ = shares.mean(axis=0), shares.std(axis=0, ddof=1)
        self.spread_[self.spread_ < 1e-9] = np.inf
        self.profiles_ = means((shares - self.mean_) / self.spread_, numbers)
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """Minus the distance to each author's mean profile."""
        z = self._z_scores(texts)
        if self.metric == "cosine":
            return normalize(z) @ normalize(self.profiles_).T - 1
        return -cdist(z, self.profiles_, self.metric) / z.shape[1]

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """Words that both the text and the numbered author use more than the others do."""
        shared = self._z_scores(texts).clip(min=0) * self.profiles_[authors]
        return [strongest(self.tokens_, row) for row in shared]

    def _z_scores(self, texts: Iterable[str]) -> np.ndarray:
        counts = count_chunks(worded(texts), vocabulary=self.tokens_).counts
        return (normalize(counts.toarray(), "l1") - self.mean_) / self.spread_


class _Space(NamedTuple):
    tokens: pd.Index
    centre: np.ndarray
    whitener: np.ndarray  # chunk @ whitener varies alike in all directions within one author
    profiles: np.ndarray  # one unit row an author


class WhitenedDelta(Method):
    """Cosine Delta after whitening by the covariance of chunks within an author.

    Dialogue, tense and narrator move many words together inside one author's work. Whitening
    shrinks those directions, and what is left tells authors apart across books.
    """

    def __init__(self, tokens: int = 1000):
        self.tokens = tokens

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        self.texts_, self.authors_ = self._known(texts, authors)
        self.largest_ = _chunk_size(2 * np.median(list(map(length, self.texts_))))
        self.words_ = np.bincount(self.authors_, [length(t, LONG_ENOUGH) for t in self.texts_])
        self.spaces_ = {self.largest_: self._space(self.largest_)}
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The cosine with each author, corrected for the sampling noise in the text."""
        scores = []
        for space, chunks in map(self._chunks, worded(texts)):
            white = chunks @ space.whitener
            mean = white.mean(axis=0)
            # Noise adds the variance of the mean to its squared length; take that out again.
            noise = white.var(axis=0, ddof=1).sum() / len(white) if len(white) > 1 else 0
            signal = max(mean @ mean - noise, MIN_RELIABILITY * mean @ mean, 1e-12)
            scores.append(space.profiles @ mean / np.sqrt(signal))
        return np.array(scores)

    def thresholds(self, texts: Iterable[str], authors: np.ndarray) -> np.ndarray:
        """The score below which a stranger is likelier than the numbered author.

        More words raise a true author's score, so the bar rises with the shorter side's length.
        The line was fitted to development problems with 2 to 10 candidates.
        """
        words = np.minimum([length(text, LONG_ENOUGH) for text in texts], self.words_[authors])
        return 0.08 * np.log10(words.clip(500, LONG_ENOUGH)) - 0.06

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """Tokens that the text uses more than most, and that add most to the author's score."""
        return [
            strongest(s.tokens, chunks.mean(axis=0).clip(min=0) * (s.whitener @ s.profiles[author]))
            for (s, chunks), author in zip(map(self._chunks, texts), authors, strict=True)
        ]

    def _chunks(self, text: str) -> tuple[_Space, np.ndarray]:
        size = min(_chunk_size(length(text)), self.largest_)
        if size not in self.spaces_:
            self.spaces_[size] = self._space(size)
        space = self.spaces_[size]
        return space, count_chunks(
            [text], size, space.tokens
        ).counts.log1p().toarray() - space.centre

    def _space(self, size: int) -> _Space:
        counts, owner, tokens = count_chunks(self.texts_, size)
        weights = 1 / np.bincount(owner)[owner]
        by_text = csr_array((weights, (owner, range(len(owner))))) @ counts.log1p()
        level = by_text.sum(axis=0) * (by_text.sign().sum(axis=0) > 1)  # a cast's names drop out
        kept = np.argsort(-level, kind="stable")[: min(self.tokens, np.count_nonzero(level))]
        if not len(kept):
            raise StyloError("the known texts have no word in common, so they cannot be compared")
        chunks = counts[:, kept].log1p().toarray().astype(float)
        texts = by_text[:, kept].toarray()
        authors = means(texts, self.authors_)
        centre = authors.mean(axis=0)
        # A token is worth less if it varies from chunk to chunk, or between one author's texts.
        drift = ((texts - authors[self.authors_]) ** 2).sum(axis=0) / max(
            len(texts) - len(authors), 1
        )
        variance = chunks.var(axis=0) + drift / np.mean(1 / np.bincount(owner))
        scale = centre**FREQUENCY_POWER / np.sqrt(variance + 1e-6)
        residuals = (chunks - authors[self.authors_[owner]]) * scale
        scatter = residuals.T @ residuals
        scatter += np.eye(len(kept)) * (scatter.trace() / len(chunks) + 1e-9)  # one chunk's worth
        whitener = solve_triangular(cholesky(scatter), np.eye(len(kept))) * scale[:, None]
        profiles = normalize(means(normalize((texts - centre) @ whitener), self.authors_))
        return _Space(tokens[kept], centre, whitener, profiles)


def length(text: str, most: int = 2 * CHUNK_SIZES[-1]) -> int:
    """The number of words, counted no further than it matters."""
    return len(text.split(maxsplit=most))


def _chunk_size(words: float) -> int:
    return max((size for size in CHUNK_SIZES if 2 * size <= words), default=CHUNK_SIZES[0])
