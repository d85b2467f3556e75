"""Copy the chapters' notebooks into a folder. Files that are there already are kept."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def run(args: Namespace) -> None:
    from stylo_utils.book.handouts import copy_notebooks

    print_rows(copy_notebooks(args.folder.expanduser()))
