"""The messages that `Verifier` learns from, and the folds in which it holds them out."""

import logging
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts, words

log = logging.getLogger(__name__)

MIN_KNOWN = MIN_REFERENCE = 10
MAX_KNOWN = MAX_REFERENCE = 5000
FOLDS = 3


def known_messages(texts: Iterable[str]) -> pd.DataFrame:
    """The `text` and `fold` of the author's latest distinct messages."""
    distinct = [text for text in dict.fromkeys(as_texts(texts)) if words(text[:200])]
    if len(distinct) < MIN_KNOWN:
        raise StyloError(
            f"too few known messages: {len(distinct)} distinct ones with words, "
            f"and {MIN_KNOWN} are needed"
        )
    latest = pd.Series(distinct[-MAX_KNOWN:], dtype=object)
    return pd.DataFrame({"text": latest, "fold": _contiguous_folds(len(latest))})


def reference_messages(
    texts: Iterable[str] | None, authors: Iterable[str] | None, known: Collection[str]
) -> pd.DataFrame:
    """The `text` and `fold` of other people's messages. With too few of them, there are no rows."""
    texts = texts if isinstance(texts, Collection) else list(texts or ())
    texts = as_texts(texts) if len(texts) else []
    people = [""] * len(texts) if authors is None else list(authors)
    if len(people) != len(texts):
        raise StyloError(f"{len(people)} reference authors for {len(texts)} reference messages")
    table = pd.DataFrame({"text": texts, "person": people}, dtype=object).drop_duplicates("text")
    table = table.loc[[text not in known and bool(text.strip()) for text in table.text]]
    # Against one other person, every stranger who is unlike that person would pass as the author.
    if len(table) < MIN_REFERENCE or (authors is not None and table.person.nunique() < 2):
        log.warning(
            "with no reference mail (%d messages by at least two other people) the verifier is "
            "one-class: it is much weaker, and never says 'consistent'",
            MIN_REFERENCE,
        )
        table = table[:0]
    evenly_spaced = np.linspace(0, len(table) - 1, min(len(table), MAX_REFERENCE)).astype(int)
    table = table.iloc[evenly_spaced]
    # An impostor is a stranger, so a fold holds out whole people.
    person, names = pd.factorize(table.person, use_na_sentinel=False)
    folds = person % FOLDS if len(names) > 1 else _contiguous_folds(len(table))
    return table[["text"]].assign(fold=folds)


def _contiguous_folds(size: int) -> np.ndarray:
    """Folds of neighbouring messages: a random fold would share its threads with the others."""
    return np.arange(size) * FOLDS // size
