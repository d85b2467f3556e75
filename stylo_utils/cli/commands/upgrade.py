"""Make copied chapters and course folders from an earlier version run on this one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a notebook or folder")


def run(args: Namespace) -> None:
    from stylo_utils.book.upgrade import upgrade

    print_rows(upgrade(path.expanduser() for path in args.paths))
