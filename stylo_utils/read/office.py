"""Opening an Office file, and the text of a Word file."""

import io
import re
import zipfile
import zlib
from typing import IO
from xml.etree import ElementTree

from stylo_utils.errors import StyloError
from stylo_utils.read.limits import COMPOUND_FILE, check_size

# Elements of WordprocessingML (ECMA-376): those that stand for a character, and those not shown.
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = {"pPr", "Fallback", "moveFrom", "del", "txbxContent"}


def office_archive(data: bytes) -> zipfile.ZipFile:
    """The zip archive that a Word or Excel file is, unless it unpacks too far."""
    if data.startswith(COMPOUND_FILE):
        raise StyloError("it has a password or is in an old Office format; save a plain copy")
    archive = zipfile.ZipFile(io.BytesIO(data))
    sizes = (part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    check_size(sum(sizes), what="unpacked, it")
    return archive


def word_text(data: bytes) -> str:
    """The body's paragraphs with tracked changes accepted; no comments, notes or text boxes."""
    try:
        with office_archive(data) as archive:
            parts = filter(re.compile(r"word/document\d*\.xml").fullmatch, archive.namelist())
            return re.sub(r"\n{3,}", "\n\n", _body_text(archive.open(min(parts))))
    except StyloError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, ElementTree.ParseError) as error:
        raise StyloError("it is not a Word document, or it is damaged") from error


def _body_text(xml: IO[bytes]) -> str:
    """`python-docx` would drop tracked insertions."""
    pieces, paragraph_end = [], "\n\n"
    unseen = 0  # how many of the open elements are not shown
    for event, element in ElementTree.iterparse(xml, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if tag in UNSEEN:
            unseen += 1 if event == "start" else -1
        if event == "start" or unseen:
            continue
        if tag == "t":
            pieces.append(element.text or "")
        elif tag in CHARACTERS:
            pieces.append(CHARACTERS[tag])
        elif tag == "pPr" and element.findall("{*}rPr/{*}del"):
            paragraph_end = ""  # a deleted paragraph mark joins the next paragraph on
        elif tag == "p":
            pieces.append(paragraph_end)
            paragraph_end = "\n\n"
        element.clear()
    return "".join(pieces)
