"""Good-word attacks: a spammer pads a message with words that are typical of real mail."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from stylo_utils.errors import StyloError
from stylo_utils.spam.concentration import proclivity
from stylo_utils.spam.inputs import Messages, check_labels, tokenise
from stylo_utils.text import Tokens
from stylo_utils.text.ragged import row_starts

ATTACKS = {"passage": 200, "scattered": 100, "chosen": 50}  # and the tokens that each adds


def good_word_attack(X: Messages, y: ArrayLike, attack: str, seed: int = 0) -> Tokens:
    """The spam among these messages, padded with words from the ham among them.

    These are passive attacks: the spammer never sees the filter's answers.

    Parameters
    ----------
    X : sequence of str, or Tokens
        The messages.
    y : array-like
        1 for spam and 0 for ham.
    attack : {"passage", "scattered", "chosen"}
        Adds 200 consecutive tokens of ham at the end, 100 random ham words at random places, or
        the 50 words most typical of the ham at the front.
    seed : int, default 0
        For the random choices.

    Examples
    --------
    >>> padded = good_word_attack(["plan memo", "win cash"], [0, 1], "chosen")
    >>> padded.lengths.tolist(), padded.vocabulary[padded.values[-4:]].tolist()
    ([52], ['plan', 'memo', 'win', 'cash'])

    References
    ----------
    Lowd and Meek (2005). Good word attacks on statistical spam filters.
    """
    if attack not in ATTACKS:
        raise StyloError(f"no attack {attack!r}; there are: {', '.join(ATTACKS)}")
    tokens = tokenise(X)
    is_spam = check_labels(y, len(tokens))
    ham, spam = tokens[~is_spam], tokens[is_spam]
    leaning = proclivity(tokens, is_spam)
    if not (leaning > 0).any():
        raise StyloError("no word is more typical of the ham than of the spam")
    rng, size = np.random.default_rng(seed), ATTACKS[attack]

    # `words` and `places` get a row for each spam, and a column for each token that it gains.
    shape = len(spam), size
    first, end = spam.starts[:-1, None], spam.starts[1:, None]
    if attack == "passage":
        passages = rng.integers(len(ham.values), size=end.shape) + np.arange(size)
        words, places = ham.values.take(passages, mode="wrap"), end.repeat(size, axis=1)
    elif attack == "scattered":
        words, places = rng.choice(ham.counts.indices, shape), rng.integers(first, end + 1, shape)
    else:
        best = np.argsort(-leaning, kind="stable")[: (leaning > 0).sum()]
        words, places = np.resize(best[:size], size), first.repeat(size, axis=1)
    values = np.insert(spam.values, places.ravel(), np.broadcast_to(words, shape).ravel())
    return replace(spam, values=values, starts=row_starts(spam.lengths + size))
