"""Outlook's `.msg` files: a small file system with one stream for each property (MS-OXMSG)."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.parser import HeaderParser

from stylo_utils.errors import StyloError
from stylo_utils.read.encoding import decode
from stylo_utils.read.limits import MAX_TEXT_BYTES, check_size
from stylo_utils.read.markup import html_text
from stylo_utils.read.message import Message, tidy
from stylo_utils.read.mime import header_fields
from stylo_utils.read.people import sender

BODY, HTML, RTF, SUBJECT, MESSAGE_ID, HEADERS = 0x1000, 0x1013, 0x1009, 0x37, 0x1035, 0x7D
# Addresses and name of the author, and of the list or the assistant that sent it for them.
FROM, FROM_NAME, SENDER, SENDER_NAME = (0x5D02, 0x65), 0x42, (0x5D01, 0xC1F), 0xC1A
KIND, SENT, TEXT_CODE_PAGE, HTML_CODE_PAGE = 0x1A, 0x39, 0x3FFD, 0x3FDE
BANNER = "Microsoft Mail Internet Headers Version 2.0"  # Exchange puts it above the headers
# Windows code pages whose usual name is not "windows-" and their number.
CHARSETS = {932: "sjis", 936: "gbk", 950: "big5", 10000: "macintosh", 20866: "koi8-r"}
CHARSETS |= {21866: "koi8-u", 51932: "euc-jp", 51949: "euc-kr", 54936: "gb18030"}
CHARSETS |= dict.fromkeys((50220, 50221, 50222), "iso-2022-jp")
CHARSETS |= {28590 + part: f"iso-8859-{part}" for part in range(1, 16)}


def read_msg(data: bytes, source: str) -> Message:
    """Attachments and attached messages are in folders of the file, which are never opened."""
    import olefile

    file = olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT)

    def stream(name: str) -> bytes:
        if not file.exists(name):
            return b""
        check_size(file.get_size(name), 2 * MAX_TEXT_BYTES, "its text")  # two bytes a character
        return file.openstream(name).read()

    if not (table := stream("__properties_version1.0")):
        raise StyloError("it is not an Outlook message")
    numbers: dict[int, int] = dict(struct.iter_unpack("<2xH4xQ", table[32:]))  # tag, value

    def text(tag: int, code_page: int = TEXT_CODE_PAGE) -> str:
        name = f"__substg1.0_{tag:04X}"
        page = numbers.get(code_page, numbers.get(HTML_CODE_PAGE, 0)) & 0xFFFF
        label = CHARSETS.get(page, f"windows-{page}")
        # The end of a stream's name gives its type: Unicode, 8-bit text or bytes.
        for ending, encoding in {"001F": "utf-16le", "001E": label, "0102": label}.items():
            if content := stream(name + ending):
                return decode(content, encoding).rstrip("\0")
        return ""

    body = text(BODY).strip("\r\n") or html_text(text(HTML, HTML_CODE_PAGE))
    if not body and text(KIND).upper().startswith("IPM.NOTE.SMIME"):
        raise StyloError("it is encrypted, or sealed with S/MIME")
    if not body and not text(HTML) and file.exists(f"__substg1.0_{RTF:04X}0102"):
        raise StyloError("its text is in rich text only; save it from Outlook as .eml or .txt")
    headers = header_fields(HeaderParser().parsestr(text(HEADERS).removeprefix(BANNER).lstrip()))
    addresses = [*map(text, FROM), headers.get("from", ""), *map(text, SENDER)]
    name = text(FROM_NAME) or text(SENDER_NAME)
    author = sender(next((a for a in addresses if "@" in a), name))  # Exchange's own have no "@"
    headers |= {"from": author, "subject": text(SUBJECT), "message-id": text(MESSAGE_ID)}
    date = datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=numbers.get(SENT, 0) // 10**7)
    return Message(source, author, date if 1700 < date.year < 2200 else None, headers, tidy(body))
