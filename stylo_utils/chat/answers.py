"""Writing and scoring answers in PAN 2012's layout: one file of people, one of lines."""

from collections.abc import Sequence, Set
from os import PathLike
from pathlib import Path

import pandas as pd

from stylo_utils.chat.labels import FOLLOW_UP, TRIGGER, suspected_people
from stylo_utils.corpora.chat import read_pan_list
from stylo_utils.paths import replacing

File = str | PathLike[str]
BETA = {"people": 0.5, "lines": 3.0}  # accuse few people wrongly, but miss few of their lines


def write_answers(chats: pd.DataFrame, labels: Sequence[str], people: File, lines: File) -> None:
    """Write the two answer files of PAN 2012's chat task.

    Parameters
    ----------
    chats : DataFrame
        A row for each message, with `conversation`, `line`, `author` and `text`.
    labels : sequence of str
        Each message's class.
    people : path
        Gets the `suspected_people`, one to a line.
    lines : path
        Gets the conversation and line number of each trigger and follow-up.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> chats = pd.DataFrame({"conversation": ["c1"], "line": 1, "author": "bo", "text": "buy"})
    >>> with TemporaryDirectory() as folder:
    ...     write_answers(chats, ["trigger"], f"{folder}/people.txt", f"{folder}/lines.txt")
    ...     Path(folder, "lines.txt").read_text().split()
    ['c1', '1']
    """
    chosen = chats[[label in (TRIGGER, FOLLOW_UP) for label in labels]]
    places = [
        f"{chat}\t{line}" for chat, line in zip(chosen.conversation, chosen.line, strict=True)
    ]
    for file, entries in ((people, sorted(suspected_people(chats, labels))), (lines, places)):
        with replacing(Path(file)) as partial:
            partial.write_text("".join(f"{e}\n" for e in entries), encoding="utf-8", newline="\n")


def score_answers(answer: File, truth: File, task: str) -> dict[str, float]:
    """An answer file's precision, recall and F, as PAN 2012 scored them.

    Parameters
    ----------
    answer, truth : path
        Files as `write_answers` writes them.
    task : {"people", "lines"}
        F is F0.5 for people, and F3 for lines.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     answer, truth = Path(folder, "answer.txt"), Path(folder, "truth.txt")
    ...     _ = answer.write_text("bo"), truth.write_text("ann\\nbo")
    ...     score_answers(answer, truth, "people")["recall"]
    0.5

    References
    ----------
    Inches and Crestani (2012). Overview of the International Sexual Predator Identification
    Competition at PAN-2012.
    """
    return retrieval_scores(read_pan_list(answer, task), read_pan_list(truth, task), BETA[task])


def retrieval_scores(found: Set, wanted: Set, beta: float = 1) -> dict[str, float]:
    """Precision, recall and the F-score of one set against another.

    Parameters
    ----------
    found, wanted : set
        What was named, and what should have been.
    beta : float, default 1
        F values recall this many times as much as precision.

    Examples
    --------
    >>> retrieval_scores({"a"}, {"a", "b", "c", "d"}, beta=0.5)
    {'precision': 1.0, 'recall': 0.25, 'f': 0.625}
    """
    hits = len(found & wanted)
    return {
        "precision": hits / max(len(found), 1),
        "recall": hits / max(len(wanted), 1),
        "f": (1 + beta**2) * hits / (beta**2 * len(wanted) + len(found)) if hits else 0.0,
    }
