"""`read_mail`: a user's files in, one table of messages out."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

import pandas as pd

from stylo_utils.corpora.mime import Message, parse_message
from stylo_utils.corpora.prose import read_prose
from stylo_utils.corpora.quoting import own_words

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def read_messages(paths: Paths) -> Iterator[Message]:
    """Each message, with `source`, `author`, `date`, `subject`, `headers` and its whole `body`."""
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.suffix in (".txt", ".md"):
                yield Message(str(file), file.parent.name, None, {}, read_prose(file))
            elif not file.is_dir():
                data = file.read_bytes()
                if data.startswith(b"From "):
                    for number, raw in enumerate(data.split(b"\nFrom "), 1):
                        yield parse_message(raw.partition(b"\n")[2], f"{file}#{number}")
                else:
                    yield parse_message(data, str(file))


def read_mail(paths: Paths) -> pd.DataFrame:
    """One row a message: source, author, date, text (own words), subject, message_id."""
    rows = [
        (m.source, m.author, m.date, own_words(m.body), m.subject, m.headers.get("message-id", ""))
        for m in read_messages(paths)
    ]
    return pd.DataFrame(rows, columns=["source", "author", "date", "text", "subject", "message_id"])
