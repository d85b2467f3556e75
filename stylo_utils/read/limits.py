"""How large an input may be."""

from typing import IO

from stylo_utils.errors import StyloError

MAX_BYTES = 100_000_000  # of a message with its attachments, a table or a document
MAX_TEXT_BYTES = 5_000_000  # of the text or HTML in a message
MAX_LINES = 2_000_000
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how .msg, .doc, .xls and encrypted Office files start


def check_size(size: int, limit: int | None = None, what: str = "it") -> None:
    """Refuse what is over `limit`, which is `MAX_BYTES` unless it is given."""
    limit = limit or MAX_BYTES
    if size > limit:
        raise StyloError(f"{what} is over the limit of {limit / 1e6:,.0f} MB")


def check_lines(text: str) -> None:
    if len(text) > MAX_LINES and max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise StyloError(f"it has more than {MAX_LINES:,} lines")


def read_whole(stream: IO[bytes], start: bytes = b"") -> bytes:
    """All of a file that cannot be streamed, of which `start` has been read already."""
    data = bytearray(start)
    while block := stream.read(1 << 20):
        data += block
        check_size(len(data))
    return bytes(data)
