"""Counting the words and punctuation marks of long texts, in chunks of one length."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from stylo_utils.text.tokens import prose_tokens

MAX_CHUNKS = 400  # a text; a longer one is sampled evenly from start to end


class Prose:
    """Texts that are tokenised once. The columns are `tokens`: those given, or all that occur."""

    def __init__(self, texts: Sequence[str], tokens: pd.Index | None = None):
        # Arrow splits at white space and numbers the strings, so only distinct ones reach Python.
        split = pc.utf8_split_whitespace(
            pc.utf8_trim_whitespace(pa.array(texts, pa.large_string()))
        )
        coded = split.flatten().dictionary_encode()
        self.texts = np.split(coded.indices.to_numpy(), split.offsets.to_numpy()[1:-1])
        strings = pc.replace_substring(coded.dictionary, "\0", "").to_pylist()
        found = np.array(prose_tokens(" \0 ".join(strings)), object)  # one call for them all
        between = found == np.array("\0", object)
        string, found = between.cumsum()[~between], pd.Index(found[~between], object)
        self.tokens = found.unique() if tokens is None else tokens
        columns = self.tokens.get_indexer(found)
        cells = string[columns >= 0], columns[columns >= 0]
        self.spelling = sparse.csr_array(
            (np.ones(len(cells[0]), "f4"), cells), shape=(len(strings), len(self.tokens))
        )

    def counts(self, size: int | None = None) -> tuple[sparse.csr_array, np.ndarray]:
        """Token counts in chunks of `size` words, or in whole texts, and each chunk's text.

        Chunks overlap a little so that all are full. A text shorter than one is scaled up to it.
        """
        chunks, owner = [], []
        for number, ids in enumerate(self.texts):
            width = min(size or len(ids), len(ids))
            count = min(-(-len(ids) // width), MAX_CHUNKS)
            starts = np.linspace(0, len(ids) - width, count, dtype=int)
            chunks += [ids[start : start + width] for start in starts]
            owner += [number] * count
        widths = np.array(list(map(len, chunks)))
        weights = np.repeat(((size or widths) / widths).astype("f4"), widths)
        parts = weights, np.concatenate(chunks), np.r_[0, widths.cumsum()].astype(np.int32)
        strings = sparse.csr_array(parts, (len(chunks), self.spelling.shape[0]))
        return strings @ self.spelling, np.array(owner)


def pieces(texts: Sequence[str], most: int = 8, longest: int = 14_000) -> pd.Series:
    """Each text as at most `most` evenly spread pieces, indexed by the text's number.

    A piece has 3,000 to `longest` characters. A text too short for two stays whole.
    """
    cut = []
    for text in texts:
        count = int(np.clip(len(text) // 3000, 1, most))
        step = len(text) // count
        cut.append([text[i * step : (i + 1) * step][:longest] for i in range(count)])
    return pd.Series(cut).explode()
