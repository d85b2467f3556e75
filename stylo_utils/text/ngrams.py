"""Counting hashed n-grams of many texts at once, with no Python loop over the n-grams."""

from collections.abc import Sequence

import numpy as np

_MIXER = np.uint32(0x9E3779B1)  # Fibonacci hashing: the top bits of the product are well mixed


def characters(texts: Sequence[str]) -> tuple[np.ndarray, list[int]]:
    """The code points of all the texts in one array, and each text's length."""
    joined = "".join(texts).encode("utf-32-le", "replace")
    return np.frombuffer(joined, np.uint32), list(map(len, texts))


def hashed_ngrams(
    views: Sequence[tuple[np.ndarray, Sequence[int], int]], bits: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each text's distinct n-grams, how many of them it has in each view, and their counts.

    A view is (the units of all texts as 32-bit codes, each text's length, the longest n). Its
    n-grams are hashed to `bits` bits, and view v's are numbered from `v << bits`.

    >>> _, sizes, counts = hashed_ngrams([(*characters(["aab", "", "b"]), 2)], 16)
    >>> sizes.ravel().tolist(), sorted(counts.tolist())  # a twice, b, aa, ab; nothing; b
    ([4, 0, 1], [1, 1, 1, 1, 2])
    """
    # Text, view and hash share one 32-bit key, which sorts quickest, so texts go in blocks.
    shift = bits + (len(views) - 1).bit_length()
    block, found = 2 ** (32 - shift), []
    edges = [np.cumsum([0, *lengths]) for _, lengths, _ in views]
    for start in range(0, len(edges[0]) - 1, block):
        parts, firsts = [], []
        for view, ((codes, _, longest), edge) in enumerate(zip(views, edges, strict=True)):
            edge = edge[start : start + block + 1]
            firsts.append(np.arange(len(edge) - 1, dtype=np.uint32) << shift | view << bits)
            codes, place = codes[edge[0] : edge[-1]], np.repeat(firsts[-1], np.diff(edge))
            rolling = np.ones_like(codes)
            for n in range(longest):
                rolling = rolling[: len(codes[n:])]
                rolling = ((rolling ^ rolling >> 15) + codes[n:]) * _MIXER
                parts.append((place[n:] | rolling >> 32 - bits)[place[: len(rolling)] == place[n:]])
        keys, counts = np.unique(np.concatenate(parts), return_counts=True)
        sizes = np.diff(keys.searchsorted(np.column_stack(firsts).ravel()), append=len(keys))
        found.append(
            ((keys & 2**shift - 1).astype(np.int32), sizes.reshape(-1, len(views)), counts)
        )
    grams, sizes, counts = map(np.concatenate, zip(*found, strict=True))
    return grams, sizes, counts
