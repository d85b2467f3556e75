"""What the project knows about each corpus, and where its files are on this machine."""

import hashlib
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stylo_utils.corpora.archives import check_archive, tar_members
from stylo_utils.corpora.downloads import download
from stylo_utils.errors import CorpusUnavailable, StyloError
from stylo_utils.paths import DATA, cache_folder, corpora_folder


@dataclass(frozen=True)
class Corpus:
    """The description of a public corpus: one manifest in `data/corpora/`.

    Parameters
    ----------
    name : str
        What `load_corpus` and `stylo data` call it.
    title : str
        What a sentence calls it.
    terms : str
        The publisher's terms of use.
    citation : str
        Whom to credit.
    reader : str
        The function that parses it, as "module:function" under `stylo_utils.corpora`. It takes
        this description and a dict of each file's path, and returns a table.
    practice : str
        The practice corpus that has the same columns.
    files : dict of str to str
        Each file's path under the corpora folder, and the publisher's address for it.
    fingerprint : str
        A digest of the `identity` column in the copy behind the recorded results.
    identity : str, default "text"
        The column that tells one text from another.
    samples : dict
        Fixed sets of authors by name, each with its `rule` and its `authors`.
    options : dict
        Settings for the reader.
    mirrors : dict
        For an archive in `files`: other `addresses`, and the `fingerprint` that a copy from them
        must have. It covers the names and content of the files that `options["members"]` matches.

    Examples
    --------
    >>> corpus = registry()["ling-spam"]
    >>> corpus.title, list(corpus.files)
    ('Ling-Spam', ['lingspam_public.tar.gz'])
    """

    name: str
    title: str
    terms: str
    citation: str
    reader: str
    practice: str
    files: dict[str, str]
    fingerprint: str
    identity: str = "text"
    samples: dict[str, dict[str, Any]] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    mirrors: dict[str, dict[str, Any]] = field(default_factory=dict)


def registry() -> dict[str, Corpus]:
    """Describe every public corpus. Nothing is downloaded.

    Returns
    -------
    dict of str to Corpus
        The descriptions, by the names that `load_corpus` takes.

    Examples
    --------
    >>> len(registry()["enron"].samples["fifty"]["authors"])
    50
    """
    return {
        path.stem: Corpus(path.stem, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted((DATA / "corpora").glob("*.toml"))
    }


def find(file: str) -> Path | None:
    """A corpus file in `STYLO_CORPORA` or in the cache, perhaps unzipped by a browser."""
    folders = [folder for folder in (corpora_folder(), cache_folder() / "corpora") if folder]
    paths = [folder / name for folder in folders for name in (file, file.removesuffix(".gz"))]
    return next((path for path in paths if path.is_file()), None)


def fetch(corpus: Corpus) -> dict[str, Path]:
    """The corpus's files, downloading those that are not here."""
    return {file: find(file) or _download(corpus, file) for file in corpus.files}


def fingerprint(values: Iterable[str]) -> str:
    """A digest that ignores order and white space, in which copies of a corpus differ."""
    digests = sorted(hashlib.sha256(" ".join(value.split()).encode()).digest() for value in values)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def archive_fingerprint(corpus: Corpus, path: Path) -> str:
    """The fingerprint of an archive's texts and of their names, which may hold the labels."""
    members = tar_members(path, corpus.options.get("members", ".+"))
    return fingerprint(f"{name[0]} {content.decode('latin-1')}" for name, content in members)


def _download(corpus: Corpus, file: str) -> Path:
    def check_original(path: Path) -> None:  # its certificate says whose file it is
        if file.endswith(".tar.gz"):
            check_archive(path)

    def check_copy(path: Path) -> None:
        found = archive_fingerprint(corpus, path)
        if found != (expected := corpus.mirrors[file]["fingerprint"]):
            raise StyloError(f"its fingerprint is {found}, not {expected}")

    sources = {corpus.files[file]: check_original}
    if file in corpus.mirrors:
        sources |= dict.fromkeys(corpus.mirrors[file]["addresses"], check_copy)
    try:
        return download(cache_folder() / "corpora" / file, sources)
    except CorpusUnavailable as error:
        remedy = f"try again, or save it as {file} in the folder that STYLO_CORPORA names"
        raise CorpusUnavailable(f"{corpus.name}: {error}; {remedy}") from error
