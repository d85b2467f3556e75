"""Run the full experiments and record their results."""

from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="one experiment (default: all)")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if a recorded table differs"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the jobs on a Dask cluster")


def run(args: Namespace) -> int:
    from stylo_utils.evaluate.jobs import replication
    from stylo_utils.evaluate.results import difference, record
    from stylo_utils.experiments import experiment, names

    modules = {name: experiment(name) for name in ([args.name] if args.name else names())}
    differs = False
    with replication(args.name or "all", args.scheduler):
        for name, module in modules.items():
            tables = dict(module.run())
            if args.check:
                found = [d for key in tables if (d := difference(f"{name}/{key}", tables[key]))]
                print("\n".join(found) or f"{name}: all {len(tables)} tables match")
                differs = differs or bool(found)
            else:
                print(record(name, tables, module.SETTINGS))
    return int(differs)
