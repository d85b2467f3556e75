"""Run the full experiments and record their results."""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="one experiment (default: all)")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if a recorded table differs"
    )


def run(args: Namespace) -> int:
    from stylo_utils.evaluate.results import difference, record
    from stylo_utils.experiments import experiment, names

    differences = []
    for name in [args.name] if args.name else names():
        module = experiment(name)
        tables = dict(module.run())
        if args.check:
            found = [
                d for key, table in tables.items() if (d := difference(f"{name}/{key}", table))
            ]
            print("\n".join(found) or f"{name}: all {len(tables)} tables match")
            differences += found
        else:
            print(record(name, tables, module.SETTINGS))
    return 1 if differences else 0
