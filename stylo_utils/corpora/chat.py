"""Chat as a table with a row a message: the Diplomacy corpus, and files in PAN 2012's layout."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from stylo_utils.corpora.manifests import Corpus
from stylo_utils.errors import StyloError
from stylo_utils.read import read_prose

COLUMNS = ["conversation", "line", "author", "text"]
PAN_FIELDS = {"people": ["author"], "lines": ["conversation", "line"]}


def read_diplomacy(corpus: Corpus, files: dict[str, Path]) -> pd.DataFrame:
    """An author is one power in one game (`group`). A message is `flagged` if its writer lied."""
    rows = []
    for path in files.values():
        try:
            for chat in map(json.loads, path.read_bytes().splitlines()):
                game = chat["game_id"]
                name = "-".join([str(game), *sorted(chat["players"])])
                messages = zip(
                    chat["speakers"], chat["messages"], chat["sender_labels"], strict=True
                )
                for line, (power, text, truthful) in enumerate(messages, 1):
                    rows.append((name, line, f"{power}-{game}", text, not truthful, game))
        except (ValueError, KeyError) as error:
            raise StyloError(f"{path}: not a whole Diplomacy file ({error}); delete it") from error
    return pd.DataFrame(rows, columns=[*COLUMNS, "flagged", "group"])


def read_pan_chats(
    path: str | PathLike[str], lines: str | PathLike[str] | None = None
) -> pd.DataFrame:
    """Chat in PAN 2012's XML, with the columns conversation, line, author, text and time.

    Parameters
    ----------
    path : path
        The XML file.
    lines : path, optional
        A file that `read_pan_list` reads. The column `flagged` marks the lines that it lists.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> message = '<message line="1"><author>bo</author><text>hi</text></message>'
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "a.xml").write_text(f'<conversation id="a">{message}</conversation>')
    ...     read_pan_chats(Path(folder, "a.xml")).values.tolist()
    [['a', 1, 'bo', 'hi', '']]
    """
    try:
        table = pd.DataFrame(_pan_messages(Path(path)), columns=[*COLUMNS, "time"])
    except ElementTree.ParseError as error:
        raise StyloError(f"{path}: not well-formed XML ({error})") from error
    if table.empty:
        raise StyloError(f"{path}: no <conversation> with a <message> is in it")
    if lines is not None:
        listed = read_pan_list(lines, "lines")
        table["flagged"] = (table.conversation + " " + table.line.astype(str)).isin(listed)
    return table


def read_pan_list(path: str | PathLike[str], task: str) -> set[str]:
    """The entries of an answer or truth file of PAN 2012's chat task.

    Parameters
    ----------
    path : path
        A text file.
    task : {"people", "lines"}
        Each line holds an author's id, or else a conversation's id and a line number.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "truth.txt").write_text("a   12")
    ...     read_pan_list(Path(folder, "truth.txt"), "lines")
    {'a 12'}
    """
    if task not in PAN_FIELDS:
        raise StyloError(f"the task is 'people' or 'lines', not {task!r}")
    rows = [line.split() for line in read_prose(path).splitlines()]
    for number, row in enumerate(rows, 1):
        if row and len(row) != len(PAN_FIELDS[task]):
            raise StyloError(f"{path}: line {number} should hold {' and '.join(PAN_FIELDS[task])}")
    return {" ".join(row) for row in rows if row}


def _pan_messages(path: Path) -> Iterator[tuple[str, int, str, str, str]]:
    with path.open("rb") as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag != "conversation":
                continue
            for message in element.iter("message"):
                name, line = element.get("id"), message.get("line", "").strip()
                author, text, time = (
                    message.findtext(f, "").strip() for f in ("author", "text", "time")
                )
                if not (name and line.isdecimal() and author):
                    raise StyloError(
                        f"{path}: conversation {name!r} lacks an id, a line number or an author"
                    )
                yield name, int(line), author, text, time
            element.clear()  # the real files hold millions of messages
