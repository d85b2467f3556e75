"""One message in; its headers and the text that its reader would see out.

The standard library's `email` parses the headers and their parameters, and undoes the transfer
encodings. It would also visit every line of every attachment, which makes reading a Gmail export
three times slower. So `_parts` cuts a multipart at its boundaries, and a test compares the two.
"""

import email.message
import re
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value
from functools import lru_cache

from stylo_utils.errors import StyloError
from stylo_utils.read.encoding import decode, mail_source, source_bytes
from stylo_utils.read.limits import MAX_TEXT_BYTES, check_size
from stylo_utils.read.markup import flowed_text, html_text
from stylo_utils.read.message import Message, parse_date, printable, tidy
from stylo_utils.read.people import sender

MAX_NESTING = 30
MAX_PARTS = 50_000

# A body is held as its chunks between these, so that nested parts share the text and copy none.
_DASHES = "\n--"
_PARSER = HeaderParser()
_MAIL_FIELDS = {"from", "to", "date", "subject", "message-id", "received", "content-type"}
_END_OF_HEADER = re.compile(r"\n(?:\n|[ \t]+\n(?![ \t]|[\w-]+:))")
_NOT_A_FIELD = re.compile(r"\n(?![!-9;-~]+:|[ \t]).*")  # `email` would stop at such a line
_ENCODED_WORDS = re.compile(r"(?:=\?[\w*.:-]{1,40}\?[bqBQ]\?[^?]{0,2000}\?=(?: (?==\?))?){1,100}")
_QUOTED_OR_COMMENT = re.compile(r'("[^"]*")| \([^()]*\)')
_PADDED_BREAK = re.compile(r"=[ \t]+\n")  # RFC 2045 allows it, and `email` does not know that


def read_message(data: bytes, source: str) -> Message:
    r"""A message in the Internet's format, as in an `.eml` file.

    >>> mail = read_message(b"Subject: =?utf-8?q?Caf=C3=A9?=\r\n\r\nAt ten?\r\n", "a.eml")
    >>> mail.subject, mail.body
    ('Café', 'At ten?')
    """
    return parse_message("".join(mail_source([data])), source)


def parse_message(raw: str, source: str) -> Message:
    """The same for a message that has been through `mail_source`."""
    header, body = _header_and_body(f"\n{raw.lstrip()}".split(_DASHES, MAX_PARTS + 1))
    fields = header_fields(header)
    if _MAIL_FIELDS.isdisjoint(fields):
        raise StyloError("it has no mail headers")
    headers = {name: _decoded(value) for name, value in fields.items()}
    author = fields.get("from") or fields.get("sender", "")
    author = sender(author if "@" in author else _decoded(author))  # a name may mimic an address
    date = parse_date(fields["date"]) if "date" in fields else None
    return Message(source, author, date, headers, tidy(_visible_text(fields, body, depth=0)))


def header_fields(header: str) -> dict[str, str]:
    """The first value of each field, on one line, under its name in lower case."""
    fields = _PARSER.parsestr(_NOT_A_FIELD.sub("", f"\n{header}").lstrip()).raw_items()
    return {name.lower(): " ".join(value.split()) for name, value in reversed(list(fields))}


_part_fields = lru_cache(maxsize=16)(header_fields)  # a mail program heads all its parts alike


def _header_and_body(chunks: list[str]) -> tuple[str, list[str]]:
    """Without a blank line, the text starts at the first line that is no field."""
    top = chunks[0]
    if blank := _END_OF_HEADER.search(top + "\n" if len(chunks) > 1 else top):
        end, start = blank.span()
    else:
        text = _NOT_A_FIELD.search(top)
        end = start = text.start() if text else len(top)
    check_size(end, MAX_TEXT_BYTES, "its header")
    header = top[:end] if top[:end].isascii() else decode(source_bytes(top[:end]))
    return header, [top[start:], *chunks[1:]]


def _decoded(value: str) -> str:
    """A header's value with its encoded words (RFC 2047) as text."""
    if "=?" not in value:
        return value
    return _ENCODED_WORDS.sub(lambda words: _decoded_words(words[0]), value)


@lru_cache(maxsize=256)
def _decoded_words(words: str) -> str:
    try:
        pieces = decode_header(words)
    except HeaderParseError:
        return words
    text = ""
    for piece, label in pieces:  # a label may end in "*" and a language
        text += decode(piece, (label or "").split("*")[0]) if isinstance(piece, bytes) else piece
    return printable(text)


@lru_cache(maxsize=256)
def _value_and_parameters(field: str) -> tuple[str, dict[str, str]]:
    """Of a Content-Type or Content-Disposition."""
    holder = email.message.Message()
    # Its time grows as the square of the length, and it takes all up to a ";" for the value.
    holder["content-type"] = _QUOTED_OR_COMMENT.sub(r"\1;", field[:1000])
    parameters = holder.get_params([])[1:]
    value = field.partition(";")[0].strip().lower()
    return value, {name.lower(): collapse_rfc2231_value(text) for name, text in parameters}


def _visible_text(fields: dict[str, str], body: list[str], depth: int) -> str:
    kind, parameters = _value_and_parameters(fields.get("content-type", ""))
    disposition, details = _value_and_parameters(fields.get("content-disposition", ""))
    if kind == "multipart/encrypted" or (kind.endswith("pkcs7-mime") and depth == 0):
        raise StyloError("it is encrypted, or sealed with S/MIME")
    if disposition.startswith("attachment") or {"name", "filename"} & {*parameters, *details}:
        return ""
    if kind.startswith("multipart/") and kind != "multipart/digest":
        boundary = parameters.get("boundary", "").rstrip()
        return _multipart_text(kind, _parts(body, boundary), depth + 1)
    if "/" in kind and not kind.startswith(("text/plain", "text/html")):
        return ""

    content = _content(_DASHES.join(body), fields.get("content-transfer-encoding", ""))
    text = decode(content, parameters.get("charset", ""))
    if kind.startswith("text/html"):
        return html_text(text)
    if parameters.get("format", "").lower() == "flowed":
        return flowed_text(text, delete_space=parameters.get("delsp", "").lower() == "yes")
    return text


def _content(body: str, transfer_encoding: str) -> bytes:
    check_size(len(body), MAX_TEXT_BYTES, "its text")
    name = re.search("base64|quoted-printable", transfer_encoding.lower())  # it may have a comment
    if not name:
        return source_bytes(body)
    part = email.message.Message()
    part["content-transfer-encoding"] = name[0]
    part.set_payload(source_bytes(_PADDED_BREAK.sub("=\n", body)))
    content = part.get_payload(decode=True)
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise StyloError("its base64 text is damaged")
    assert isinstance(content, bytes)
    return content


def _multipart_text(kind: str, pieces: list[list[str]], depth: int) -> str:
    if depth > MAX_NESTING:
        raise StyloError(f"its parts are nested more than {MAX_NESTING} deep")
    parts = [(_part_fields(header), body) for header, body in map(_header_and_body, pieces)]
    if kind == "multipart/alternative":  # plain text is quicker to read than its twin in HTML
        parts.sort(key=lambda part: part[0].get("content-type", "").lower().startswith("text/html"))
    texts, size = [], 0
    for fields, body in parts:
        text = _visible_text(fields, body, depth)
        if not text.strip():
            continue
        if kind in ("multipart/alternative", "multipart/related"):
            return text
        size += len(text)
        check_size(size, MAX_TEXT_BYTES, "its text")
        texts.append(tidy(text))
    return "\n\n".join(texts)


def _parts(chunks: list[str], boundary: str) -> list[list[str]]:
    """What lies between the lines "--boundary", down to "--boundary--" (RFC 2046)."""
    if len(chunks) > MAX_PARTS + 1:
        raise StyloError(f"it has more than {MAX_PARTS:,} parts, or lines that start like one")
    parts: list[list[str]] = []
    for chunk in chunks[1:]:
        line = chunk[: len(boundary) + 80].partition("\n")[0]
        if line.rstrip() == f"{boundary}--":
            break
        if line.rstrip() == boundary:
            parts.append([chunk[len(line) :]])
        elif parts:
            parts[-1].append(chunk)
    if not (boundary and parts):
        raise StyloError("it is said to have parts, but their boundary is missing")
    return parts
