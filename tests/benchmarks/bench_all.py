"""Every command, interface and size beside a peer.

    uv run --group bench python -m tests.benchmarks.bench_all [FEATURE...]

Records `data/results/speed/`, which the book's page on speed shows. Each cell is one fresh process
that starts from files. Its CPU time and peak memory come from the operating system, so this runs
on Linux and macOS only.
"""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd
from tqdm import tqdm

from stylo_utils.evaluate.results import record, recorded
from tests.benchmarks.features import FEATURES

SIZES = ("small", "usual", "ten times")
# Imports come first, so that "Python" is what a program that is already running would wait for.
TIMED = """
import time
start = time.process_time()
{code}
open("seconds", "w").write(str(time.process_time() - start))
"""
RUN_NOTEBOOK = "import nbclient, nbformat; nbclient.execute(nbformat.read('cell.ipynb', 4))"
# A child's peak memory starts from its parent's, so a small process of its own starts each one.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
mib = 2**20 if sys.platform == "darwin" else 2**10
print(used.ru_utime + used.ru_stime, used.ru_maxrss / mib)
"""


def measure(arguments, folder):
    """CPU seconds and peak MiB of one process."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *arguments]
    return map(float, subprocess.check_output(command, cwd=folder).split())


def row(feature, amount, folder):
    feature.prepare(folder, amount)
    programs = {
        side: imports + TIMED.format(code=code)
        for side, (imports, code) in {"ours": feature.ours, "peer": feature.peer}.items()
    }
    found = {}
    found["peer_process_seconds"], found["peer_mib"] = measure(["-c", programs["peer"]], folder)
    found["peer_python_seconds"] = float((folder / "seconds").read_text())
    measure(["-c", programs["ours"]], folder)
    found["python_seconds"] = float((folder / "seconds").read_text())
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(programs["ours"])])
    nbformat.write(notebook, folder / "cell.ipynb")
    measure(["-c", RUN_NOTEBOOK], folder)
    found["notebook_seconds"] = float((folder / "seconds").read_text())
    command = ["-m", "stylo_utils", *feature.command.split()]
    found["command_seconds"], found["command_mib"] = measure(command, folder)
    return found


if __name__ == "__main__":
    # One thread each, or idle BLAS threads would count as CPU time.
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    names, rows = sys.argv[1:] or list(FEATURES), []
    for name in tqdm(names):
        for size, amount in zip(SIZES, FEATURES[name].amounts, strict=True):
            with TemporaryDirectory() as folder:
                labels = {
                    "feature": name,
                    "size": size,
                    "input": f"{amount:,} {FEATURES[name].unit}",
                }
                rows.append(labels | row(FEATURES[name], amount, Path(folder)))
    table = pd.DataFrame(rows)
    if sys.argv[1:]:
        table = pd.concat([recorded("speed/commands").query("feature not in @names"), table])
    settings = {"cores": os.cpu_count(), "python": platform.python_version()}
    record(
        "speed",
        {"commands": table},
        settings | {"peers": {n: f.peer_name for n, f in FEATURES.items()}},
    )
    print(table.round(2).to_string(index=False))
