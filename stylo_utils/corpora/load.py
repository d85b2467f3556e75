"""`load_corpus`: a corpus by name, parsed once and cached as Parquet."""

import hashlib
import logging
import pkgutil
import re
import tarfile
import zlib
from collections.abc import Iterable
from gzip import BadGzipFile
from importlib import import_module
from pathlib import Path

import pandas as pd
import pyarrow as pa

from stylo_utils.corpora import practice
from stylo_utils.corpora.manifests import Corpus, fetch, registry
from stylo_utils.errors import StyloError
from stylo_utils.paths import cache_folder, replacing

log = logging.getLogger(__name__)


def load_corpus(name: str, sample: str | None = None, *, dropped: bool = False) -> pd.DataFrame:
    """One row a text. Looks in `STYLO_CORPORA`, then in the cache, then downloads.

    `sample` names a fixed set of authors in the corpus's manifest. With `dropped=True` the rows
    that cleaning removes stay in, and the column `dropped` gives the reason for each.

    >>> load_corpus("practice-mail").author.nunique()
    10
    """
    corpora = registry()
    invented = {f"practice-{m.name}": m.name for m in pkgutil.iter_modules(practice.__path__)}
    if name not in corpora and name not in invented:
        known = ", ".join([*corpora, *invented])
        raise StyloError(f"no corpus is called {name!r}; there are: {known}")
    samples = corpora[name].samples if name in corpora else {}
    if sample is not None and sample not in samples:
        raise StyloError(f"{name} has no sample {sample!r}; it has: {', '.join(samples) or 'none'}")

    if name in invented:
        table = import_module(f"{practice.__name__}.{invented[name]}").generate()
    else:
        table = _cached_table(corpora[name])
    if sample is not None:
        table = table[table.author.isin(samples[sample]["authors"])]
        if missing := set(samples[sample]["authors"]) - set(table.author):
            raise StyloError(f"this copy of {name} lacks {', '.join(sorted(missing))}")
    if "dropped" in table and not dropped:
        table = table[table.dropped == ""].drop(columns="dropped")
    return table.reset_index(drop=True)


def fingerprint(values: Iterable[str]) -> str:
    """A digest that ignores order and white space, in which copies of a corpus differ."""
    digests = sorted(hashlib.sha256(" ".join(value.split()).encode()).digest() for value in values)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def table_path(corpus: Corpus, files: dict[str, Path]) -> Path:
    """Where the parsed table is cached. A change to the files or to its reader moves it."""
    stamps = [(path.stat().st_size, path.stat().st_mtime_ns) for path in files.values()]
    digest = hashlib.sha256(repr((corpus.reader, corpus.options, stamps)).encode())
    modules = ["corpora." + corpus.reader.partition(":")[0]]
    for module in modules:  # grows into the reader and the modules that it imports
        source = Path(str(import_module(f"stylo_utils.{module}").__file__)).read_text("utf-8")
        digest.update(source.encode())
        imported = re.findall(r"from stylo_utils\.((?:corpora|read)\.\w+) import", source)
        modules += sorted(set(imported) - set(modules))
    return cache_folder() / "tables" / corpus.name / f"{digest.hexdigest()[:16]}.parquet"


def _cached_table(corpus: Corpus) -> pd.DataFrame:
    files = fetch(corpus)
    path = table_path(corpus, files)
    try:
        return pd.read_parquet(path)
    except (OSError, pa.ArrowInvalid):  # absent or damaged: either way, parse again
        table = _parse(corpus, files)
    with replacing(path) as partial:
        table.to_parquet(partial, index=False)
    for outdated in set(path.parent.glob("*.parquet")) - {path}:
        outdated.unlink(missing_ok=True)
    return pd.read_parquet(path)  # so that the first call and later ones have the same dtypes


def _parse(corpus: Corpus, files: dict[str, Path]) -> pd.DataFrame:
    reader = pkgutil.resolve_name(f"{__package__}.{corpus.reader}")
    try:
        table = reader(corpus, files)
        if table.empty:
            raise EOFError(f"it holds nothing of {corpus.name}")
    except (tarfile.TarError, BadGzipFile, EOFError, zlib.error) as error:
        downloads = [p for p in files.values() if p.is_relative_to(cache_folder() / "corpora")]
        for path in downloads:
            path.unlink(missing_ok=True)
        remedy = "it was removed from the cache, so try again" if downloads else "replace it"
        where = ", ".join(map(str, files.values()))
        raise StyloError(f"{where}: broken or incomplete archive ({error}); {remedy}") from error
    if (found := fingerprint(table[corpus.identity])) != corpus.fingerprint:
        log.warning(
            "%s: this copy (fingerprint %s) is not the one behind the recorded results (%s)",
            *(corpus.name, found, corpus.fingerprint),
        )
    return table
