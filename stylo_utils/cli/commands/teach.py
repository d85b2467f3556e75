"""Make student copies, instructor copies and slides. Files that are there already are kept."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("chapters", nargs="*", type=int, metavar="CHAPTER", help="default: all")


def run(args: Namespace) -> None:
    from stylo_utils.book.course import make_course

    print_rows(make_course(args.folder.expanduser(), args.chapters))
