"""Where the project's files and the user's cache are, and how a file is written there."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries book/, data/ and notebooks/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "_project").is_dir()
PROJECT = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "_project"
#: The folder of corpus descriptions, the papers' tables and the recorded results.
DATA = PROJECT / "data"


def cache_folder() -> Path:
    """`STYLO_CACHE`, or else the platform's cache folder."""
    return Path(os.environ.get("STYLO_CACHE") or user_cache_path("stylo")).expanduser().resolve()


def corpora_folder() -> Path | None:
    """`STYLO_CORPORA`: a folder of corpora that Stylo reads and never writes to."""
    folder = os.environ.get("STYLO_CORPORA")
    return Path(folder).expanduser().resolve() if folder else None


def digest(files: Iterable[Path], labels: Sequence[str] = ()) -> str:
    """A short name that changes with the files' content or the labels."""
    state = hashlib.sha256(repr(labels).encode())
    for file in sorted(files):
        state.update(file.read_bytes())
    return state.hexdigest()[:16]


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `target` only if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
