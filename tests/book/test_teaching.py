"""Runs the chapters, on the real corpora where they are here and otherwise on the practice one."""

import os
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from stylo_utils.book.checks import NotYet
from stylo_utils.book.copies import instructor_copy, student_copy
from stylo_utils.book.source import chapters, exercises
from stylo_utils.cli.main import main
from stylo_utils.corpora.registry import find, registry

pytestmark = pytest.mark.teaching

BY_HAND = {
    "enron-audit-size": 299,
    "count-links": (9, 9 + 8 + 7, 45),
    "accept-all": {"accuracy": 0.5, "f1": 0.67, "auc": 0.5},
    "rare-impostors": 0.0024,
    "idf-range": [0.69, 5.99],
    "icpm-by-hand": [5 / 8, 1 / 3],
    "comma-or-stop": [1, 0.5],
    "say-it-twice": ["Frequency", "Tfidf", "Hadamard", "ICPM"],
    "prior-odds": 0.14,
    "too-short": "undecided",
    "spaces-half": 5,
    "coin-toss-floor": [0.623, 0.563, 0.513],
    "choose-beta": [5 / 9, 5 / 23, 5 / 13, 5 / 6],
    "lc-blind-spot": "plan " * 900,
}


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    absent = [name for name, corpus in registry().items() if not all(map(find, corpus.files))]
    monkeypatch.setenv("STYLO_MISSING", ",".join([*absent, os.environ.get("STYLO_MISSING", "")]))


class AnyNumber(dict):
    def __missing__(self, name):
        return "1"


def spoiled(answer):
    """The same kind of answer, with one part wrong."""
    if isinstance(answer, str):
        return "zzz"
    if isinstance(answer, set):
        return answer | {"PM"}
    if hasattr(answer, "_replace"):
        return type(answer)()
    if isinstance(answer, pd.Series):
        return answer + 2 * (answer.index == answer.index[-1])
    if pd.api.types.is_list_like(answer):
        return [*answer[:-1], spoiled(answer[-1])]
    return answer + (1 if pd.api.types.is_integer(answer) else 0.1)


@pytest.mark.parametrize("number", chapters())
def test_each_check_fails_on_the_blank_and_passes_on_the_solution(number):
    notebook = nbformat.read(chapters()[number], 4)
    source = instructor_copy(number, notebook, AnyNumber())
    student = {"__name__": "__main__"}
    for cell in student_copy(source).cells:
        if cell.source.startswith("check("):
            with pytest.raises(NotYet, match="Not answered yet"):
                exec(cell.source, student)
        elif cell.cell_type == "code":
            exec(cell.source, student)

    cells = {
        c.metadata.nbgrader.grade_id: c.source for c in source.cells if "nbgrader" in c.metadata
    }
    for exercise in exercises(notebook.cells).values():
        solved = dict(student)  # no other solution has run in it
        exec(cells[exercise.label], solved)
        if exercise.check:
            exec(cells[f"{exercise.label}-check"], solved)
            with pytest.raises(NotYet, match="Hint"):
                student["check"](exercise.label, spoiled(solved[exercise.check["answer"]]))
        if exercise.label in BY_HAND:
            student["check"](exercise.label, BY_HAND[exercise.label])


def test_nbgrader_makes_the_same_student_copy_and_grades_it(tmp_path):
    course, name = tmp_path / "cours d'été", "05-representations"
    assert main(["teach", str(course), "5"]) == 0
    source, release = (course / side / name / f"{name}.ipynb" for side in ("source", "release"))
    ours = nbformat.read(release, 4)
    assert not re.search(r"\{glue|:::", "".join(cell.source for cell in ours.cells))
    assert "data:image/png" in (course / "slides" / f"{name}.html").read_text(encoding="utf-8")

    handed_in = nbformat.read(source, 4)
    for cell, blank in zip(handed_in.cells, ours.cells, strict=True):
        if cell.source.startswith("call_values"):
            cell.source = "call_values = [0.75, 0.33]"
        if cell.source.startswith("name_values"):
            cell.source = blank.source
        if cell.source.startswith('check("comma-or-stop"'):
            cell.source = "pass"
    folder = course / "submitted" / "ada" / name
    folder.mkdir(parents=True)
    nbformat.write(handed_in, folder / source.name)

    for command in ["generate_assignment", name, "--force"], ["autograde", name], ["export"]:
        subprocess.run([sys.executable, "-m", "nbgrader", *command], cwd=course, check=True)
    theirs = nbformat.read(release, 4)
    assert "checksum" in str(theirs)
    assert [cell.source for cell in theirs.cells] == [cell.source for cell in ours.cells]
    assert pd.read_csv(course / "grades.csv").score.item() == 4  # two of four checks
