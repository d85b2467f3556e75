"""Show what is taken as each writer's own words."""

from argparse import ArgumentParser, Namespace

from stylo_utils.cli.printing import print_rows


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, mailbox or folder")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: Namespace) -> None:
    from stylo_utils.corpora.mail import read_mail

    table = read_mail(args.paths)[["source", "author", "date", "text"]]
    print_rows(table.astype(str).to_dict("records"), args.json)
