"""Ways to disturb a message: a spammer's innocent words, and a shuffle."""

from dataclasses import replace

import numpy as np

from stylo_utils.spam.concentration import proclivity
from stylo_utils.spam.terms import Terms

ATTACKS = {"passage": 200, "scattered": 100, "chosen": 50}  # and the terms that each adds


def padded(terms: Terms, spam: np.ndarray, attack: str, seed: int = 0) -> Terms:
    """The spam among these messages, padded from the ham among them.

    A "passage" of ham goes at the end; random ham words are "scattered" through the message; or
    the words most typical of the ham are "chosen", and go at the front.
    """
    rng, size = np.random.default_rng(seed), ATTACKS[attack]
    ham, victims = terms[~spam], terms[spam]
    shape = len(victims), size
    first, end = victims.starts[:-1, None], victims.starts[1:, None]
    if attack == "passage":
        passages = rng.integers(len(ham.ids), size=end.shape) + np.arange(size)
        words, places = ham.ids.take(passages, mode="wrap"), end
    elif attack == "scattered":
        words, places = rng.choice(ham.presence.indices, shape), rng.integers(first, end + 1, shape)
    else:
        leaning = proclivity(terms, spam)
        best = np.argsort(-leaning, kind="stable")
        words, places = np.resize(best[leaning[best] > 0], size), first
    ids = np.insert(victims.ids, *(np.broadcast_to(a, shape).ravel() for a in (places, words)))
    return replace(victims, ids=ids, starts=victims.starts + size * np.arange(len(victims) + 1))


def shuffled(terms: Terms, seed: int = 0) -> Terms:
    """Each message with its terms in random order."""
    owners = np.repeat(np.arange(len(terms)), terms.lengths)
    order = np.argsort(owners + np.random.default_rng(seed).random(len(owners)))
    return replace(terms, ids=terms.ids[order])
