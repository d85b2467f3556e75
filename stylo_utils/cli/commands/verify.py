"""Ask whether the claimed sender wrote a message."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stylo_utils.cli.commands.read import column_arguments, column_options
from stylo_utils.cli.printing import print_rows
from stylo_utils.errors import StyloError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("messages", nargs="+", metavar="MESSAGE", help="a file, folder or mailbox")
    parser.add_argument(
        "--mail", action="append", required=True, metavar="PATH",
        help="known mail, by the author and by other people; may be repeated",
    )  # fmt: skip
    parser.add_argument("--author", metavar="A", help="the claimed author (default: the sender)")
    parser.add_argument("--together", action="store_true", help="one verdict for each sender")
    parser.add_argument(
        "--report", type=Path, metavar="F.html", help="also write a page that explains"
    )
    column_arguments(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: Namespace) -> None:
    from stylo_utils.read import read_mail
    from stylo_utils.verify.inquiry import inquire, results

    if args.report and args.report.suffix.lower() not in (".html", ".htm"):  # never over mail
        raise StyloError(f"{args.report}: a report's name must end in .html")
    questioned, mail = (read_mail(p, **column_options(args)) for p in (args.messages, args.mail))
    inquiries = list(inquire(questioned, mail, args.author, args.together))
    print_rows(results(inquiries), args.json)
    if args.report:
        from stylo_utils.paths import replacing
        from stylo_utils.verify.report import report

        with replacing(args.report.expanduser()) as partial:
            partial.write_text(report(inquiries), encoding="utf-8", errors="replace")
