"""Run the chapters, build the book, and print where it is."""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--real", action="store_true", help="fail if a real corpus cannot be had")
    parser.add_argument("--strict", action="store_true", help="fail on any warning, as CI does")


def run(args: Namespace) -> None:
    from stylo_utils.book.build import build_book

    print(build_book(real=args.real, strict=args.strict))
