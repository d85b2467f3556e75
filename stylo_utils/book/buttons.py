"""A Sphinx extension for a chapter's download and Colab buttons, once `repository` is set."""

import re
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from stylo_utils.paths import replacing

GITHUB = "https://github.com/"
BRANCH = "gh-pages"  # where the built book is published; Colab opens notebooks only from GitHub
INSTALL = """from importlib.util import find_spec

if not find_spec("stylo_utils"):
    %pip install --quiet git+{repository}"""


def setup(app: Sphinx) -> None:
    app.add_config_value("repository", "", "html")
    app.connect("config-inited", _check)
    app.connect("html-page-context", _add_buttons, priority=600)  # after the theme's own


def _check(app: Sphinx, config: Config) -> None:
    config["repository"] = (config.repository or "").rstrip("/").removesuffix(".git")
    if config.repository and not re.fullmatch(rf"{GITHUB}[\w.-]+/[\w.-]+", config.repository):
        raise ConfigError(f"repository in book/_config.yml must be like {GITHUB}OWNER/NAME")


def _add_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: object) -> None:
    repository = app.config.repository
    if not (repository and page.startswith("notebooks/")):
        return
    notebook = nbformat.read(app.env.doc2path(page), 4)
    install = nbformat.v4.new_code_cell(INSTALL.format(repository=repository), id="install")
    notebook.cells.insert(0, install)
    with replacing(Path(app.outdir, f"{page}.ipynb")) as partial:
        nbformat.write(notebook, partial)
    name = repository.removeprefix(GITHUB)
    colab = f"https://colab.research.google.com/github/{name}/blob/{BRANCH}/{page}.ipynb"
    context["header_buttons"][:0] = [
        {"type": "link", "url": url, "tooltip": tip, "icon": f"fas fa-{icon}", "label": label}
        for url, tip, icon, label in [
            (colab, "Open in Colab", "rocket", "colab-button"),
            (f"{Path(page).name}.ipynb", "Download notebook", "download", "download-source-button"),
        ]
    ]
