"""Slides from an executed chapter: its definitions, formulas, examples, figures and questions."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from stylo_utils.book.copies import plain
from stylo_utils.book.exercises import exercises, tagged

_html = (
    MarkdownIt().enable("table").use(dollarmath_plugin, renderer=lambda f, _: rf"\({escape(f)}\)")
)


def deck(cells: list[Any], quoted: dict[str, str]) -> str:
    """One HTML page. The prose that is on no slide becomes the notes of the slide before it."""
    slides: list[dict[str, str]] = []
    heading, cells = "", [cell for cell in cells if not tagged(cell, "solution")]
    questions = {i: f"## {e.title}\n\n{e.question}" for i, e in exercises(cells).items()}
    for position, cell in enumerate(cells):
        if cell.cell_type == "code":
            slides += [{"heading": heading, "body": body, "notes": ""} for body in _results(cell)]
            continue
        prose, opening = plain(questions.get(position, cell.source), quoted), False
        for block in re.findall(r"(?s)<details>.*?</details>|\S.*?(?=\n\n|\Z)", prose):
            if block.startswith("#"):
                heading, opening = block.lstrip("# "), True
            elif block.startswith("$$") and not opening:  # beside the words that lead up to it
                lead, _, last = slides[-1]["notes"].rpartition("<p>")
                if last:
                    slides[-1]["notes"] = lead
                    slides.append({"heading": heading, "body": f"<p>{last}", "notes": ""})
                slides[-1]["body"] += _html.render(block)
            elif opening or "**" in block or block.startswith(("|", "<details>", "- ", "1. ")):
                slides.append({"heading": heading, "body": _html.render(block), "notes": ""})
                opening = False
            else:
                slides[-1]["notes"] += _html.render(block)
    template = Path(__file__).with_name("slides.html.jinja").read_text(encoding="utf-8")
    return Template(template, autoescape=True).render(slides=slides)


def _results(cell: Any) -> Iterator[str]:
    code = "" if tagged(cell, "remove-input") else f"<pre>{escape(cell.source)}</pre>"
    for output in [] if tagged(cell, "remove-cell") else cell.outputs[-1:]:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            alt = escape(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
            yield f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        elif "text/html" in data:
            yield data["text/html"]
        else:
            yield f"{code}<pre><b>{escape(data['text/plain'])}</b></pre>"
