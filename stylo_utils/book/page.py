"""What a chapter's page needs: its corpus, numbers for its prose, and its verdicts."""

import os
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, display
from myst_nb import glue

from stylo_utils.book.exercises import chapters
from stylo_utils.corpora.load import load_corpus
from stylo_utils.corpora.registry import registry
from stylo_utils.errors import CorpusUnavailable
from stylo_utils.evaluate.verdicts import Claim
from stylo_utils.experiments import experiment, names

pd.set_option("display.float_format", "{:.3g}".format, "display.max_colwidth", 160)
pd.set_option("display.html.use_mathjax", False)  # "$5 and $6" in a message is not a formula


def live_corpus(name: str, sample: str | None = None, *, dropped: bool = False) -> pd.DataFrame:
    """The real corpus if it can be had, else its practice stand-in. The page says which.

    `stylo book` tries every corpus once, and lists in `STYLO_MISSING` those that it could not get.
    """
    corpus, missing = registry()[name], os.environ.get("STYLO_MISSING")
    if name not in (missing or "").split(","):
        try:
            table = load_corpus(name, sample, dropped=dropped)
        except CorpusUnavailable:
            if missing is not None:
                raise
        else:
            which = f", sample “{sample}”" if sample else ""
            _notice(f"The live cells on this page ran on <b>{corpus.title}</b>{which}.")
            return table
    _notice(
        f"The live cells on this page ran on <b>the invented practice corpus</b>, because "
        f"{corpus.title} could not be had. Recorded results and verdicts are from the real corpus."
    )
    return load_corpus(corpus.practice, dropped=dropped)


def quote(**values: Any) -> None:
    """Hand values to the prose, where {glue:text}`name` prints them. Floats get three digits."""
    for name, value in values.items():
        text = f"{value:.3g}" if isinstance(value, float) else str(value)
        glue(name, text, display=False)


def claims() -> pd.DataFrame:
    """Every claim of the papers, judged on the recorded results."""
    rows = [claim for name in names() for claim in experiment(name).claims()]
    return pd.DataFrame(rows, columns=Claim._fields).sort_values("chapter", kind="stable")


def scoreboard(first: int = 1, last: int = 99) -> HTML:
    """The claims of a run of chapters, each with a link to its chapter."""
    pages = {number: path.stem for number, path in chapters().items()}
    table = claims().query("@first <= chapter <= @last")
    link = '<a href="../notebooks/{}.html">{}</a>'
    links = [link.format(pages[row.chapter], escape(row.claim)) for row in table.itertuples()]
    return _verdict_table(table, links)


def verdicts(name: str, chapter: int) -> HTML:
    """The scoreboard's rows for one chapter of one experiment."""
    table = pd.DataFrame(experiment(name).claims()).query("chapter == @chapter")
    return _verdict_table(table, list(table.claim.map(escape)))


def framed(page: Path, title: str) -> HTML:
    """A whole HTML page inside this one, unable to run scripts."""
    content = escape(page.read_text(encoding="utf-8"))
    style = "width: 100%; height: 44em; border: 1px solid #ccc"
    frame = f'<iframe sandbox title="{escape(title)}" style="{style}" srcdoc="{content}"></iframe>'
    return HTML(f"<div>{frame}</div>")


def _verdict_table(table: pd.DataFrame, claims_as_html: list[str]) -> HTML:
    table = table.drop(columns="chapter").map(escape).assign(claim=claims_as_html)
    table["verdict"] = [f'<b class="{v.replace(" ", "-")}">{v}</b>' for v in table.verdict]
    table = table.rename(columns=str.capitalize)
    return HTML(table.to_html(index=False, classes="verdicts", border=0, escape=False))


def _notice(html: str) -> None:
    display(HTML(f'<p class="corpus-notice">{html}</p>'))
