"""A chapter as an nbgrader assignment, in plain Markdown: instructor's and student's copies."""

import re
from copy import deepcopy
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from stylo_utils.book.exercises import Exercise, exercises, tagged

BLANK = "# YOUR CODE HERE"  # unlike nbgrader's own blank it does not raise, so the check can speak
_SETUP = "from stylo_utils.book.checks import checker\n\ncheck = checker({}, globals())"
_FOLDED = r"<details><summary>\1</summary>\n\n\2\n\n</details>"


def plain(markdown: str, quoted: dict[str, str]) -> str:
    """The book's markup as Markdown that any notebook viewer shows, with its numbers filled in."""
    markdown = re.sub(r"\{glue:text\}`(\w+)`", lambda name: quoted[name[1]], markdown)
    markdown = re.sub(r"\{(?:term|doc|ref)\}`(.*?)(?: <.*?>)?`", r"\1", markdown)
    markdown = re.sub(r"\[([^]]*)\]\(\.\./[^)]*\)", r"\1", markdown)  # links into the book
    markdown = re.sub(r"(?s):::\{dropdown\} (.*?)\n(.*?)\n:::", _FOLDED, markdown)
    return re.sub(r"(?s):::\{admonition\} (.*?)\n(.*?)\n:::", r"### \1\n\n\2", markdown)


def instructor_copy(number: int, notebook: Any, quoted: dict[str, str]) -> Any:
    """The chapter with its solutions marked, and a check after each that can have one."""
    found, cells = exercises(notebook.cells), []
    for position, cell in enumerate(notebook.cells):
        if position == min(found):
            cells.append(new_code_cell(_SETUP.format(number), metadata=_role("setup", locked=True)))
        if position in found:
            cells += _assignment(found[position])
        elif cell.cell_type == "markdown" and not tagged(cell, "solution"):
            cells.append(new_markdown_cell(plain(cell.source, quoted)))
        elif position < min(found):
            folded = {"jupyter": {"source_hidden": True}} if tagged(cell, "remove-cell") else {}
            cells.append(new_code_cell(cell.source, metadata=folded))
    return new_notebook(cells=cells, metadata={"kernelspec": notebook.metadata.kernelspec})


def student_copy(instructors: Any) -> Any:
    """The same with blanks for solutions, as `nbgrader generate_assignment` would leave it."""
    notebook = deepcopy(instructors)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            blanked = re.sub(r"(?s)### BEGIN SOLUTION.*### END SOLUTION", BLANK, cell.source)
            cell.source = blanked if cell.cell_type == "code" else "YOUR ANSWER HERE"
    return notebook


def _assignment(exercise: Exercise) -> list[Any]:
    title, label, question, code, prose, rule = exercise
    code = f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"
    if rule:
        name = rule["answer"]
        question += f"\n\nSet `{name}` to {rule['holds']}. Then say what the result shows."
        work = [
            new_code_cell(f"{name} = ...\n{code}", metadata=_role(label, solution=True)),
            new_code_cell(f'check("{label}", {name})', metadata=_role(f"{label}-check", 2, True)),
        ]
    else:
        question += "\n\nThis one is open, and is marked by hand. Show your code and your argument."
        work = [new_code_cell(code, metadata=_role(label, 3, solution=True))]
    words = new_markdown_cell(prose, metadata=_role(f"{label}-words", 1, solution=True))
    return [new_markdown_cell(f"### {title}\n\n{plain(question, {})}"), *work, words]


def _role(name: str, points: int = 0, locked: bool = False, solution: bool = False) -> dict:
    role = {"schema_version": 3, "grade_id": name, "locked": locked, "solution": solution}
    role |= {"grade": True, "points": points} if points else {"grade": False}
    return {"nbgrader": role, "deletable": False, "editable": not locked}
