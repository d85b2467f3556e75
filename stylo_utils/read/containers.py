"""Folders, archives and mailboxes, opened in place and read one message at a time.

What cannot be read is yielded as an error, not raised, so that the rest is still read.
"""

import os
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

from stylo_utils.errors import StyloError
from stylo_utils.read import message, tables
from stylo_utils.read.message import COMPOUND_FILE, Message, check_size, decode, read_whole, tidy
from stylo_utils.read.mime import header_fields, parse_message
from stylo_utils.read.prose import prose_text
from stylo_utils.read.tables import Columns, Found

MAX_EXPANSION = 200  # times an archive's size, beyond the first FREE_BYTES
FREE_BYTES = 100_000_000
BLOCK = 1 << 20

TABLES = {
    ".csv": tables.read_delimited,
    ".tsv": tables.read_delimited,
    ".xlsx": tables.read_workbook,
    ".json": tables.read_json,
    ".jsonl": tables.read_json_lines,
    ".ndjson": tables.read_json_lines,
}
PROSE = (".txt", ".md", ".docx")
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
# Indexes and settings that mail programs and file managers keep beside the mail.
_STRAY = re.compile(
    r"(?:^|/)(?:\.[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini|table_of_contents|dovecot[^/]*"
    r"|maildirfolder|subscriptions|(?:msgFilterRules|popstate)\.dat|archive_browser\.html"
    r"|[^/]*\.(?:msf|plist|emlxpart))$|(?:^|/)(?:__MACOSX|\.git|\.ipynb_checkpoints)/"
    r"|\.mbox/(?:.*/)?Attachments/|(?:^|/)tmp/\d{9,}\.\w+\.[^/]*$"
)
# A sentence may start with "From " too, so a mailbox's separator needs a date or a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?:.{0,300}\b[A-Z][a-z]{2},? +(?:[A-Z][a-z]{2} +\d\d?|\d\d? [A-Z][a-z]{2} \d{4}) +"
    rb"\d\d?:\d\d.{0,40}|(?:\S{0,300}|\S{1,300} .{0,40}\d{4}.{0,30}) ?\r?(?=\n(?i:From|Date|To"
    rb"|Subject|Received|Return-Path|Delivered-To|Message-ID|MIME-Version|Content-Type|X-[\w-]{1,50}"
    rb"):))(?=\n)"
)
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")
# Thunderbird keeps a deleted or moved message, with bit 8 set, until the folder is compacted.
_EXPUNGED = re.compile(r"(?i)[\da-f]{3}[89a-f]")
_HEADER = re.compile(r"\s*(?:From .*\n)?[\w-]+:")


def files_under(path: Path) -> list[Path]:
    """The file itself, or a folder's files in order of name, less the stray ones."""
    if not path.is_dir():
        return [path]
    files, seen = [], set()
    # A folder that cannot be listed is kept as a file, so that opening it reports why.
    walk = os.walk(path, followlinks=True, onerror=lambda e: files.append(Path(e.filename)))
    for folder, folders, names in walk:
        folders.sort()
        if (real := Path(folder).resolve()) in seen:
            folders.clear()
        else:
            seen.add(real)
            files += [f for n in names if (f := Path(folder, n)).is_file() or not f.exists()]
    skip = len(path.parts) - 1
    return sorted(f for f in files if not _STRAY.search("/".join(f.parts[max(skip, 0) :])))


def read_file(path: Path, folder: str, columns: Columns, bar: Any) -> Found:
    """What is in a file. `folder` is the author of prose; a progress `bar` counts bytes read."""

    def read() -> Found:
        with path.open("rb") as file:
            if path.name.lower().endswith(ARCHIVES):
                found = _archive(file, source, path.stat().st_size, columns)
            else:
                found = _contents(file, source, folder, columns)
            done, shown = 0, bar is not None and file.seekable()
            for item in found:
                yield item
                if shown:
                    bar.update(file.tell() - done)
                    done = file.tell()

    source = _printable(str(path))
    return _guarded(read(), source)


def _guarded(found: Found, source: str) -> Found:
    try:
        yield from found
    except StyloError as error:
        yield StyloError(f"{source}: {error}")
    except Exception as error:  # zipfile, olefile and openpyxl raise all kinds on a damaged file
        cause = getattr(error, "strerror", None) or f"it is damaged or incomplete ({error})"
        yield StyloError(f"{source}: {cause}")


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _archive(file: IO[bytes], source: str, size: int, columns: Columns) -> Found:
    limit, what = FREE_BYTES + MAX_EXPANSION * size, "unpacked, it"

    def member(name: str, opened: Callable[[], IO[bytes] | None]) -> Found:
        if not _STRAY.search(name) and (stream := opened()):
            folder = tidy(PurePosixPath(name).parent.name)
            yield from _contents(stream, f"{source}/{name}", folder, columns)

    if source.lower().endswith(".zip"):
        with zipfile.ZipFile(file) as zipped:
            check_size(sum(info.file_size for info in zipped.infolist()), limit, what)
            for info in sorted(zipped.infolist(), key=lambda info: info.filename.split("/")):
                if info.flag_bits & 1:
                    raise StyloError("it has a password; unpack it first")
                if not info.is_dir():
                    name = info.filename.replace("\\", "/")
                    found = member(name, lambda: zipped.open(info))  # noqa: B023
                    yield from _guarded(found, f"{source}/{name}")
        return
    with tarfile.open(fileobj=file) as tar:
        total = 0
        for entry in tar:
            check_size(total := total + entry.size + tarfile.BLOCKSIZE, limit, what)
            name = _printable(entry.name.removeprefix("./"))
            if entry.isfile():
                found = member(name, lambda: tar.extractfile(entry))  # noqa: B023
                yield from _guarded(found, f"{source}/{name}")
            elif not entry.isdir():
                yield StyloError(f"{source}/{name}: links in an archive are not followed")


def _contents(file: IO[bytes], source: str, folder: str, columns: Columns) -> Found:
    suffix = PurePosixPath(source).suffix.lower()
    start = file.read(4096)
    top = decode(start).replace("\r", "\n")
    if start.startswith(b"!BDN") or suffix in (".pst", ".ost", ".olm"):
        raise StyloError(
            "Outlook data files are not read; convert a .pst with `readpst -o FOLDER FILE.pst` "
            "(from libpst) and give that folder, or drag the messages out of Outlook"
        )
    if source.lower().endswith(ARCHIVES):
        raise StyloError("an archive inside an archive is not opened; unpack the outer one")
    if _SEPARATOR.match(b"\n" + top.replace("\n\n", "\n").lstrip().encode()):
        yield from _mailbox(start, file, source)
        return
    if not start and suffix in ("", ".mbox"):  # a mail folder with nothing in it
        return
    known = suffix in (*TABLES, *PROSE, ".eml", ".emlx", ".msg")
    if not known and not _HEADER.match(top):
        raise StyloError(
            "it is not mail, a table (.csv .tsv .xlsx .json .jsonl) or text (.txt .md .docx)"
        )

    data = start + read_whole(file)
    check_size(len(data))
    if suffix in TABLES:
        yield from TABLES[suffix](data, source, columns)
    elif suffix in PROSE and not _saved_mail(top):
        yield Message(source, folder, None, {}, prose_text(data))
    elif start.startswith(COMPOUND_FILE):
        from stylo_utils.read.outlook import parse_msg

        yield parse_msg(data, source)
    elif suffix == ".emlx":  # its length, the message, and Apple Mail's notes on it
        length, _, rest = data.partition(b"\n")
        if len(rest) < int(length):
            raise StyloError("it is incomplete")
        yield parse_message(rest[: int(length)], source)
    else:
        yield parse_message(data, source)


def _saved_mail(top: str) -> bool:
    fields = header_fields(top).keys() if _HEADER.match(top) else set()
    return "from" in fields and len(fields & {"to", "date", "sent", "subject", "content-type"}) >= 2


def _mailbox(start: bytes, file: IO[bytes], source: str) -> Found:
    for number, (raw, size) in enumerate(_mailbox_entries(start, file), 1):
        try:
            check_size(size)
            raw = _ESCAPED_FROM.sub(b"\n", raw) if b">From " in raw else raw
            found = parse_message(raw, f"{source}#{number}")
            if not _EXPUNGED.fullmatch(found.headers.get("x-mozilla-status", "")):
                yield found
        except StyloError as error:
            yield StyloError(f"{source}#{number}: {error}")


def _mailbox_entries(start: bytes, file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each message and its size. The bytes of one that is over the limit are not kept."""
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # PowerShell's `>` writes UTF-16
        start = decode(start + read_whole(file)).encode()
    line_end = b"\n" if b"\n" in start else b"\r"  # as on the classic Mac OS
    start = start.replace(line_end, b"\n")
    pending = start.removeprefix(b"\xef\xbb\xbf").lstrip().partition(b"\n")[2]
    kept: list[bytes] = []
    size = 0
    while True:
        block = file.read(BLOCK).replace(line_end, b"\n")
        *ends, pending = _SEPARATOR.split(pending + block)
        for end in ends:
            raw, total, kept, size = b"".join([*kept, end]), size + len(end), [], 0
            yield raw, total
        if not block:
            yield b"".join([*kept, pending]), size + len(pending)
            return
        # The end of a block may hold half a separator, so it is searched again with the next.
        size += len(pending[:-1000])
        kept = [*kept, pending[:-1000]] if size <= message.MAX_BYTES else []
        pending = pending[-1000:]
