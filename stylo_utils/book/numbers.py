"""Keeping the numbers in the chapters' prose equal to the recorded results.

A number stands in the prose as `<span data-number="name">0.42</span>`. The script of the chapter's
name in `book/numbers/` works it out, and leaves it in the dictionary `NUMBERS`.
"""

import re
import runpy
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import nbformat

from stylo_utils.book.source import chapters
from stylo_utils.errors import StyloError
from stylo_utils.paths import replacing

NUMBER = re.compile(r'<span data-number="(\w+)">(.*?)</span>', re.DOTALL)


def refresh(numbers: Sequence[int] = (), write: bool = True) -> Iterator[dict[str, str]]:
    """Yield a row for each stale number in these chapters, or in all. With `write`, mend it."""
    for path in chapters(numbers).values():
        notebook, right = nbformat.read(path, 4), _worked_out(path)
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        quoted = [found for cell in prose for found in NUMBER.findall(cell.source)]
        if unpaired := {name for name, _ in quoted} ^ set(right):
            names = ", ".join(sorted(unpaired))
            raise StyloError(f"{path.name}: {names} must be in both the prose and book/numbers")
        stale = [(name, text) for name, text in quoted if text != right[name]]
        if stale and write:
            for cell in prose:
                cell.source = _filled_in(cell.source, right)
            with replacing(path) as partial:
                partial.write_text(nbformat.writes(notebook) + "\n", "utf-8", newline="\n")
        for name, text in stale:
            yield {"chapter": path.stem, "number": name, "quoted": text, "recorded": right[name]}


def _worked_out(chapter: Path) -> dict[str, str]:
    script = chapter.parents[1] / "book" / "numbers" / f"{chapter.stem}.py"
    values = runpy.run_path(str(script))["NUMBERS"] if script.is_file() else {}
    return {name: escape(as_text(value), quote=False) for name, value in values.items()}


def _filled_in(prose: str, right: dict[str, str]) -> str:
    return NUMBER.sub(lambda old: f'<span data-number="{old[1]}">{right[old[1]]}</span>', prose)


def as_text(value: object) -> str:
    """A value as the prose prints it. Floats get three digits."""
    return f"{value:.3g}" if isinstance(value, float) else str(value)
