"""Tell who wrote which paragraph of one document."""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a text or Word file")
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--authors", type=int, metavar="K", help="how many wrote it (default: find one to four)"
    )
    task.add_argument(
        "--intruder", action="store_true", help="find one run of paragraphs by another, or none"
    )
    parser.add_argument(
        "--method",
        choices=["odds", "ensemble"],
        default="odds",
        help="learned odds (default), or the PAN 2012 report's ensemble clustering",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: Namespace) -> None:
    from stylo_utils.cli.printing import print_rows
    from stylo_utils.cluster.segmentation import Segmentation
    from stylo_utils.errors import StyloError
    from stylo_utils.read import paragraphs, read_prose

    texts = paragraphs(read_prose(args.file))
    try:
        if args.method == "odds":
            table = Segmentation(texts, args.authors, args.intruder).explain()
        else:
            from stylo_utils.cluster.ensemble import EnsembleClusterer

            table = EnsembleClusterer(args.authors, intruder=args.intruder).fit(texts).explain()
    except StyloError as error:
        raise StyloError(f"{args.file}: {error}") from error
    table = table.assign(begins=[text[:40] for text in texts])
    table.insert(0, "paragraph", range(1, len(texts) + 1))
    table["author"] += 1
    print_rows(
        (table[["paragraph", "author"]] if args.json else table).to_dict("records"), args.json
    )
