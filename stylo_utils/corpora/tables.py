"""Tables of short texts: CSV, TSV, Excel and JSON Lines."""

import csv
import io
import json
import logging
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from stylo_utils.corpora.message import (
    MAX_TEXT_BYTES,
    Message,
    check_office_file,
    parse_date,
    sender,
    tidy,
)
from stylo_utils.corpora.prose import plain_text
from stylo_utils.errors import StyloError

log = logging.getLogger(__name__)

# The first name wins. Without it, exactly one of the others must be there.
NAMES = {
    "text": "text message body content tweet fulltext answer response comment",
    "author": "author sender from user username screenname name writer speaker respondent",
    "date": "date datetime timestamp createdat sent",
}
HEADER_ROWS = 30  # in which the header is looked for
Rows = Iterable[tuple[int, list[str]]]
Found = Iterator[Message | StyloError]


class Columns(NamedTuple):
    """The user's choice of columns. None is no choice, and "" is no such column."""

    text: str | None = None
    author: str | None = None


def read_delimited(data: bytes, source: str, columns: Columns) -> Found:
    """The separator is the comma, semicolon, tab or bar with which a header appears."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    lines = io.StringIO(plain_text(data), newline="").readlines()
    top = [line[:10_000] for line in lines[:HEADER_ROWS]]

    def fit(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator)) for line in top] or [[]]
        return max((_known(row, columns), len(row)) for row in rows)

    separator = max("\t;,|" if source.lower().endswith(".tsv") else ",;\t|", key=fit)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        if separator != "\t":
            where = f"row {len(rows) + 1}"
            raise StyloError(f"{where} has a stray quotation mark or is cut: {error}") from error
        rows = [line.rstrip("\r\n").split("\t") for line in lines]  # most TSV has no quoting
    yield from _messages(enumerate(rows, 1), source, columns)


def read_workbook(data: bytes, source: str, columns: Columns) -> Found:
    """Every visible sheet that has something in it."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    check_office_file(zipfile.ZipFile(io.BytesIO(data)))
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        cells = sheet.iter_rows(max_row=1 << 20, values_only=True)
        rows = (["" if cell is None else unescape(str(cell)) for cell in row] for row in cells)
        name = f"{source}/{sheet.title}" if sheets[1:] else source
        try:
            yield from _messages(enumerate(rows, 1), name, columns)
        except StyloError as error:
            yield StyloError(f"{name}: {error}")


def read_json_lines(data: bytes, source: str, columns: Columns) -> Found:
    """One object a line. Its keys are the columns."""
    records = {}
    for number, line in enumerate(io.StringIO(plain_text(data), newline=None), 1):
        try:
            if line.strip():
                records[number] = {_key(k): v for k, v in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            yield StyloError(f"{source}#{number}: the line is not a JSON object")
    keys = dict.fromkeys(chain.from_iterable(records.values()))
    header = [key for key in keys if _known([key], columns)]
    nested = {k for r in records.values() for k in header if isinstance(r.get(k), dict | list)}
    header = [key for key in keys if key not in nested][:1000]
    rows = (
        (n, ["" if r.get(k) is None else str(r[k]) for k in header]) for n, r in records.items()
    )
    yield from _messages(chain([(0, header)], rows), source, columns)


def _messages(rows: Rows, source: str, columns: Columns) -> Found:
    rows = (row for row in rows if any(map(str.strip, row[1])))
    if not (top := list(islice(rows, HEADER_ROWS))):
        return
    known = [_known(cells, columns) for _, cells in top]
    widths = [sum(map(bool, cells)) for _, cells in top]
    at = known.index(max(known)) if any(known) else widths.index(max(widths))
    header = top[at][1]
    picked = [_column(header, role, getattr(columns, role, None)) for role in NAMES]
    undated = []
    for number, cells in chain(top[at + 1 :], rows):
        if any(map(str.strip, cells[len(header) :])):
            yield StyloError(f"{source}#{number}: the row has more cells than the header")
        elif cells != header:
            text, author, when = ("" if i is None else "".join(cells[i : i + 1]) for i in picked)
            if not (date := parse_date(when)) and when.strip():
                undated.append(f"row {number} has {when[:40]!r}")
            yield Message(f"{source}#{number}", sender(author), date, {}, tidy(text))
    if undated:
        advice = "write dates as 2024-12-31"
        log.warning("%s: %d left without a date (%s); %s", source, len(undated), undated[0], advice)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", tidy(name[:200]).lower())


def _known(cells: list[str], columns: Columns) -> int:
    """How many of text, author and date have a column in this row, were it the header."""
    keys = set(map(_key, cells))
    chosen = {role: _key(name) for role, name in columns._asdict().items() if name}
    return sum(not keys.isdisjoint(names.split()) for names in (NAMES | chosen).values())


def _column(header: list[str], role: str, chosen: str | None) -> int | None:
    keys = [_key(name) for name in header]
    names = NAMES[role].split() if chosen is None else [_key(chosen)]
    names = names[:1] if names[0] in keys else names
    found = [index for index, key in enumerate(keys) if key and key in names]
    if len(found) == 1:
        return found[0]
    unsigned = chosen == "" or (chosen is None and len(set(keys) - {"", "id", "date"}) == 1)
    if role == "date" or (role == "author" and unsigned):
        return None
    listed = ", ".join(repr(name.strip()[:40]) for name in header[:50] if name.strip())
    cause = f"cannot tell which column is the {role}"
    if chosen and not found:
        cause = f"no column is called {chosen!r}"
    raise StyloError(f"{cause}; the columns are {listed}; pick one with --{role}-column")
