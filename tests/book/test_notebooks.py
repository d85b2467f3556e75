import nbformat
import pytest

from stylo_utils.book import page
from stylo_utils.paths import PROJECT

CHAPTERS = sorted((PROJECT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_is_stripped_and_has_solved_exercises(path):
    cells = nbformat.read(path, 4).cells
    prose = "\n".join(cell.source for cell in cells)
    assert not any(cell.get("outputs") for cell in cells)
    assert prose.count("{exercise}") == prose.count("{solution-start}") >= 3


def test_a_page_says_when_it_ran_on_the_practice_corpus(monkeypatch):
    shown = []
    monkeypatch.setattr(page, "display", shown.append)
    monkeypatch.setenv("STYLO_MISSING", "enron")
    assert "ada" in set(page.live_corpus("enron", "ten").author)
    assert "practice corpus" in shown[0].data
