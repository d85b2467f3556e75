"""A Sphinx extension for a chapter's download button and, with a `repository`, its Colab one."""

import json
import re
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from stylo_utils.book.execute import without_warnings
from stylo_utils.book.markup import read_page
from stylo_utils.paths import replacing

GITHUB = "https://github.com/"
BRANCH = "gh-pages"  # where the built book is published; Colab opens notebooks only from GitHub
INSTALL = "%pip install --quiet git+{repository}"


def setup(app: Sphinx) -> None:
    app.add_config_value("repository", "", "html")
    app.connect("config-inited", _check)
    app.connect("html-page-context", _add_buttons, priority=600)  # after the theme's own


def _check(app: Sphinx, config: Config) -> None:
    config["repository"] = (config.repository or "").rstrip("/").removesuffix(".git")
    if config.repository and not re.fullmatch(rf"{GITHUB}[\w.-]+/[\w.-]+", config.repository):
        raise ConfigError(f"repository in book/_config.yml must be like {GITHUB}OWNER/NAME")


def _add_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: object) -> None:
    if not page.startswith("notebooks/"):
        return
    source = Path(app.env.doc2path(page))
    notebook = _executed(source, app.config.nb_execution_cache_path)
    text = nbformat.writes(notebook)
    _write(Path(app.outdir, "notebooks", source.name), text)
    script = f"saveNotebook({json.dumps(source.name)}, {json.dumps(text)});"  # for download.js
    _write(Path(app.outdir, "notebooks", f"{source.name}.js"), script)
    buttons = [_button(source.name, "Download notebook", "download", "download-source-button")]
    if repository := app.config.repository:
        install = nbformat.v4.new_code_cell(INSTALL.format(repository=repository), id="install")
        notebook.cells.insert(0, install)
        _write(Path(app.outdir, "colab", source.name), nbformat.writes(notebook))
        name = repository.removeprefix(GITHUB)
        colab = f"https://colab.research.google.com/github/{name}/blob/{BRANCH}/colab/{source.name}"
        buttons.insert(0, _button(colab, "Open in Colab", "rocket", "colab-button"))
    context["header_buttons"][:0] = buttons


def _executed(source: Path, cache: str) -> nbformat.NotebookNode:
    """A chapter as it is written, with its page's outputs. The folded solutions get none."""
    text = source.read_text(encoding="utf-8")
    _, page = get_cache(cache).merge_match_into_notebook(read_page(text))
    ran = {cell.id: cell for cell in page.cells}
    notebook = nbformat.reads(text, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = ran[cell.id].outputs, ran[cell.id].execution_count
    return without_warnings(notebook)


def _write(target: Path, text: str) -> None:
    with replacing(target) as partial:
        partial.write_text(text, encoding="utf-8")


def _button(url: str, tooltip: str, icon: str, label: str) -> dict[str, str]:
    return {
        "type": "link",
        "url": url,
        "tooltip": tooltip,
        "icon": f"fas fa-{icon}",
        "label": label,
    }
