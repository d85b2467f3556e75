"""A course folder: nbgrader's `source` and `release`, and slides."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

import nbformat
from tqdm import tqdm

from stylo_utils.book.copies import BLANK, instructor_copy, student_copy
from stylo_utils.book.execute import run_cells
from stylo_utils.book.exercises import chapters
from stylo_utils.book.handouts import Row, write_new
from stylo_utils.book.slides import deck
from stylo_utils.errors import StyloError

_CONFIG = f'c = get_config()\nc.ClearSolutions.code_stub = {{"python": "{BLANK}"}}\n'
_CONFIG += "c.Execute.timeout = 600\n"


def make_course(folder: Path, numbers: Sequence[int] = ()) -> Iterator[Row]:
    """Run each chapter, for its figures and the numbers in its prose, and write its three files."""
    paths = chapters()
    if unknown := set(numbers) - set(paths):
        raise StyloError(f"there is no chapter {min(unknown)}; they run from 1 to {max(paths)}")
    yield write_new(folder / "nbgrader_config.py", _CONFIG.encode())
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg.js"
    yield write_new(folder / "slides" / mathjax.name, mathjax.read_bytes())
    for number in tqdm(numbers or paths, unit="chapter", disable=None):
        path, notebook = paths[number], nbformat.read(paths[number], 4)
        try:
            run_cells(notebook, skip_cells_with_tag="solution")
        except StyloError as error:
            raise StyloError(f"{path.name}: {error}") from error
        outputs = [o for cell in notebook.cells for o in cell.get("outputs", [])]
        glued = [o for o in outputs if "scrapbook" in o.get("metadata", {})]
        quoted = {o.metadata.scrapbook.name: [*o.data.values()][0].strip("'\"") for o in glued}
        source = instructor_copy(number, notebook, quoted)
        for side, copy in ("source", source), ("release", student_copy(source)):
            yield write_new(folder / side / path.stem / path.name, nbformat.writes(copy).encode())
        slides = deck(notebook.cells, quoted)
        yield write_new(folder / "slides" / f"{path.stem}.html", slides.encode())
