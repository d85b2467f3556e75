"""List the corpora, or download them."""

from argparse import ArgumentParser, Namespace

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "fetch"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="corpora (default: all)")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: Namespace) -> None:
    from stylo_utils.corpora.load import load_corpus
    from stylo_utils.corpora.registry import find, registry
    from stylo_utils.errors import StyloError

    corpora, rows = registry(), []
    for name in args.names or corpora:
        if name not in corpora:
            raise StyloError(f"no corpus is called {name!r}; there are: {', '.join(corpora)}")
        corpus = corpora[name]
        texts = {"texts": len(load_corpus(name))} if args.action == "fetch" else {}
        here = all(map(find, corpus.files))
        rows.append({"name": name, "here": here, **texts, "terms": corpus.terms})
    print_rows(rows, args.json)
