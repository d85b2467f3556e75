"""List the corpora, download them, or pack them into a folder for a class to use offline."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.printing import print_rows
from stylo_utils.errors import StyloError


def arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [list | fetch | pack DIR] [NAME ...] [--json]"
    parser.add_argument("action", nargs="?", choices=["list", "fetch", "pack"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="corpora (default: all)")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: Namespace) -> int:
    from stylo_utils.book.handouts import pack
    from stylo_utils.corpora.manifests import find, registry

    corpora, packing = registry(), args.action == "pack"
    if packing and (not args.names or args.names[0] in corpora):
        raise StyloError("name the folder first: stylo data pack DIR [NAME ...]")
    names = args.names[packing:] or list(corpora)
    if unknown := [name for name in names if name not in corpora]:
        raise StyloError(f"no corpus is called {unknown[0]!r}; there are: {', '.join(corpora)}")
    if packing:
        pack(Path(args.names[0]).expanduser(), [corpora[name] for name in names])
    rows = []
    for name in names:
        fetched = _fetch(name) if args.action == "fetch" else {}
        here = all(map(find, corpora[name].files))
        rows.append({"name": name, "here": here, **fetched, "terms": corpora[name].terms})
    print_rows(rows, args.json)
    return 2 if args.action == "fetch" and any(row["texts"] is None for row in rows) else 0


def _fetch(name: str) -> dict[str, int | None]:
    """Count a corpus's texts. One that fails must not stop the others."""
    from stylo_utils.corpora import load_corpus

    try:
        return {"texts": len(load_corpus(name))}
    except StyloError as error:
        logging.getLogger(__name__).error("%s", error)
        return {"texts": None}
