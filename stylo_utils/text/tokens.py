"""Cutting text up, in one way for each purpose.

`words` and `sentences` are what was said, `style_tokens` is how it was typed, and `prose_tokens`
is what is left of a writer's words and marks after a publisher has set them.
"""

import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

from stylo_utils.errors import StyloError

MAX_SENTENCE = 150  # words; a longer run is cut into pieces, as links grow with its square

# One line break is only a hard wrap, which the mail client chose; a blank line is the writer's.
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]{0,3}\s|[。！？]|\n[^\S\n]*\n")
_STYLE_TOKEN = re.compile(r"[^\W\d]+(?:'\w+)?|\d+| {2,}|[^ ]")
_PROSE_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|-+|\.+|[^\w\s]")
_UNCURLED = {"‘": "'", "’": "'", "“": '"', "”": '"', "—": "--", "–": "-"}


class _Spacing(dict[int, str]):
    """A `str.translate` table that decides about each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in "'’\ufe0f" or category == "Cf":
            self[code] = ""
        elif category == "So" or unicodedata.name(character, "").startswith("CJK"):
            self[code] = f" {character} "  # an emoji or an ideograph is a word by itself
        else:
            self[code] = character if category[0] in "LMN" else " "
        return self[code]


_SPACING = _Spacing()


def words(text: str) -> list[str]:
    """The words of a text, in any script.

    >>> words("Don't e-mail Zoë!")
    ['dont', 'e', 'mail', 'zoë']
    """
    return unicodedata.normalize("NFC", text).lower().translate(_SPACING).split()


def sentences(text: str) -> list[list[str]]:
    """The words of each sentence.

    >>> sentences("Is it signed? Thanks. Lynn")
    [['is', 'it', 'signed'], ['thanks'], ['lynn']]
    """
    return [
        found[start : start + MAX_SENTENCE]
        for found in map(words, _SENTENCE_END.split(text))
        for start in range(0, len(found), MAX_SENTENCE)
    ]


def style_tokens(text: str) -> list[str]:
    r"""Words in their own case, numbers, single marks, line breaks and double spaces.

    >>> style_tokens("Don't!  At 5\n")
    ["Don't", '!', '  ', 'At', '5', '\n']
    """
    return _STYLE_TOKEN.findall(text)


def prose_tokens(text: str) -> list[str]:
    """Lower-case words and punctuation marks, however the word processor curled them.

    >>> prose_tokens("“Don’t—ever…”")
    ['"', "don't", '--', 'ever', '...', '"']
    """
    text = unicodedata.normalize("NFKC", text).lower()
    for curled, plain in _UNCURLED.items():  # many times quicker than `translate` beyond ASCII
        text = text.replace(curled, plain)
    found = _PROSE_TOKEN.findall(text)
    return ['"' if token == "'" else token for token in found]  # the publisher picks the quotes


def marked(text: str) -> str:
    """The text between ASCII's marks for a start and an end, so that n-grams see its edges."""
    return f"\x02{text}\x03"


def as_texts(texts: Iterable[str]) -> list[str]:
    """Any sequence of strings as a list, or an error that says what it was."""
    if isinstance(texts, str | bytes):
        raise StyloError("expected a sequence of messages, not one string: put it in a list")
    if getattr(texts, "ndim", 1) != 1:
        raise StyloError("expected a sequence of messages, not a table: pass its text column")
    texts = list(texts)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise StyloError(f"message {number} is {type(text).__name__}, not text")
    if not texts:
        raise StyloError("there are no messages")
    return texts


def wording(texts: pd.Series) -> pd.Series:
    """What two messages must share to be duplicates: their words, in order."""
    return texts.map(lambda text: " ".join(words(text)))
