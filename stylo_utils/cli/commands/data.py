"""List the corpora, download them, or pack them into a folder for a class to use offline."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [list | fetch | pack DIR] [NAME ...] [--json]"
    parser.add_argument("action", nargs="?", choices=["list", "fetch", "pack"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="corpora (default: all)")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: Namespace) -> None:
    from stylo_utils.book.handouts import pack
    from stylo_utils.corpora.load import load_corpus
    from stylo_utils.corpora.manifests import find, registry
    from stylo_utils.errors import StyloError

    corpora, rows, packing = registry(), [], args.action == "pack"
    if packing and (not args.names or args.names[0] in corpora):
        raise StyloError("name the folder first: stylo data pack DIR [NAME ...]")
    names = args.names[packing:] or list(corpora)
    if unknown := [name for name in names if name not in corpora]:
        raise StyloError(f"no corpus is called {unknown[0]!r}; there are: {', '.join(corpora)}")
    if packing:
        pack(Path(args.names[0]).expanduser(), [corpora[name] for name in names])
    for name in names:
        texts = {"texts": len(load_corpus(name))} if args.action == "fetch" else {}
        here = all(map(find, corpora[name].files))
        rows.append({"name": name, "here": here, **texts, "terms": corpora[name].terms})
    print_rows(rows, args.json)
