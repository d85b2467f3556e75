"""A Sphinx extension that runs the notebooks two at a time, into the cache that MyST-NB reads."""

from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_cache.executors.utils import ExecutionResult, single_nb_execution
from myst_nb.core.read import create_nb_reader
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger
from traitlets.config import Config

AT_ONCE = 2  # a chapter may take 2 GiB

log = getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _execute)


def _execute(app: Sphinx, env: Any, pages: list[str]) -> None:
    cache, waiting, failed = get_cache(app.config.nb_execution_cache_path), {}, []
    for path in (Path(env.doc2path(page)) for page in pages):
        text = path.read_text(encoding="utf-8")
        if reader := create_nb_reader(str(path), env.myst_config, env.mystnb_config, text):
            notebook = reader.read(text)
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                waiting[path] = notebook

    def run(path: Path) -> tuple[Path, ExecutionResult]:
        folder, timeout = str(path.parent), app.config.nb_execution_timeout
        config = Config(KernelManager={"transport_encryption": "auto"})  # or each kernel warns
        return path, single_nb_execution(waiting[path], folder, timeout, False, config=config)

    with ThreadPool(AT_ONCE) as pool:  # the work is in the kernels, which are processes
        for done, (path, result) in enumerate(pool.imap_unordered(run, waiting), 1):
            log.info("ran %s in %.0f s (%d of %d)", path.name, result.time, done, len(waiting))
            if result.err:
                log.warning("%s: %s", path.name, result.err)
                failed.append(path.name)
            else:
                bundle = CacheBundleIn(result.nb, str(path))
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    if failed:  # Sphinx would bury an exception in a traceback of its own
        raise SystemExit(f"A cell failed in {', '.join(sorted(failed))}")
