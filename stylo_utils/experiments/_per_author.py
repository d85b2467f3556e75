"""Running one piece of work for each author, on every core."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from stylo_utils.evaluate.jobs import run_jobs


def per_author(
    work: Callable[[Any], dict[str, pd.DataFrame]], inputs: Mapping[str, Any], title: str
) -> dict[str, pd.DataFrame]:
    """Call `work` on each author's input, and stack its tables with a column for the author."""
    results = run_jobs(title, work, zip(inputs.values()))
    stacked = {
        name: pd.concat([result[name] for result in results], keys=inputs, names=["author"])
        for name in results[0]
    }
    return {name: t.reset_index("author").reset_index(drop=True) for name, t in stacked.items()}
