"""Bring the numbers in the chapters' prose up to date with the recorded results."""

from argparse import ArgumentParser, Namespace

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("chapters", nargs="*", type=int, metavar="CHAPTER", help="default: all")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if one is stale"
    )


def run(args: Namespace) -> int:
    from stylo_utils.book.numbers import refresh

    stale = list(refresh(args.chapters, write=not args.check))
    if stale:
        print_rows(stale)
    else:
        print("Every number agrees with the recorded results.")
    return 1 if stale and args.check else 0
