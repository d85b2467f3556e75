"""Copying notebooks and corpora into a user's folder, where nothing is ever overwritten."""

import filecmp
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from stylo_utils.book.source import chapters
from stylo_utils.corpora.manifests import Corpus, fetch
from stylo_utils.errors import StyloError
from stylo_utils.paths import replacing

Row = dict[str, str]


def write_new(target: Path, content: bytes | Path) -> Row:
    """Write bytes, or copy a file, unless something is there already."""
    if os.path.lexists(target):
        return {"status": "kept", "file": str(target)}
    with replacing(target) as partial:
        if isinstance(content, Path):
            shutil.copyfile(content, partial)
        else:
            partial.write_bytes(content)
    return {"status": "written", "file": str(target)}


def copy_notebooks(folder: Path) -> list[Row]:
    return [write_new(folder / path.name, path) for path in chapters().values()]


def pack(folder: Path, corpora: Sequence[Corpus]) -> None:
    """Make a folder for `STYLO_CORPORA`: the publishers' files as they are, with their terms."""
    files = {folder / name: path for corpus in corpora for name, path in fetch(corpus).items()}
    for target, path in files.items():
        if target.exists() and not filecmp.cmp(target, path, shallow=False):
            raise StyloError(f"{target}: a different file is there; move it or pack elsewhere")
    for corpus in corpora:
        terms = [corpus.title, f"Terms: {corpus.terms}", f"Credit: {corpus.citation}", "From:"]
        notice = "\n".join([*terms, *corpus.files.values(), ""])
        write_new(folder / f"TERMS-{corpus.name}.txt", notice.encode())
    for target, path in files.items():
        write_new(target, path)
