"""`read_mail`: a user's files in, one table of messages out. Nothing is cached or sent."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stylo_utils.errors import StyloError
from stylo_utils.read.containers import files_under, read_file
from stylo_utils.read.message import Message, tidy
from stylo_utils.read.quoting import own_words
from stylo_utils.read.tables import Columns

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def read_mail(
    paths: Paths, *, author_column: str | None = None, text_column: str | None = None
) -> "pd.DataFrame":
    """One row a message: source, author, date (UTC), text (own words), subject, message_id.

    A path is a message, mailbox, table, text, folder or archive. The two options pick the
    columns of a table. Messages without own words stay in, with an empty text.
    """
    import pandas as pd  # here, because the commands that only stream messages do without it

    rows = [
        (m.source, m.author, m.date, own_words(m.body), m.subject, m.headers.get("message-id", ""))
        for m in read_messages(paths, author_column=author_column, text_column=text_column)
    ]
    columns = ["source", "author", "date", "text", "subject", "message_id"]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(date=pd.to_datetime(table.date, utc=True).dt.as_unit("us"))


def read_messages(
    paths: Paths, *, author_column: str | None = None, text_column: str | None = None
) -> Iterator[Message]:
    """Each message in turn, with its `headers` and its whole `body`, quotations and all.

    What cannot be read is named in a warning. A path with nothing readable is an error.
    """
    named = [
        Path(p).expanduser() for p in ([paths] if isinstance(paths, str | PathLike) else paths)
    ]
    if missing := [path for path in named if not path.exists()]:
        raise StyloError(f"{missing[0]}: there is no such file or folder")
    files = [(path, files_under(path)) for path in named]
    columns = Columns(text_column, author_column)
    with _progress(file for _, found in files for file in found) as bar:
        for path, found in files:
            count, problems = 0, []
            for file in found:
                folder = "" if file == path else tidy(file.absolute().parent.name)
                for item in read_file(file, folder, columns, bar):
                    if isinstance(item, Message):
                        count += 1
                        yield item
                    else:
                        problems.append(str(item))
            _report(path, count, problems)


def _progress(files: Iterable[Path]) -> Any:
    if not sys.stderr.isatty():
        return nullcontext()
    from tqdm import tqdm  # here, because it takes as long to import as all the rest

    total = sum(file.stat().st_size for file in files if file.exists())
    return tqdm(total=total, unit="B", unit_scale=True, delay=1, leave=False)


def _report(path: Path, count: int, problems: list[str]) -> None:
    if not count:
        more = f" (and {len(problems) - 1} more that cannot be read)" if problems[1:] else ""
        raise StyloError(problems[0] + more if problems else f"{path}: it holds no messages")
    for problem in problems:
        log.warning("skipped %s", problem)
    if problems:
        log.warning("%s: %d read, %d skipped", path, count, len(problems))
