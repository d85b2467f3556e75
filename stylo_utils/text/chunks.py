"""Cutting long texts into parts of a like length, and counting chosen tokens in them."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import pandas as pd
from scipy import sparse

from stylo_utils.text.tokens import Tokens

MAX_CHUNKS = 400  # a text; a longer one is sampled evenly from start to end
MAX_PIECES, SHORTEST_PIECE, LONGEST_PIECE = 8, 3000, 14_000


def chunk_counts(tokens: Tokens, size: int) -> tuple[sparse.csr_array, np.ndarray]:
    """Token counts in chunks of `size` tokens, and the number of the text that each comes from.

    Chunks overlap a little so that all are full. A text shorter than one is scaled up to it.

    >>> counts, text = chunk_counts(Tokens.from_lists(["aabbb", "a"]), size=3)
    >>> counts.toarray().tolist(), text.tolist()
    ([[2.0, 1.0], [0.0, 3.0], [3.0, 0.0]], [0, 0, 1])
    """
    offsets = [_chunk_offsets(length, size) for length in tokens.lengths]
    text = np.repeat(np.arange(len(tokens)), list(map(len, offsets)))
    lengths = tokens.lengths[text].clip(max=size)
    chunks = tokens.spans(tokens.starts[text] + np.concatenate(offsets), lengths)
    return sparse.diags_array(size / lengths.clip(min=1)) @ chunks.counts, text


def _chunk_offsets(length: int, size: int) -> np.ndarray:
    count = min(ceil(length / size), MAX_CHUNKS) if length > size else 1
    return np.linspace(0, max(length - size, 0), count, dtype=int)


def pieces(texts: Sequence[str]) -> pd.Series:
    """Each text as at most eight evenly spread pieces, indexed by the text's number.

    A piece has 3,000 to 14,000 characters. A text too short for two stays whole.
    """
    cut, numbers = [], []
    for number, text in enumerate(texts):
        count = min(max(len(text) // SHORTEST_PIECE, 1), MAX_PIECES)
        step = len(text) // count
        cut += [text[i * step : (i + 1) * step][:LONGEST_PIECE] for i in range(count)]
        numbers += [number] * count
    return pd.Series(cut, numbers, dtype=object)


def select_counts(tokens: Tokens, wanted: pd.Index) -> sparse.csr_array:
    """`tokens.counts`, but with a column for each `wanted` token, whether it occurs or not.

    >>> select_counts(Tokens.from_lists(["abb"]), pd.Index(["b", "z"])).toarray().tolist()
    [[2.0, 0.0]]
    """
    places = wanted.get_indexer(tokens.vocabulary)  # -1 for a token that is not wanted
    (found,) = np.nonzero(places >= 0)
    shape = len(tokens.vocabulary), len(wanted)
    return tokens.counts @ sparse.csr_array((np.ones(len(found)), (found, places[found])), shape)
