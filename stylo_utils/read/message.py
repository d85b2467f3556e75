"""What every reader of users' files returns, and the limits that they share."""

import io
import re
import unicodedata
import zipfile
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import IO, NamedTuple

import webencodings

from stylo_utils.errors import StyloError

MAX_BYTES = 100_000_000  # of a message with its attachments, a table or a document
MAX_TEXT_BYTES = 5_000_000  # of the text or HTML in a message
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how .msg, .doc, .xls and encrypted Office files start

_PIECE = re.compile(r".{1,200}\S{0,200}", re.S)  # NFC is quadratic in a run of accents
# Character sets of mail that browsers, and so webencodings, have dropped or never had.
_MAIL_ONLY = re.compile(r"utf-7|hz-gb-2312|iso-2022-(kr|jp-2)|(cp|ibm)(437|85[02])|cp932|cp949")
_ADDRESS = re.compile(r"[^\s<>\"(),;:\[\]]{1,200}@[^\s<>\"(),;:\[\]]+")


class Message(NamedTuple):
    """A message as a mail program shows it. `headers` is decoded and has lower-case names."""

    source: str
    author: str
    date: datetime | None
    headers: dict[str, str]
    body: str

    @property
    def subject(self) -> str:
        return self.headers.get("subject", "")


def decode(data: bytes, charset: str = "utf-8") -> str:
    """Bytes as text. A byte-order mark decides first, then `charset`.

    Mail programs confuse ASCII, Latin-1 and UTF-8, so among those the bytes decide.
    """
    charset = charset.lower()
    if charset in ("", "utf-8", "us-ascii", "iso-8859-1") and data.isascii():
        return data.decode()
    if _MAIL_ONLY.fullmatch(charset):
        return data.decode(charset, "replace").encode(errors="replace").decode()  # no half emoji
    encoding = webencodings.lookup(charset) or webencodings.UTF8
    if encoding.name in ("utf-8", "windows-1252"):
        text = data.decode("utf-8", "ignore")
        invalid = len(data) - len(text.encode())
        valid = invalid and len(text) - len(text.encode("ascii", "ignore"))
        encoding = "windows-1252" if invalid > valid else "utf-8"
    return webencodings.decode(data, encoding)[0]


def tidy(text: str) -> str:
    """One spelling of line ends, accents and spaces, and no white space at the end of a line."""
    if not text.isascii():
        text = text.encode(errors="replace").decode()  # half an emoji, as in a cut tweet
        text = "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))
        text = text.replace("\xa0", " ").replace("\u202f", " ").replace("\ufeff", "")
    return "\n".join(map(str.rstrip, text.splitlines())).strip("\n")


@lru_cache(maxsize=256)
def sender(value: str) -> str:
    """The address in `value`, in lower case; where it has none, the name as it is.

    >>> sender('"Lee, Ann (ann@old.org)" <Ann.Lee@Example.org>'), sender(" Ann  Lee")
    ('ann.lee@example.org', 'Ann Lee')
    """
    value = " ".join(tidy(value[:1000]).split())
    found = _ADDRESS.search(value.rpartition("<")[2])
    return found[0].strip("'").lower() if found else value.strip('"')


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


def read_whole(stream: IO[bytes]) -> bytes:
    """All of a file that cannot be read piece by piece."""
    data = bytearray()
    while block := stream.read(1 << 20):
        data += block
        check_size(len(data))
    return bytes(data)


def check_size(size: int, limit: int | None = None, what: str = "it") -> None:
    if size > (limit := limit or MAX_BYTES):
        raise StyloError(f"{what} is over the limit of {limit / 1e6:,.0f} MB")


def office_archive(data: bytes) -> zipfile.ZipFile:
    """Word and Excel files are zip archives, so a small one can hold a great deal."""
    if data.startswith(COMPOUND_FILE):
        raise StyloError("it has a password or is in an old Office format; save a plain copy")
    archive = zipfile.ZipFile(io.BytesIO(data))
    sizes = (part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    check_size(sum(sizes), what="unpacked, it")
    return archive
