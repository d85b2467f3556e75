"""The message that every kind of file is read into, and one spelling of its text and date."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from stylo_utils.errors import StyloError

_PIECE = re.compile(r".{1,200}\S{0,200}", re.S)  # NFC is quadratic in a run of accents


class Message(NamedTuple):
    """A message as a mail program shows it.

    Parameters
    ----------
    source : str
        The file, followed by `#3` for the third message of a mailbox or row of a table.
    author : str
        The sender's address in lower case, or the name if there is no address.
    date : datetime or None
        In UTC.
    headers : dict of str
        The first value of every header field, decoded, under its name in lower case.
    body : str
        The whole text, with what it quotes.

    Examples
    --------
    >>> Message("a.eml", "bo@example.org", None, {"subject": "Lunch"}, "At ten?").subject
    'Lunch'
    """

    source: str
    author: str
    date: datetime | None
    headers: dict[str, str]
    body: str

    @property
    def subject(self) -> str:
        """The Subject header, or nothing."""
        return self.headers.get("subject", "")


# What cannot be read is yielded as an error, not raised, so that the rest is still read.
Found = Iterator[Message | StyloError]


def named_error(source: str, error: Exception) -> StyloError:
    """Any error of a library, such as zipfile or openpyxl, as a line that names the file."""
    if isinstance(error, StyloError):
        return StyloError(f"{source}: {error}")
    cause = getattr(error, "strerror", None) or f"it is damaged or incomplete ({error})"
    return StyloError(f"{source}: {cause}")


def printable(text: str) -> str:
    """With "?" for what is no character, such as half an emoji at the end of a cut tweet."""
    return text.encode(errors="replace").decode()


def tidy(text: str) -> str:
    """One spelling of line ends, accents and spaces, and no white space at the end of a line."""
    if not text.isascii():
        pieces = _PIECE.findall(printable(text))
        text = "".join(unicodedata.normalize("NFC", piece) for piece in pieces)
        text = text.replace("\xa0", " ").replace("\u202f", " ").replace("\ufeff", "")
    return "\n".join(map(str.rstrip, text.splitlines())).strip("\n")


def parse_date(value: str) -> datetime | None:
    """An ISO or mail date in UTC, which is also assumed where it has no zone; else None."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            date = parse(value.strip())
            date = date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            continue
        return date if 1700 < date.year < 2200 else None
    return None
