"""What the project knows about each corpus, and where its files are on this machine."""

import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stylo_utils.errors import CorpusUnavailable, StyloError
from stylo_utils.paths import DATA, cache_folder, corpora_folder

PATIENCE_SECONDS = 15  # of silence from a server, before a download is given up


@dataclass(frozen=True)
class Corpus:
    """One file of `data/corpora/`."""

    name: str
    title: str
    terms: str
    citation: str
    reader: str  # "module:function" under stylo_utils.corpora; takes (corpus, {file: path})
    practice: str  # the practice corpus with the same columns
    files: dict[str, str]  # path under the corpora folder -> the publisher's address
    fingerprint: str  # of the `identity` column, so that a repacked archive has the same one
    identity: str = "text"
    samples: dict[str, dict[str, Any]] = field(default_factory=dict)  # each: rule, authors
    options: dict[str, Any] = field(default_factory=dict)  # for the reader


def registry() -> dict[str, Corpus]:
    """Every real corpus, by name."""
    return {
        path.stem: Corpus(path.stem, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted((DATA / "corpora").glob("*.toml"))
    }


def find(file: str) -> Path | None:
    """A corpus file in `STYLO_CORPORA` or in the cache, if it is in either."""
    folders = [corpora_folder(), cache_folder() / "corpora"]
    return next((f / file for f in folders if f and (f / file).is_file()), None)


def fetch(corpus: Corpus) -> dict[str, Path]:
    """The corpus's files, downloading those that are not here."""
    return {file: find(file) or _download(corpus, file) for file in corpus.files}


def downloader() -> Any:
    """A pooch downloader that logs only warnings and gives up on a silent server."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    return pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=PATIENCE_SECONDS)


def _download(corpus: Corpus, file: str) -> Path:
    import pooch
    import requests

    target, address = cache_folder() / "corpora" / file, corpus.files[file]
    try:
        pooch.retrieve(address, None, target.name, target.parent, downloader=downloader())
    except requests.exceptions.ChunkedEncodingError as error:
        raise StyloError(f"{address}: the download broke off; nothing was kept") from error
    except requests.RequestException as error:
        raise CorpusUnavailable(
            f"{corpus.name}: {file} is not in STYLO_CORPORA or the cache, "
            f"and {address} cannot be had ({type(error).__name__})"
        ) from error
    return target
