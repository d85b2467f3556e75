"""`stylo attribute` on 40,000 messages by 100 authors. The aim is 25 seconds and 1 GiB.

uv run --group bench python -m tests.benchmarks.bench_attribute
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from stylo_utils.paths import PROJECT
from tests.benchmarks.bench_all import measure
from tests.benchmarks.features.attribute import FEATURES, mail

if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(PROJECT)}
    command = FEATURES["attribute mail"].command.split()
    with TemporaryDirectory() as folder:
        mail(Path(folder), 40_000)
        used = measure(["-m", "stylo_utils", *command], Path(folder))
    print(f"40,000 known and 4,000 questioned: {used.process:.1f} CPU seconds, {used.mib:.0f} MiB")
