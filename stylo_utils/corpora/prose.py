"""Plain text and Word files, and their paragraphs."""

import re
from os import PathLike
from pathlib import Path


def read_prose(path: str | PathLike[str]) -> str:
    """The text of a `.txt`, `.md` or `.docx` file."""
    return tidy(decode(Path(path).read_bytes()))


def paragraphs(text: str) -> list[str]:
    """Paragraphs between blank lines or, where there are none, one to a line."""
    blocks = re.split(r"\n\s*\n", text.strip())
    return [" ".join(b.split()) for b in (blocks if blocks[1:] else text.split("\n")) if b.strip()]


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def tidy(text: str) -> str:
    return "\n".join(map(str.rstrip, text.splitlines())).strip("\n")
