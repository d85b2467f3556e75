"""Rewriting a text character by character, to hide what a method should not see."""

import re
import unicodedata
from collections.abc import Callable

_UNCURLED = {"‘": "'", "’": "'", "“": '"', "”": '"', "—": "--", "–": "-"}
_SINGLE_QUOTE = re.compile(r"'(?:(?![^\W_])|(?<![^\W_]'))")  # not an apostrophe inside a word


class _Translation(dict[int, str]):
    """A table for `str.translate` that asks `rule` about each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]):
        self.rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self.rule(chr(code))
        return self[code]


def _letter_or_space(character: str) -> str:
    category = unicodedata.category(character)
    if character in "'’\ufe0f" or category == "Cf":
        return ""
    if category == "So" or unicodedata.name(character, "").startswith("CJK"):
        return f" {character} "  # an emoji or an ideograph is a word by itself
    return character if category[0] in "LMN" or character == "\n" else " "


def _kind(character: str) -> str:
    if character.isupper():
        return "A"
    if character.isdigit():
        return "0"
    return "a" if unicodedata.category(character)[0] in "LM" else character


_LETTERS, _KINDS = _Translation(_letter_or_space), _Translation(_kind)


def letters_only(text: str) -> str:
    """Lower case, with no apostrophes, and with spaces for all other punctuation.

    >>> letters_only("Don't e-mail Zoë")
    'dont e mail zoë'
    """
    return unicodedata.normalize("NFC", text).lower().translate(_LETTERS)


def undo_typesetting(text: str) -> str:
    """Lower case, with one kind of quotation mark and of dash: the publisher picks those.

    >>> undo_typesetting("‘Don’t—ever…’")
    '"don\\'t--ever..."'
    """
    text = unicodedata.normalize("NFKC", text).lower()
    for curled, plain in _UNCURLED.items():
        text = text.replace(curled, plain)
    return _SINGLE_QUOTE.sub('"', text)


def shape(text: str) -> str:
    """A text's word shapes: only capitals, digits, punctuation and spacing are left.

    Parameters
    ----------
    text : str
        In any script. A capital becomes "A", a digit "0", and a run of other letters "a".

    Examples
    --------
    >>> shape("Łukasz,  call FERC at 5!!")
    'Aa,  a AAAA a 0!!'
    """
    return re.sub("aa+", "a", text.translate(_KINDS))


def marked(text: str) -> str:
    """The text between ASCII's marks for a start and an end, so that n-grams see its edges."""
    return f"\x02{text}\x03"
