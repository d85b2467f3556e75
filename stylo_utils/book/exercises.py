"""The chapters' notebooks, and the exercises in them."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from stylo_utils.paths import PROJECT

NOTEBOOKS = PROJECT / "notebooks"
_QUESTION = re.compile(r"::::\{exercise\} (.*?)\n:label: (\S+)\s*(.*?)\s*::::", re.DOTALL)


class Exercise(NamedTuple):
    title: str
    label: str
    question: str
    code: str  # of the solution
    prose: str  # of the solution
    check: dict[str, Any]  # from the question cell's metadata; empty for an open investigation


def chapters() -> dict[int, Path]:
    """Each chapter's notebook, by number."""
    return {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))}


def exercises(cells: list[Any]) -> dict[int, Exercise]:
    """Exercises by the position of their question. The next cells tagged `solution` solve it."""
    starts = {i: found for i, cell in enumerate(cells) if (found := _QUESTION.match(cell.source))}
    result = {}
    for (start, found), end in zip(starts.items(), [*starts, len(cells)][1:], strict=True):
        solution = [cell for cell in cells[start:end] if tagged(cell, "solution")]
        code, prose = (
            "\n\n".join(cell.source for cell in solution if cell.cell_type == kind)
            for kind in ("code", "markdown")
        )
        prose = re.sub(r"(?m)^(:::|:class:).*\n*", "", prose).strip()
        check = cells[start].metadata.get("check", {})
        result[start] = Exercise(found[1], found[2], found[3], code, prose, check)
    return result


def tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])
