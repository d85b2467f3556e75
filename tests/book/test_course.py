import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from stylo_utils.book import checks
from stylo_utils.book.checks import NotYet, checker, fault
from stylo_utils.book.copies import instructor_copy, plain, student_copy
from stylo_utils.book.slides import deck
from stylo_utils.book.source import chapters, exercises
from stylo_utils.paths import PROJECT

BOOK = {number: nbformat.read(path, 4) for number, path in chapters().items()}
GUIDE = (PROJECT / "book" / "teaching.md").read_text(encoding="utf-8")


def test_the_book_has_eighty_exercises_and_a_quiz_in_each_chapter():
    found = [e for notebook in BOOK.values() for e in exercises(notebook.cells).values()]
    assert len({e.label for e in found}) == len(found) >= 80
    for exercise in found:
        assert exercise.code and exercise.prose, exercise.label
        assert bool(exercise.check) != exercise.title.startswith("Investigate"), exercise.label
    for notebook in BOOK.values():
        assert notebook.cells[-1].source.startswith("## Check yourself")
        assert notebook.cells[-1].source.count("{dropdown}") >= 3


@pytest.mark.parametrize("number", BOOK)
def test_a_student_copy_has_no_solution_and_no_markup_of_the_book(number):
    quoted = dict.fromkeys(re.findall(r"glue:text\}`(\w+)", str(BOOK[number])), "1")
    source = instructor_copy(number, BOOK[number], quoted)
    copy = student_copy(source)
    nbformat.validate(copy)
    students, instructors = ("\n".join(c.source for c in n.cells) for n in (copy, source))
    assert not re.search(r":::|\{[\w:]+\}`|\]\(\.\./|SOLUTION", students)
    for exercise in exercises(BOOK[number].cells).values():
        for part in exercise.code, exercise.prose:
            assert part in instructors and part not in students


@pytest.mark.parametrize(
    "given, right, said",
    [
        (0.33, 1 / 3, ""),
        (np.array([0.33]), np.float32(1 / 3), ""),
        ((1, 2), np.array([1, 2]), ""),
        ({2: 0.5, 1: 0.1}, pd.Series([0.1, 0.5], [1, 2]), ""),
        (["a", "b"], {"b", "a"}, ""),
        (0.34, 1 / 3, "is too high"),
        (33.3, 1 / 3, "looks like a percentage, not a share"),
        (float("nan"), 0.5, "is not right"),
        ("0.5", 0.5, "is the wrong kind of value"),
        (pd.DataFrame({"a": [1]}), {"a": 1}, "is the wrong kind of value"),
        ([1, 1], [1, 2], "at position 1 is too low"),
        ([1], [1, 2], "has 1 values, not 2"),
        ({"a": 1}, {"a": 1, "b": 2}, "needs exactly the keys a, b"),
        ({"a", "c"}, {"a", "b"}, "has 1 too many and lacks 1"),
    ],
)
def test_feedback(given, right, said):
    assert fault(given, right, within=0.006) == said


def test_a_check_follows_the_chapters_data_and_keeps_the_answer_to_itself(
    tmp_path, monkeypatch, capsys
):
    rule = {"answer": "total", "holds": "a number", "hint": "Add."}
    question = new_markdown_cell(
        "::::{exercise} Sum\n:label: sum\n\nWell?\n::::", metadata={"check": rule}
    )
    solution = new_code_cell("total = sum(data)\nprint(total)", metadata={"tags": ["solution"]})
    nbformat.write(new_notebook(cells=[question, solution]), tmp_path / "toy.ipynb")
    monkeypatch.setattr(checks, "chapters", lambda: {1: tmp_path / "toy.ipynb"})
    variables = {"data": [40, 2]}
    check = checker(1, variables)
    variables["data"] = "reused by a student"
    with pytest.raises(NotYet, match="too low.*\nHint: Add") as raised:
        check("sum", 7)
    check("sum", 42)
    assert "42" not in str(raised.value) + capsys.readouterr().out and "total" not in variables
    with pytest.raises(NotYet, match="too high"):
        checker(1, {"data": [1]})("sum", 42)


def test_prose_gets_its_numbers():
    prose = "{glue:text}`n` of [them](../book/x.md)\n\n:::{dropdown} Why?\nSo.\n:::"
    assert (
        plain(prose, {"n": "7"})
        == "7 of them\n\n<details><summary>Why?</summary>\n\nSo.\n\n</details>"
    )


def test_slides_show_results_and_fold_the_rest():
    printed = [new_output("stream", text="<script>")]
    cells = [
        new_markdown_cell("# 1. Title\n\nQuestion?\n\nAn aside.\n\nIt is\n\n$$a_1 < b_1$$"),
        new_code_cell("print(message)", outputs=printed),
        new_code_cell("hidden", outputs=printed, metadata={"tags": ["remove-cell"]}),
        new_code_cell("secret", outputs=printed, metadata={"tags": ["solution"]}),
    ]
    cells.append(new_code_cell("plot()", outputs=[new_output("display_data", {"image/png": "AA"})]))
    first, figure = re.findall(r"(?s)<section>.*?</section>", deck(cells, {}))
    shown, notes = first.split("Notes")
    assert re.search(r"(?s)1\. Title.*Question\?.*It is.*print\(message\).*&lt;script&gt;", shown)
    assert r"\(a_1 &lt; b_1\)" in shown and "An aside" in notes and "An aside" not in shown
    assert not re.search("hidden|secret", first) and "base64,AA" in figure


def test_the_contest_scores_forgeries(tmp_path, monkeypatch, practice_mail):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stylo_utils.load_corpus", lambda *_: practice_mail)
    target = practice_mail.author.iloc[0]
    texts = {"copiers": practice_mail.author == target, "idlers": practice_mail.author != target}
    rows = [
        (team, target, t) for team, rows in texts.items() for t in practice_mail.text[rows].tail(9)
    ]
    pd.DataFrame(rows, columns=["team", "author", "text"]).to_csv("forgeries.csv")
    exec(re.search(r"(?s)```python\n(.*?)```", GUIDE)[1], variables := {})
    table = variables["table"]
    assert list(table.loc["no_opinion"]) == [1, 1]
    assert table.idlers["the_book"] < 1 < table.copiers["the_book"]


def test_each_rubric_adds_up_to_a_hundred():
    projects = GUIDE.split("\n### ")[1:]
    assert [sum(map(int, re.findall(r"\| (\d+) \|", p))) for p in projects] == [100] * 3
