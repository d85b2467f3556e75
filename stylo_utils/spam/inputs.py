"""What every filter is given: messages, as text or as tokens, and their labels."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import gen_batches

from stylo_utils.errors import StyloError
from stylo_utils.text import Tokens, spam_tokens
from stylo_utils.text.ragged import row_starts
from stylo_utils.text.tokens import as_texts

BLOCK = 2000  # messages tokenised together: the work takes ten times the memory of its result
Messages = Iterable[str] | Tokens


def tokenise(texts: Messages) -> Tokens:
    """Messages as `spam_tokens`. Every filter accepts these, so mail is tokenised only once.

    Parameters
    ----------
    texts : sequence of str
        The messages. `Tokens` are returned as they are.

    Examples
    --------
    >>> tokens = tokenise(["Win $100, win!", ""])
    >>> tokens.vocabulary.tolist(), tokens.tolist()
    (['win', '$', '100', ',', '!'], [[0, 1, 2, 3, 0, 4], []])
    """
    if isinstance(texts, Tokens):
        return texts
    texts = as_texts(texts)
    blocks = [spam_tokens.encode(texts[rows]) for rows in gen_batches(len(texts), BLOCK)]
    # Each block has its own vocabulary, so its tokens are renumbered for the joint one.
    numbers, vocabulary = pd.factorize(np.concatenate([block.vocabulary for block in blocks]))
    ends = np.cumsum([len(block.vocabulary) for block in blocks])
    renumberings = np.split(numbers.astype(np.int32), ends)
    values = np.concatenate([renumberings[i][block.values] for i, block in enumerate(blocks)])
    lengths = np.concatenate([block.lengths for block in blocks])
    return Tokens(values, row_starts(lengths), vocabulary)


def check_labels(y: ArrayLike, messages: int, fewest: int = 1) -> np.ndarray:
    """The labels as booleans, true for spam, if there are at least `fewest` of each kind."""
    y = np.asarray(y)
    if y.shape != (messages,) or not np.isin(y, (0, 1)).all():
        raise StyloError(f"each of the {messages} messages needs a label: 1 for spam, 0 for ham")
    spam = y.astype(bool)
    for kind, found in (("ham", (~spam).sum()), ("spam", spam.sum())):
        if found < fewest:
            raise StyloError(f"too few examples of {kind}: {found}, and it takes {fewest} or more")
    return spam
