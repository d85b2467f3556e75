"""Dividing mail into what a model learns from and what it is tested on."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import wording

MAX_MESSAGES = 600  # an author: the size of the paper's example, so that mailboxes are comparable


class Trial(NamedTuple):
    """One author's cross-validation. `folds` can be scikit-learn's `cv`."""

    texts: np.ndarray
    genuine: np.ndarray  # 1 for the author's messages, -1 for other people's
    folds: list[tuple[np.ndarray, np.ndarray]]  # rows to train on (all genuine), rows to test


def paper_trial(
    mail: pd.DataFrame, author: str, seed: int = 0, *, keep_duplicates: bool = False
) -> Trial:
    """§4.2.2: three random folds, each tested against as many messages by other people."""
    rng = np.random.default_rng([seed, *author.encode()])
    is_own = (mail.author == author).to_numpy()
    own = mail.text[is_own].sample(frac=1, random_state=rng)
    others = mail.text[~is_own].sample(min(2 * MAX_MESSAGES, (~is_own).sum()), random_state=rng)
    own_wording = wording(own)
    if not keep_duplicates:
        own, others = (
            own[~own_wording.duplicated()],
            others[~wording(others).isin(set(own_wording))],
        )
    size = min(len(own), len(others), MAX_MESSAGES)
    if size < 15:
        raise StyloError(
            f"too few messages for three folds: {len(own)} by {author!r} and {len(others)} by "
            "other people, and 15 of each are needed"
        )
    texts = np.array([*own[:size], *others[:size]], dtype=object)
    genuine = np.repeat([1, -1], size)
    return Trial(texts, genuine, three_folds(np.arange(size), size + np.arange(size)))


def three_folds(own: np.ndarray, others: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Train on two thirds of `own`; test on the rest and on a third of `others`."""
    thirds = zip(np.array_split(own, 3), np.array_split(others, 3), strict=True)
    return [(np.setdiff1d(own, held), np.r_[held, negatives]) for held, negatives in thirds]


def by_date(mail: pd.DataFrame, share: float = 2 / 3) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each author's earliest `share` of messages, and the later ones."""
    mail = mail.sort_values("date", kind="stable")
    authors = mail.groupby("author")
    early = authors.cumcount() < (authors.author.transform("size") * share).round()
    return mail[early], mail[~early]
