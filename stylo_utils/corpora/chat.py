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
    """PAN 2012's XML. With a file of `lines`, the column `flagged` marks those that it lists."""
    try:
        table = pd.DataFrame(_pan_messages(Path(path)), columns=[*COLUMNS, "time"])
    except ElementTree.ParseError as error:
        raise StyloError(f"{path}: not well-formed XML ({error})") from error
    if table.empty:
        raise StyloError(f"{path}: no <conversation> with a <message> is in it")
    if lines is not None:
        listed = read_pan_list(lines, "lines")
        places = list(zip(table.conversation, map(str, table.line), strict=True))
        table["flagged"] = [" ".join(place) in listed for place in places]
    return table


def read_pan_list(path: str | PathLike[str], task: str) -> set[str]:
    """An answer or truth file: author ids for "people", or "conversation line" for "lines"."""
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
