"""Token and grammar statistics from spaCy's small English model."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stylo_utils.corpora.archives import unzipped
from stylo_utils.corpora.downloads import download, has_sha256
from stylo_utils.errors import CorpusUnavailable
from stylo_utils.paths import cache_folder, replacing

MODEL, RELEASE = "en_core_web_sm", "en_core_web_sm-3.8.0"
ADDRESS = (
    "https://github.com/explosion/spacy-models/releases/download/"
    f"{RELEASE}/{RELEASE}-py3-none-any.whl"
)
SHA256 = "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"
PARSED_CHARACTERS = 1500  # of each text: parsing costs a hundred times as much as counting
REMEMBERED = 10_000  # texts whose statistics stay in memory, so that none is parsed twice
_PARSED: dict[str, dict[str, float]] = {}
_PHRASES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb", "ADP": "prepositional"}
_PHRASES |= {"ADJ": "adjective", "ADV": "adverb"}


@cache
def english() -> Any:
    """spaCy's English model: installed, or else fetched once. None if it cannot be had.

    Examples
    --------
    >>> [token.tag_ for token in english()("It is signed.")]  # doctest: +SKIP
    ['PRP', 'VBZ', 'VBN', '.']
    """
    import spacy

    source: str | Path = MODEL
    if not spacy.util.is_package(MODEL):
        wheel = cache_folder() / "models" / f"{RELEASE}.whl"
        try:
            source = unzipped(download(wheel, {ADDRESS: has_sha256(SHA256)})) / MODEL / RELEASE
        except (CorpusUnavailable, OSError):
            return None
    return spacy.load(source, exclude=["ner", "lemmatizer"])


def parse_statistics(texts: Sequence[str], keep: bool = False) -> dict[str, pd.DataFrame]:
    """The tables "token statistics" and "grammar statistics", or neither without spaCy's model.

    Parameters
    ----------
    texts : sequence of str
        The first 1,500 characters of each are parsed.
    keep : bool, default False
        Cache the statistics on disk. It is for public corpora, never for a user's texts.

    Examples
    --------
    >>> tables = parse_statistics(["The dog sat on the mat."])  # doctest: +SKIP
    >>> tables["grammar statistics"]["depth max"].tolist()  # doctest: +SKIP
    [3.0]
    """
    samples = [" ".join(text[:PARSED_CHARACTERS].split()) for text in texts]
    digest = hashlib.sha256(Path(__file__).read_bytes() + repr(samples).encode()).hexdigest()
    path = cache_folder() / "parses" / f"{digest[:16]}.parquet"
    table = None
    if keep:
        with suppress(OSError, ValueError):  # absent or damaged: either way, parse again
            table = pd.read_parquet(path)
    if table is None:
        if english() is None:
            return {}
        table = _parse(samples)
        if keep:
            with replacing(path) as partial:
                table.to_parquet(partial)
    return {
        "token statistics": table.filter(regex="^(tag|length) "),
        "grammar statistics": table.filter(regex="^(depth|phrase|relation) "),
    }


def _parse(samples: list[str]) -> pd.DataFrame:
    if len(_PARSED) > REMEMBERED:
        _PARSED.clear()
    new = [sample for sample in dict.fromkeys(samples) if sample not in _PARSED]
    _PARSED.update(zip(new, map(_statistics, english().pipe(new, batch_size=32)), strict=True))
    return pd.DataFrame([_PARSED[sample] for sample in samples]).fillna(0.0).sort_index(axis=1)


def _statistics(doc: Any) -> dict[str, float]:
    """The depth of a text's parse trees, and the share of each tag, length, phrase and relation."""
    depths = [max(sum(1 for _ in token.ancestors) for token in s) for s in doc.sents] or [0]
    heads = [token for token in doc if token.n_lefts + token.n_rights]  # each heads one phrase
    counters = {
        "tag": Counter(token.tag_ for token in doc),
        "length": Counter(min(len(token), 20) for token in doc),
        "phrase": Counter(_PHRASES.get(token.pos_, "other") for token in heads),
        "relation": Counter(token.dep_ for token in doc),
    }
    statistics = {
        "depth mean": float(np.mean(depths)),
        "depth max": float(max(depths)),
        "length mean": sum(map(len, doc)) / max(len(doc), 1),
    }
    for kind, counter in counters.items():
        statistics |= {f"{kind} {name}": n / counter.total() for name, n in counter.items()}
    return statistics
