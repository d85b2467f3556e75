"""Tables of short texts: CSV, TSV, Excel, JSON and JSON Lines."""

import csv
import io
import json
import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from typing import Any, NamedTuple

from stylo_utils.errors import StyloError
from stylo_utils.read.message import (
    MAX_TEXT_BYTES,
    Message,
    check_size,
    office_archive,
    parse_date,
    sender,
    tidy,
)
from stylo_utils.read.prose import plain_text

log = logging.getLogger(__name__)

# The first name wins. Without it, exactly one of the others must be there.
NAMES = {
    "text": "text message body content tweet fulltext answer response comment",
    "author": "author sender from user username screenname name writer speaker respondent",
    "date": "date datetime timestamp createdat sent",
}
HEADER_ROWS = 30  # in which the header is looked for
_DAY_AND_MONTH = re.compile(r"\s*(\d\d?)[/.-](\d\d?)[/.-]\d\d")
_WHOLE_DATE = re.compile(r"\s*(?:\d{4}/\d\d?/\d|(?:\d\d?[ -]\w{3,9}|\w{3,9} \d\d?,?)[ -]\d{4})")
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
    check_size(max(map(len, lines), default=0), MAX_TEXT_BYTES, "a line")
    top = [line[:10_000] for line in lines[:HEADER_ROWS]]

    def fit(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator)) for line in top] or [[]]
        return max((_known(row, columns), len(row)) for row in rows)

    separator = max("\t;,|" if source.lower().endswith(".tsv") else ",;\t|", key=fit)
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != "\t"}
    count = 0
    try:  # a first pass, because an unclosed quotation mark swallows the rows after it
        for _ in csv.reader(lines, strict=True, **dialect):
            count += 1
    except csv.Error as error:
        if separator != "\t":
            raise StyloError(f"row {count + 1} has a stray quotation mark ({error})") from error
        dialect["quoting"] = csv.QUOTE_NONE  # as in most TSV
    rows = csv.reader(lines, **dialect)
    yield from _messages(enumerate(rows, 1), source, columns)


def read_workbook(data: bytes, source: str, columns: Columns) -> Found:
    """Every visible sheet that has something in it."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    office_archive(data)
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        cells = sheet.iter_rows(max_row=1 << 20, values_only=True)
        rows = (["" if cell is None else unescape(str(cell)) for cell in row] for row in cells)
        name = f"{source}/{sheet.title}" if sheets[1:] else source
        try:
            with warnings.catch_warnings(action="ignore"):  # a sheet is parsed as it is read
                found = list(_messages(enumerate(rows, 1), name, columns))
            yield from found
        except StyloError as error:
            yield StyloError(f"{name}: {error}")


def read_json(data: bytes, source: str, columns: Columns) -> Found:
    """An array of objects, or JSON Lines under this name."""
    text = plain_text(data).lstrip()
    if text.startswith("["):
        return _objects(enumerate(json.loads(text), 1), source, columns)
    if not isinstance(_loaded(text.partition("\n")[0]), dict):
        raise StyloError("it is not an array of objects, nor one object a line")
    return read_json_lines(data, source, columns)


def read_json_lines(data: bytes, source: str, columns: Columns) -> Found:
    """One object a line."""
    lines = enumerate(io.StringIO(plain_text(data), newline=None), 1)
    return _objects(((n, _loaded(line)) for n, line in lines if line.strip()), source, columns)


def _loaded(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)


def _objects(values: Iterable[tuple[int, Any]], source: str, columns: Columns) -> Found:
    """Their keys are the columns."""
    records = {}
    for number, value in values:
        if isinstance(value, dict):
            records[number] = {_key(k): v for k, v in value.items()}
        else:
            yield StyloError(f"{source}#{number}: it is not a JSON object")
    keys = dict.fromkeys(chain.from_iterable(records.values()))
    header = [key for key in keys if _known([key], columns)]
    nested = {k for r in records.values() for k in header if isinstance(r.get(k), dict | list)}
    header = [key for key in keys if key not in nested][:1000]
    if nested and not header:
        raise StyloError(f"its objects must hold the text directly, not under {min(nested)!r}")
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
    kept = []
    for number, cells in chain(top[at + 1 :], rows):
        if any(map(str.strip, cells[len(header) :])):
            yield StyloError(f"{source}#{number}: the row has more cells than the header")
        elif cells not in (header, ["```"]):
            text, author, when = ("" if i is None else "".join(cells[i : i + 1]) for i in picked)
            kept.append((number, text, author, when))
    undated = []
    for (number, text, author, when), date in zip(kept, _dates([r[3] for r in kept]), strict=True):
        if when.strip() and not date:
            undated.append(f"row {number} has {when[:40]!r}")
        yield Message(f"{source}#{number}", sender(author), date, {}, tidy(text))
    if undated:
        advice = "write dates as 2024-12-31"
        log.warning("%s: %d left without a date (%s); %s", source, len(undated), undated[0], advice)


def _dates(cells: list[str]) -> Iterator[datetime | None]:
    """01/02/2024 is read only if other dates in the column show whether the day is first."""
    from dateutil.parser import parse

    pairs = [found for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    day_first, month_first = (any(int(pair[n]) > 12 for pair in pairs) for n in (1, 2))
    for cell in cells:
        date, pair = parse_date(cell), _DAY_AND_MONTH.match(cell)
        if not date and (day_first != month_first if pair else _WHOLE_DATE.match(cell)):
            with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
                date = parse_date(parse(cell[:60], dayfirst=bool(pair) and day_first).isoformat())
        yield date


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
