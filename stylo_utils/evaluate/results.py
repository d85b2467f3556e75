"""The recorded results in `data/results/`: reading, writing and comparing them."""

import io
import json
from pathlib import Path
from typing import Any

import pandas as pd

from stylo_utils.errors import StyloError
from stylo_utils.paths import DATA, replacing

#: The folder of the recorded results: one folder of CSV tables for each experiment.
RESULTS = DATA / "results"
TOLERANCE = 2e-4  # tables keep four decimals, and the last may round either way


def recorded(name: str) -> pd.DataFrame:
    """Read a table that `stylo replicate` recorded from the real corpora.

    Parameters
    ----------
    name : str
        The experiment and the table, as in "graph/models".

    Returns
    -------
    pandas.DataFrame
        The table, with its numbers to four decimals.

    Examples
    --------
    >>> recorded("graph/models").author.nunique()
    50
    """
    path = RESULTS / f"{name}.csv"
    if not path.is_file():
        raise StyloError(f"no result {name!r} is recorded; `stylo replicate` writes the results")
    return pd.read_csv(path)


def record(experiment: str, tables: dict[str, pd.DataFrame], settings: dict[str, Any]) -> Path:
    """Write an experiment's tables and settings, and return their folder."""
    texts = {f"{name}.csv": _as_csv(table) for name, table in tables.items()}
    texts["settings.json"] = json.dumps(settings, indent=1) + "\n"
    for name, text in texts.items():
        with replacing(RESULTS / experiment / name) as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")
    return RESULTS / experiment


def difference(name: str, table: pd.DataFrame) -> str | None:
    """How a fresh table differs from the recorded one. Columns of seconds may differ."""
    old, new = recorded(name), pd.read_csv(io.StringIO(_as_csv(table)))
    old, new = (t.drop(columns=t.filter(like="seconds").columns) for t in (old, new))
    try:
        pd.testing.assert_frame_equal(old, new, check_dtype=False, rtol=0, atol=TOLERANCE, obj=name)
    except AssertionError as error:
        return str(error).strip().splitlines()[0]
    return None


def _as_csv(table: pd.DataFrame) -> str:
    return table.round(4).to_csv(index=False, lineterminator="\n")
