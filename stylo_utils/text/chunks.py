"""Counting the words and punctuation marks of long texts, in chunks of one length."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

MAX_CHUNKS = 400  # a text; a longer one is sampled evenly from start to end
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|-+|\.+|[^\w\s]")
_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "—": "--", "–": "-"})


class Chunks(NamedTuple):
    counts: sparse.csr_array  # chunks by tokens
    owner: np.ndarray  # the number of each chunk's text
    tokens: pd.Index


def tokens(text: str) -> list[str]:
    """Lower-case words and punctuation marks, however the word processor curled them.

    >>> tokens("“Don’t—ever…”")
    ['"', "don't", '--', 'ever', '...', '"']
    """
    found = _TOKEN.findall(unicodedata.normalize("NFKC", text).lower().translate(_PLAIN))
    return ['"' if token == "'" else token for token in found]  # the publisher picks the quotes


def count_chunks(
    texts: Sequence[str], size: int | None = None, vocabulary: pd.Index | None = None
) -> Chunks:
    """Token counts in chunks of `size` words, or in whole texts.

    Chunks overlap a little so that all are full. A text shorter than one is scaled up to it.
    """
    # Arrow splits at white space and numbers the strings, so only distinct ones reach Python.
    split = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(pa.array(texts, pa.large_string())))
    coded = split.flatten().dictionary_encode()
    parts = [tokens(string) for string in coded.dictionary.to_pylist()]
    flat = pd.Index([token for part in parts for token in part], dtype=object)
    vocabulary = flat.unique() if vocabulary is None else vocabulary
    columns = vocabulary.get_indexer(flat)
    rows = np.repeat(np.arange(len(parts)), list(map(len, parts)))[columns >= 0]
    spelling = sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, columns[columns >= 0])),
        shape=(len(parts), len(vocabulary)),
    )
    chunks, owner = [], []
    for number, ids in enumerate(np.split(coded.indices.to_numpy(), split.offsets[1:-1])):
        width = min(size or len(ids), len(ids))
        starts = np.linspace(0, len(ids) - width, min(-(-len(ids) // width), MAX_CHUNKS), dtype=int)
        chunks += [ids[start : start + width] for start in starts]
        owner += [number] * len(starts)
    widths = np.array(list(map(len, chunks)))
    weights = np.repeat((size or widths) / widths, widths).astype(np.float32)
    strings = sparse.csr_array(
        (weights, np.concatenate(chunks), np.r_[0, widths.cumsum()]), (len(chunks), len(parts))
    )
    return Chunks(strings @ spelling, np.array(owner), vocabulary)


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
