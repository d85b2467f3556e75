"""The real configuration and build, on a book of one page."""

import shutil

import nbformat
import pytest

from stylo_utils.book import build
from stylo_utils.errors import CorpusUnavailable, StyloError
from stylo_utils.paths import PROJECT


@pytest.fixture
def book(tmp_path, monkeypatch):
    project = tmp_path / "my bøok"
    shutil.copytree(PROJECT / "book", project / "book")
    (project / "book/_toc.yml").write_text("format: jb-book\nroot: page\n")
    (project / "data").mkdir()
    monkeypatch.setattr(build, "DATA", project / "data")
    monkeypatch.setattr(build, "registry", dict)

    def write(code):
        cells = [nbformat.v4.new_markdown_cell("# Page"), nbformat.v4.new_code_cell(code)]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), project / "page.ipynb"
        )
        return project

    return write


@pytest.mark.parametrize("code", ["1 / 0", "import warnings; warnings.warn('careful')"])
def test_a_failing_cell_or_a_warning_fails_the_build(book, code):
    with pytest.raises(StyloError, match="did not build"):
        build.build_book(project=book(code))


def test_a_page_runs_again_only_when_the_data_changes(book):
    project = book("open('runs', 'a').write('x')")
    runs = []
    for content in ("old", "old", "new"):
        (project / "data/result.csv").write_text(content)
        assert build.build_book(project=project).is_file()
        runs.append((project / "runs").read_text())
    assert runs == ["x", "x", "xx"]


def test_real_refuses_to_fall_back(monkeypatch):
    def offline(corpus):
        raise CorpusUnavailable(corpus.name)

    monkeypatch.setattr(build, "fetch", offline)
    with pytest.raises(CorpusUnavailable):
        build.build_book(real=True)
