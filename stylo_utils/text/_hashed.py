"""Counting hashed n-grams of many texts at once, with no Python loop over the n-grams."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

BLOCK = 1 << 16  # units worked on together: few enough for the processor's cache
_MIXER = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of the product are well mixed


class Units(NamedTuple):
    """The characters or tokens of many texts, as one run of 32-bit codes."""

    codes: np.ndarray
    starts: np.ndarray  # text t is codes[starts[t]:starts[t + 1]]


def characters(texts: Sequence[str]) -> Units:
    """Each character as its code point."""
    joined = "".join(texts).encode("utf-32-le", "replace")
    return Units(np.frombuffer(joined, np.uint32), np.cumsum([0, *map(len, texts)]))


def numbered(texts: Sequence[Sequence[str]]) -> tuple[Units, np.ndarray]:
    """Each token as its place among the distinct tokens, and those tokens."""
    numbers, types = pd.factorize(np.fromiter(chain.from_iterable(texts), object))
    return Units(numbers, np.cumsum([0, *map(len, texts)])), types


def spelt(units: Units, spellings: Iterable[str]) -> Units:
    """`numbered` tokens as checksums of a spelling for each, which are the same in every corpus."""
    sums = (zlib.crc32(spelling.encode("utf-8", "replace")) for spelling in spellings)
    return Units(np.fromiter(sums, np.uint32)[units.codes], units.starts)


def hashes(codes: np.ndarray, longest: int, bits: int) -> Iterator[np.ndarray]:
    """For n from 1 to `longest`, the hash of the n-gram that starts at each place."""
    rolling = np.ones_like(codes)
    for n in range(longest):
        rolling = rolling[: len(codes[n:])]
        rolling = ((rolling ^ rolling >> 15) + codes[n:]) * _MIXER
        yield rolling >> 32 - bits


def count_ngrams(units: Units, longest: int, bits: int, shortest: int = 1) -> sparse.csr_array:
    """How often each text holds each n-gram. There are `2**bits` columns.

    >>> counts = count_ngrams(characters(["aab", "", "b"]), 2, 16)
    >>> [sorted(row.data.tolist()) for row in counts]  # a twice, b, aa, ab; nothing; b
    [[1.0, 1.0, 1.0, 2.0], [], [1.0]]
    """
    found, first = [], 0
    while first < len(units.starts) - 1:
        # A text's number and a hash share one 32-bit key, which sorts quickest.
        starts = units.starts[first : first + 2 ** (32 - bits) + 1]
        starts = starts[: max(starts.searchsorted(starts[0] + BLOCK), 2)]
        rows = np.arange(len(starts) - 1, dtype=np.uint32) << bits
        row = np.repeat(rows, np.diff(starts))
        within = [
            (row[n:] | grams)[row[: len(grams)] == row[n:]]
            for n, grams in enumerate(hashes(units.codes[starts[0] : starts[-1]], longest, bits))
            if n >= shortest - 1
        ]
        keys, counts = np.unique(np.concatenate(within), return_counts=True)
        sizes = np.diff(keys.searchsorted(rows), append=len(keys))
        found.append((counts.astype("f4"), (keys & 2**bits - 1).astype(np.int32), sizes))
        first += len(rows)
    counts, columns, sizes = map(np.concatenate, zip(*found, strict=True))
    ends = np.r_[0, sizes.cumsum()].astype(np.int32)
    return sparse.csr_array((counts, columns, ends), (len(sizes), 2**bits))
