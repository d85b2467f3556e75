"""One message's bytes in; its headers and its visible text out.

The standard library's parser handles every line of every attachment. This one jumps from
boundary to boundary, and decodes only the parts that a reader would see.
"""

import binascii
import re
from email.errors import HeaderParseError
from email.header import decode_header
from functools import lru_cache
from urllib.parse import unquote

from stylo_utils.errors import StyloError
from stylo_utils.read.message import (
    MAX_TEXT_BYTES,
    Message,
    check_size,
    decode,
    parse_date,
    sender,
    tidy,
)

MAX_NESTING = 30
MAX_PARTS = 50_000

_BLANK_LINE = re.compile(rb"\n(?:\r?\n|[ \t]+\r?\n(?![ \t]|[\w-]+:))")
_HEADER = re.compile(rb"(?:\n?(?:[!-9;-~]+:|[ \t]).*)*+")
_FIELD = re.compile(r"\n([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*+)")
_PARAMETER = re.compile(r';\s*([\w-]+)(?:\*(\d{1,3}))?(\*?)\s*=\s*(?:"([^"]*)"|([^;\s]*))')
_ENCODED = re.compile(r"(?:=\?[\w*.:-]{1,40}\?[bqBQ]\?[^?]{0,2000}\?=(?: (?==\?))?){1,100}")
_MAIL_FIELDS = {"from", "to", "date", "subject", "message-id", "received", "content-type"}


def parse_message(raw: bytes, source: str) -> Message:
    r"""A message in the Internet's format. A header line that is malformed is passed over.

    >>> mail = parse_message(b"Subject: =?utf-8?q?Caf=C3=A9?=\r\n\r\nAt ten?\r\n", "a.eml")
    >>> mail.subject, mail.body
    ('Café', 'At ten?')
    """
    if raw.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):  # saved by a text editor
        raw = decode(raw).encode()
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    fields, content = _split(memoryview(raw.lstrip()))
    if not fields.keys() & _MAIL_FIELDS:
        raise StyloError("it has no mail headers")
    headers = {k: _ENCODED.sub(_decoded, v) if "=?" in v else v for k, v in fields.items()}
    author = fields.get("from") or fields.get("sender", "")
    author = sender(author if "@" in author else _ENCODED.sub(_decoded, author))
    date = parse_date(fields.get("date", ""))
    return Message(source, author, date, headers, tidy(_visible(fields, content, 0)))


def header_fields(text: str) -> dict[str, str]:
    """The first value of each field, unfolded, under its name in lower case."""
    return {name.lower(): " ".join(v.split()) for name, v in _FIELD.findall("\n" + text)[::-1]}


def _split(part: memoryview) -> tuple[dict[str, str], memoryview]:
    if blank := _BLANK_LINE.search(part):
        end, start = blank.span()
    else:  # the text starts at the first line that is no field
        end = start = header.end() if (header := _HEADER.match(part)) else 0
    check_size(end, MAX_TEXT_BYTES, "its header")
    return header_fields(decode(bytes(part[:end]))), part[start:]


def _decoded(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    return "".join(
        decode(piece, (charset or "").partition("*")[0]) if isinstance(piece, bytes) else piece
        for piece, charset in pieces
    )


@lru_cache(maxsize=256)
def _parameters(field: str) -> dict[str, str]:
    """RFC 2231: `name*0`, `name*1` are pieces of one value, and `name*` has percent escapes."""
    pieces: dict[str, dict[int, str]] = {}
    for name, number, escaped, quoted, bare in _PARAMETER.findall(field[:10_000]):
        value = unquote((quoted or bare).split("'", 2)[-1]) if escaped else quoted or bare
        pieces.setdefault(name.lower(), {})[int(number or 0)] = value
    return {name: "".join(map(value.__getitem__, sorted(value))) for name, value in pieces.items()}


def _visible(fields: dict[str, str], content: memoryview, depth: int) -> str:
    kind, disposition = fields.get("content-type", ""), fields.get("content-disposition", "")
    options = _parameters(disposition) | _parameters(kind)
    kind = kind.partition(";")[0].strip().lower()
    if kind == "multipart/encrypted" or (kind.endswith("pkcs7-mime") and not depth):
        raise StyloError("it is encrypted, or sealed with S/MIME")
    if disposition.lower().startswith("attachment") or options.keys() & {"name", "filename"}:
        return ""
    if kind.startswith("multipart/") and kind != "multipart/digest":
        return _multipart(kind, _parts(content, options.get("boundary", "")), depth + 1)
    if "/" in kind and not kind.startswith(("text/plain", "text/html")):
        return ""

    check_size(len(content), MAX_TEXT_BYTES, "its text")
    data, transfer = bytes(content), fields.get("content-transfer-encoding", "").lower()
    if "quoted-printable" in transfer:  # a comment may stand beside it
        data = binascii.a2b_qp(re.sub(rb"=[ \t]+(?=\r?\n)", b"=", data))  # padding, RFC 2045
    elif "base64" in transfer:
        try:
            data = binascii.a2b_base64(data + b"==")
        except binascii.Error as error:
            raise StyloError("its base64 text is damaged") from error
    text = decode(data, options.get("charset", ""))
    if kind.startswith("text/html"):
        from stylo_utils.read.markup import html_text

        return html_text(text)
    if options.get("format", "").lower() == "flowed":
        return _unflowed(text, options.get("delsp", "").lower() == "yes")
    return text


def _parts(content: memoryview, boundary: str) -> list[memoryview]:
    data, mark = b"\n" + content, b"\n--" + boundary.encode()
    if data.count(b"\n--") > MAX_PARTS:
        raise StyloError(f"it has more than {MAX_PARTS:,} parts, or lines that start like one")
    parts, start, at = [], 0, data.find(mark) if boundary else -1
    while at >= 0:
        rest = data[at + len(mark) : at + len(mark) + 80].partition(b"\n")[0]
        if rest.strip() in (b"", b"--"):
            if start:
                parts.append(content[start:at])
            if b"--" in rest:
                return parts
            start = at + len(mark) + len(rest) - 1
        at = data.find(mark, at + len(mark))
    if not start:
        raise StyloError("it is said to have parts, but their boundary is missing")
    return [*parts, content[start:]]


def _multipart(kind: str, pieces: list[memoryview], depth: int) -> str:
    if depth > MAX_NESTING:
        raise StyloError(f"its parts are nested more than {MAX_NESTING} deep")
    parts = [_split(piece) for piece in pieces]
    if kind == "multipart/alternative":  # plain text is quicker to read than its twin in HTML
        parts.sort(key=lambda part: "html" in part[0].get("content-type", "")[:10].lower())
    texts = filter(str.strip, (_visible(*part, depth) for part in parts))
    if kind in ("multipart/alternative", "multipart/related"):
        return next(texts, "")
    kept, size = [], 0
    for text in texts:
        check_size(size := size + len(text), MAX_TEXT_BYTES, "its text")
        kept.append(tidy(text))
    return "\n\n".join(kept)


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next line of the same quote depth."""
    pieces, flowing = [], None
    for line in text.splitlines():
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if depth != flowing or words in ("", "-- "):
            pieces.append("\n" + ">" * depth + " " * bool(depth))
        flowing = depth if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if delete_space and flowing is not None else words)
    return "".join(pieces)
