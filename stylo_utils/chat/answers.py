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
    """Write an author a line to `people`, and each trigger and follow-up's place to `lines`."""
    chosen = chats[[label in (TRIGGER, FOLLOW_UP) for label in labels]]
    places = [
        f"{chat}\t{line}" for chat, line in zip(chosen.conversation, chosen.line, strict=True)
    ]
    for file, entries in ((people, sorted(suspected_people(chats, labels))), (lines, places)):
        with replacing(Path(file)) as partial:
            partial.write_text("".join(f"{e}\n" for e in entries), encoding="utf-8", newline="\n")


def score_answers(answer: File, truth: File, task: str) -> dict[str, float]:
    """An answer file's scores for the `task` "people" (F0.5) or "lines" (F3)."""
    return retrieval_scores(read_pan_list(answer, task), read_pan_list(truth, task), BETA[task])


def retrieval_scores(found: Set, wanted: Set, beta: float = 1) -> dict[str, float]:
    """Precision, recall and F, which values recall `beta` times as much as precision.

    >>> retrieval_scores({"a"}, {"a", "b", "c", "d"}, beta=0.5)
    {'precision': 1.0, 'recall': 0.25, 'f': 0.625}
    """
    hits = len(found & wanted)
    return {
        "precision": hits / max(len(found), 1),
        "recall": hits / max(len(wanted), 1),
        "f": (1 + beta**2) * hits / (beta**2 * len(wanted) + len(found)) if hits else 0.0,
    }
