"""Telling when two spellings name one person."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from stylo_utils.read.message import sender


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the commonest spelling of the same person's name or address.

    >>> usual_spellings(["Ann", "ann.", "Ann", "Bo <BO@example.org>"])
    {'Ann': 'Ann', 'ann.': 'Ann', 'Bo <BO@example.org>': 'bo@example.org'}
    """
    usual: dict[str, str] = {}
    return {
        name: usual.setdefault(_person(name), sender(name))
        for name, _ in Counter(names).most_common()
    }


def _person(name: str) -> str:
    return unicodedata.normalize("NFKC", sender(name)).casefold().rstrip(". ")
