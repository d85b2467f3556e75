"""The hot spot of `NgramVectoriser`: hashing and counting n-grams in whole-array steps.

scikit-learn's vectorisers make a Python string for every n-gram, which takes most of a method's
time. The tests hold this code to `CountVectorizer`'s answers.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from stylo_utils.text.ragged import Ragged, row_starts

BLOCK = 2**16  # characters or tokens counted together: few enough for the processor's cache
_GOLDEN = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of a product with it mix well


def hash_ngrams(codes: np.ndarray, longest: int, bits: int) -> Iterator[np.ndarray]:
    """For n from 1 to `longest`, the hash of the n-gram that starts at each of the 32-bit codes."""
    hashes = np.ones_like(codes)
    for n in range(1, longest + 1):
        last = codes[n - 1 :]  # an n-gram is the one before it, and one more code
        hashes = hashes[: len(last)]
        hashes = ((hashes ^ (hashes >> 15)) + last) * _GOLDEN
        yield hashes >> (32 - bits)


def count_ngrams(texts: Ragged, ngram_range: tuple[int, int], bits: int) -> sparse.csr_array:
    """How often each row of codes holds each n-gram. There are `2**bits` columns."""
    blocks = [_count_block(block, ngram_range, bits) for block in _blocks(texts, 2 ** (32 - bits))]
    counts, columns, lengths = map(np.concatenate, zip(*blocks, strict=True))
    starts = row_starts(lengths).astype(np.int32)
    return sparse.csr_array((counts, columns, starts), (len(texts), 2**bits))


def _blocks(texts: Ragged, most_texts: int) -> Iterator[Ragged]:
    first = 0
    while first < len(texts):
        fitting = texts.starts.searchsorted(texts.starts[first] + BLOCK) - 1 - first
        starts = texts.starts[first : first + np.clip(fitting, 1, most_texts) + 1]
        yield Ragged(texts.values[starts[0] : starts[-1]], starts - starts[0])
        first += len(starts) - 1


def _count_block(
    texts: Ragged, ngram_range: tuple[int, int], bits: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # A cell's row and column share one 32-bit key, so a single sort counts all the cells.
    row_keys = np.arange(len(texts), dtype=np.uint32) << bits
    row = np.repeat(row_keys, texts.lengths)
    shortest, longest = ngram_range
    keys = []
    for n, columns in enumerate(hash_ngrams(texts.values, longest, bits), 1):
        if n >= shortest:
            begins_in, ends_in = row[: len(columns)], row[n - 1 :]
            keys.append((begins_in | columns)[begins_in == ends_in])
    cells, counts = np.unique(np.concatenate(keys), return_counts=True)
    row_lengths = np.diff(cells.searchsorted(row_keys), append=len(cells))
    return counts.astype(np.float32), (cells & (2**bits - 1)).astype(np.int32), row_lengths
