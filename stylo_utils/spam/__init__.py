"""Spam filters: three that borrow from the immune system, and ours."""

from stylo_utils.spam.attacks import good_word_attack
from stylo_utils.spam.calibrated import SpamFilter
from stylo_utils.spam.concentration import SELECTORS, Concentrations, LocalConcentrations
from stylo_utils.spam.guarded import GuardedFilter
from stylo_utils.spam.inbox import filter_mail
from stylo_utils.spam.inputs import tokenise
from stylo_utils.spam.stream import StreamFilter, affinity, binary_vectors

__all__ = [
    "SELECTORS",
    "Concentrations",
    "GuardedFilter",
    "LocalConcentrations",
    "SpamFilter",
    "StreamFilter",
    "affinity",
    "binary_vectors",
    "filter_mail",
    "good_word_attack",
    "tokenise",
]
