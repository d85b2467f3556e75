"""Migrating chapters that were copied from an earlier version, so that they run on this one."""

import ast
import pkgutil
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

import nbformat

import stylo_utils
from stylo_utils.book.handouts import Row, write_new
from stylo_utils.errors import StyloError
from stylo_utils.paths import DATA, replacing

_IMPORT = re.compile(r"^( *)(from stylo_utils[\w.]* import (?:\([^)]*\)|[\w, ]*\w))", re.MULTILINE)


def upgrade(paths: Iterable[Path]) -> Iterator[Row]:
    """Upgrade these notebooks, and those in these folders. A changed one leaves a `.bak` file."""
    for path in paths:
        found = [path] if path.is_file() else sorted(path.rglob("*.ipynb"))
        if not found:
            raise StyloError(f"{path}: no notebook is there")
        for file in found:
            if ".ipynb_checkpoints" not in file.parts:
                yield {"status": _upgrade_file(file), "file": str(file)}


def upgraded(code: str) -> str:
    """A cell's code with today's imports. Each name keeps its spelling in the rest of the code.

    >>> upgraded("from stylo_utils.verify.evidence import temper")
    'from stylo_utils.calibration import mixture_lr as temper'
    """
    changes = _changes()
    for old, new in changes["code"].items():
        code = code.replace(old, new)
    return _IMPORT.sub(lambda found: _imports(found[1], found[2], changes["names"]), code)


@cache
def _changes() -> dict[str, dict[str, str]]:
    return tomllib.loads((DATA / "upgrade.toml").read_text(encoding="utf-8"))


def _upgrade_file(file: Path) -> str:
    try:
        notebook = nbformat.read(file, 4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        return "not a notebook"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    sources = [upgraded(cell.source) for cell in code]
    if sources == [cell.source for cell in code]:
        return "up to date"
    for cell, source in zip(code, sources, strict=True):
        cell.source = source
    backup = file.with_name(f"{file.name}.bak")
    while write_new(backup, file)["status"] == "kept":
        backup = backup.with_name(f"{backup.name}.bak")
    with replacing(file.resolve()) as partial:
        nbformat.write(notebook, partial)
    return "upgraded"


def _imports(indent: str, statement: str, renamed: dict[str, str]) -> str:
    try:
        (parsed,) = ast.parse(statement).body
    except SyntaxError:  # half written, so its owner must mend it
        return indent + statement
    assert isinstance(parsed, ast.ImportFrom)
    old = [f"{parsed.module}.{alias.name}" for alias in parsed.names]
    new = [renamed.get(name) or _present_home(name) for name in old]
    if new == old:
        return indent + statement
    by_module: dict[str, list[str]] = {}
    for alias, target in zip(parsed.names, new, strict=True):
        (module, _, name), local = target.rpartition("."), alias.asname or alias.name
        by_module.setdefault(module, []).append(name if name == local else f"{name} as {local}")
    return "\n".join(f"{indent}from {m} import {', '.join(n)}" for m, n in by_module.items())


def _present_home(dotted: str) -> str:
    """The dotted name itself if it still imports, or else the public one that ends alike."""
    try:
        pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError):
        *home, name = dotted.split(".")
        others = [found.name for found in pkgutil.iter_modules(stylo_utils.__path__) if found.ispkg]
        for package in sorted(others, key=lambda other: other not in home):
            if name in getattr(import_module(f"stylo_utils.{package}"), "__all__", ()):
                return f"stylo_utils.{package}.{name}"
    return dotted
