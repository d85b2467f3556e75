"""Plain text and Word files, and their paragraphs."""

import re
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from xml.etree import ElementTree

from stylo_utils.errors import StyloError
from stylo_utils.read.message import COMPOUND_FILE, decode, office_archive, read_whole, tidy

MAX_LINES = 2_000_000

_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’»)」]*$")
_WORD_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WORD_UNSEEN = {"pPr", "Fallback", "moveFrom", "del", "txbxContent"}
_DELETED = "{*}rPr/{*}del"


def read_prose(path: str | PathLike[str]) -> str:
    """The whole text of a `.txt`, `.md` or `.docx` file."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return prose_text(read_whole(file))
    except (StyloError, OSError) as error:
        raise StyloError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def prose_text(data: bytes) -> str:
    """The text in the bytes of such a file."""
    office = data.startswith((b"PK\x03\x04", COMPOUND_FILE))
    return tidy(_word_text(data) if office else plain_text(data))


def plain_text(data: bytes) -> str:
    """UTF-8, Windows-1252, or UTF-16 with a byte-order mark. Anything else is refused."""
    text = decode(data).rstrip("\x1a")  # the end-of-file mark of old Windows tools
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise StyloError("it is not plain text; save it as UTF-8 text or as .docx")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise StyloError(f"it has more than {MAX_LINES:,} lines")
    return text


def paragraphs(text: str) -> list[str]:
    r"""Paragraphs between blank lines or, where those are missing or rare, one to a line.

    >>> paragraphs("One that\nwraps.\n\nTwo."), paragraphs("Title\n\nOne.\nTwo.")
    (['One that wraps.', 'Two.'], ['Title', 'One.', 'Two.'])
    """
    blocks = [block.split("\n") for block in re.split(r"\n\n+", tidy(text)) if block]
    inner = [line for block in blocks for line in block[:-1]]
    ends = [bool(_SENTENCE_END.search(line[-9:])) for line in inner]
    if len(blocks) == 1:  # only a paragraph that was wrapped to a width stays whole
        wrapped = sum(not end and 40 < len(x) <= 120 for end, x in zip(ends, inner, strict=True))
        by_line = 2 * wrapped <= len(inner)
    else:
        titled = all(len(b) == 1 and not _SENTENCE_END.search(b[0][-9:]) for b in blocks[:-1])
        by_line = 4 * sum(ends) > 3 * len(inner) and (titled or len(inner) > 10 * len(blocks))
    if by_line:
        return [line.strip() for block in blocks for line in block]
    return [" ".join(map(str.strip, block)) for block in blocks]


def _word_text(data: bytes) -> str:
    """The body's paragraphs with tracked changes accepted; no comments, notes or text boxes."""
    pieces, unseen, paragraph_end = [], 0, "\n\n"
    try:
        with office_archive(data) as archive:
            part = min(filter(re.compile(r"word/document\d*\.xml").fullmatch, archive.namelist()))
            for event, element in ElementTree.iterparse(archive.open(part), ("start", "end")):
                tag = element.tag.rpartition("}")[2]
                if tag == "pPr" and (event, unseen) == ("end", 1) and element.findall(_DELETED):
                    paragraph_end = ""  # a deleted paragraph mark joins the next paragraph on
                if tag in _WORD_UNSEEN:
                    unseen += 1 if event == "start" else -1
                elif event == "end" and not unseen:
                    if tag == "p":
                        pieces.append(paragraph_end)
                        paragraph_end = "\n\n"
                    pieces.append(element.text or "" if tag == "t" else _WORD_MARKS.get(tag, ""))
                    element.clear()
    except StyloError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, ElementTree.ParseError) as error:
        raise StyloError("it is not a Word document, or it is damaged") from error
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces))
