"""One message's bytes in; its headers and its visible text out."""

import binascii
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from stylo_utils.corpora.prose import decode, tidy

_FIELD = re.compile(r"^([!-9;-~]+):[ \t]*(.*(?:\n[ \t].*)*)", re.M)


@dataclass(frozen=True)
class Message:
    """A message as a mail program shows it. `headers` has lower-case names."""

    source: str
    author: str
    date: datetime | None
    headers: dict[str, str]
    body: str

    @property
    def subject(self) -> str:
        return self.headers.get("subject", "")


def parse_message(raw: bytes, source: str) -> Message:
    head, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    headers = {k.lower(): " ".join(v.split()) for k, v in _FIELD.findall(decode(head))[::-1]}
    if headers.get("content-transfer-encoding") == "quoted-printable":
        body = binascii.a2b_qp(body)
    date = parsedate_to_datetime(headers["date"]).astimezone(UTC) if "date" in headers else None
    author = headers.get("from", "").lower()
    author = found[0] if (found := re.search(r"[^\s<]+@[^\s>]+", author)) else author
    return Message(source, author, date, headers, tidy(decode(body)))
