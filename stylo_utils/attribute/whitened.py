"""A Delta that discounts what varies within one author."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.linalg import cholesky, lapack
from scipy.sparse import csr_array

from stylo_utils.attribute.base import Method, length, means, strongest, worded
from stylo_utils.errors import StyloError
from stylo_utils.text.chunks import Prose
from stylo_utils.text.matrices import recurring, take_columns, unit_rows

TOKENS = 1000
CHUNK_SIZES = (30, 125, 500)  # words; a questioned text gets the largest that fits in it twice
FREQUENCY_POWER = 0.3  # common tokens are measured more exactly, and depend less on the subject
LONG_ENOUGH = 30_000  # words, beyond which scores stop rising
MIN_RELIABILITY = 0.3  # so that chance likeness in a very short text is not magnified
BLOCK = 1000  # chunks held densely at a time


class _Space(NamedTuple):
    tokens: pd.Index
    centre: np.ndarray
    whitener: np.ndarray  # chunk @ whitener varies alike in all directions within one author
    profiles: np.ndarray  # one unit row an author


class WhitenedDelta(Method):
    """Cosine Delta after whitening by the covariance of chunks within an author.

    Dialogue, tense and narrator move many words together inside one author's work. Whitening
    shrinks those directions, and what is left tells authors apart across books. As a scikit-learn
    estimator, this is `Attributor("whitened")`.
    """

    def fit(self, texts: Iterable[str], authors: Iterable) -> Self:
        texts, self.authors_ = self._known(texts, authors)
        self.prose_ = Prose(texts)
        self.shared_ = recurring(self.prose_.counts()[0])[0]  # a cast's names drop out
        if not len(self.shared_):
            raise StyloError("the known texts have no word in common, so they cannot be compared")
        words = np.array(list(map(len, self.prose_.texts)))
        self.largest_ = _chunk_size(2 * np.median(words))
        self.words_ = np.bincount(self.authors_, words)
        self.spaces_: dict[int, _Space] = {}  # each is made when a text first needs it
        return self

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        """The cosine with each author, corrected for the sampling noise in the text."""
        texts = worded(texts)
        scores = np.zeros((len(texts), len(self.classes_)))
        for number, space, chunks in self._chunks(texts):
            white = chunks @ space.whitener
            mean = white.mean(axis=0)
            # Noise adds the variance of the mean to its squared length; take that out again.
            noise = white.var(axis=0, ddof=1).sum() / len(white) if len(white) > 1 else 0
            signal = max(mean @ mean - noise, MIN_RELIABILITY * mean @ mean, 1e-12)
            scores[number] = space.profiles @ mean / np.sqrt(signal)
        return scores

    def thresholds(self, texts: Iterable[str], authors: np.ndarray) -> np.ndarray:
        """The score below which a stranger is likelier than the numbered author.

        More words raise a true author's score, so the bar rises with the shorter side's length.
        The line was fitted to development problems with 2 to 10 candidates.
        """
        words = np.minimum([length(text, LONG_ENOUGH) for text in texts], self.words_[authors])
        return 0.08 * np.log10(words.clip(500, LONG_ENOUGH)) - 0.06

    def evidence(self, texts: Iterable[str], authors: np.ndarray) -> list[list[str]]:
        """Tokens that the text uses more than most, and that add most to the author's score."""
        found = {}
        for number, space, chunks in self._chunks(list(texts)):
            slopes = space.whitener @ space.profiles[authors[number]]
            found[number] = strongest(space.tokens, chunks.mean(axis=0).clip(min=0) * slopes)
        return [found[number] for number in sorted(found)]

    def _chunks(self, texts: list[str]) -> Iterator[tuple[int, _Space, np.ndarray]]:
        """Each text's number, its space and its centred chunks. Texts of one size go together."""
        sizes = np.array([_chunk_size(length(text, 2 * self.largest_)) for text in texts])
        sizes = sizes.clip(max=self.largest_)
        for size in np.unique(sizes):
            if size not in self.spaces_:
                self.spaces_[size] = self._space(size)
            space, numbers = self.spaces_[size], np.flatnonzero(sizes == size)
            counts, owner = Prose([texts[n] for n in numbers], space.tokens).counts(size)
            edges = owner.searchsorted(range(len(numbers) + 1))
            for number, start, end in zip(numbers, edges[:-1], edges[1:], strict=True):
                yield int(number), space, np.log1p(counts[start:end].toarray()) - space.centre

    def _space(self, size: int) -> _Space:
        logs, owner = self.prose_.counts(size)
        logs.data = np.log1p(logs.data)
        weights = 1 / np.bincount(owner)[owner]
        by_text = csr_array((weights, (owner, range(len(owner))))) @ logs
        level = by_text.sum(axis=0)[self.shared_]
        kept = np.sort(self.shared_[np.argsort(-level, kind="stable")[:TOKENS]])
        chunks, texts = take_columns(logs, kept).astype(float), by_text[:, kept].toarray()
        authors = means(texts, self.authors_)
        centre = authors.mean(axis=0)

        # A token is worth less if it varies from chunk to chunk, or between one author's texts.
        drift = ((texts - authors[self.authors_]) ** 2).sum(axis=0)
        drift /= max(len(texts) - len(authors), 1) * np.mean(1 / np.bincount(owner))
        variance = (chunks**2).mean(axis=0) - chunks.mean(axis=0) ** 2 + drift
        scale = centre**FREQUENCY_POWER / np.sqrt(variance + 1e-6)
        scatter = np.zeros((len(kept), len(kept)))
        for rows in (slice(start, start + BLOCK) for start in range(0, len(owner), BLOCK)):
            residuals = (chunks[rows].toarray() - authors[self.authors_[owner[rows]]]) * scale
            scatter += residuals.T @ residuals
        one_chunk = scatter.trace() / len(owner)
        scatter[np.diag_indices(len(kept))] += one_chunk + 1e-9
        whitener = lapack.dtrtri(cholesky(scatter), overwrite_c=True)[0]
        whitener *= scale[:, None]
        profiles = unit_rows(means(unit_rows((texts - centre) @ whitener), self.authors_))
        return _Space(self.prose_.tokens[kept], centre, whitener, profiles)


def _chunk_size(words: float) -> int:
    return max((size for size in CHUNK_SIZES if 2 * size <= words), default=CHUNK_SIZES[0])
