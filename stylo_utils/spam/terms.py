"""Messages as runs of numbered terms, tokenised once and then sliced into folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix

from stylo_utils.errors import StyloError

SPACE, LETTER, MARK = range(3)
# What each byte of UTF-8 is. Every byte outside ASCII counts as part of a word.
KINDS = bytes(
    SPACE if byte <= 32 else LETTER if byte > 127 or chr(byte).isalnum() else MARK
    for byte in range(256)
)


@dataclass(frozen=True, eq=False)
class Terms:
    """Message `i` is `vocabulary[ids[starts[i]:starts[i + 1]]]`. Every filter accepts this."""

    vocabulary: pa.Array
    hashes: np.ndarray  # of each entry of the vocabulary: the same in every corpus
    ids: np.ndarray
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Any) -> "Terms":
        return self.spans(self.starts[:-1][rows], self.lengths[rows])

    def spans(self, first: np.ndarray, lengths: np.ndarray) -> "Terms":
        """Stretches of `ids`, each as a message of its own."""
        starts = np.r_[0, lengths.cumsum()]
        taken = np.arange(starts[-1]) + np.repeat(first - starts[:-1], lengths)
        return Terms(self.vocabulary, self.hashes, self.ids[taken], starts)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @cached_property
    def counts(self) -> csr_matrix:
        """Messages by vocabulary."""
        return tally(self.ids, self.starts, len(self.vocabulary))

    @cached_property
    def presence(self) -> csr_matrix:
        """`counts` as ones and zeros."""
        return self.counts.sign()

    def among(self, library: pa.Array) -> np.ndarray:
        """Which entries of the vocabulary are in a library."""
        return pc.is_in(self.vocabulary, library).to_numpy(zero_copy_only=False)


Messages = Iterable[str] | Terms


def tokenise(texts: Messages) -> Terms:
    """Lower-case words, numbers and single punctuation marks, as in the three corpora.

    >>> terms = tokenise(["Win $100, win!", ""])
    >>> terms.vocabulary.to_pylist(), terms.ids.tolist(), terms.lengths.tolist()
    (['win', '$', '100', ',', '!'], [0, 1, 2, 3, 0, 4], [6, 0])
    """
    if isinstance(texts, Terms):
        return texts
    if isinstance(texts, str):
        raise StyloError("the messages must be a sequence of strings, not one string")
    texts = list(texts)
    if not all(isinstance(text, str) for text in texts):
        raise StyloError("the messages must be a sequence of strings")
    encoded = [text.lower().encode(errors="replace") + b" " for text in texts]
    joined = b"".join(encoded)
    # Whole-array steps in place of a regular expression: no Python object is made for a token.
    kinds = np.frombuffer(joined.translate(KINDS), np.uint8)
    kept = kinds != SPACE
    opens = kept & ((kinds == MARK) | (np.roll(kinds, 1) != LETTER))
    letters = joined.translate(None, bytes(range(33)))
    offsets = np.r_[np.flatnonzero(opens[kept]), len(letters)]
    tokens = pa.LargeStringArray.from_buffers(
        len(offsets) - 1, *map(pa.py_buffer, (offsets, letters))
    )
    coded = tokens.dictionary_encode()
    starts = np.searchsorted(np.flatnonzero(opens), np.cumsum([0, *map(len, encoded)]))
    hashes = pd.util.hash_array(coded.dictionary.to_numpy(zero_copy_only=False), categorize=False)
    return Terms(coded.dictionary, hashes, coded.indices.to_numpy(), starts)


def tally(columns: np.ndarray, starts: np.ndarray, width: int) -> csr_matrix:
    """How often each column occurs in each run `columns[starts[i]:starts[i + 1]]`."""
    counts = csr_matrix((np.ones(len(columns)), columns, starts), (len(starts) - 1, width))
    # Transposing is a counting sort, which beats sorting each row unless the matrix is very wide.
    counts = counts.tocsc() if width < len(columns) else counts.copy()
    counts.sum_duplicates()
    return counts.tocsr()


def labels(y: ArrayLike, messages: int, fewest: int = 1) -> np.ndarray:
    """Checked labels, true for spam, with at least `fewest` of each kind."""
    y = np.asarray(y)
    if y.shape != (messages,) or not np.isin(y, (0, 1)).all():
        raise StyloError(f"each of the {messages} messages needs a label: 1 for spam, 0 for ham")
    spam = y.astype(bool)
    for kind, found in (("ham", (~spam).sum()), ("spam", spam.sum())):
        if found < fewest:
            raise StyloError(f"too few examples of {kind}: {found}, and it takes {fewest} or more")
    return spam
