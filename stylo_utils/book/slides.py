"""Slides from an executed chapter: its definitions, formulas, examples, figures and questions."""

import re
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from stylo_utils.book.markup import unboxed
from stylo_utils.book.source import exercises

_html = (
    MarkdownIt().enable("table").use(dollarmath_plugin, renderer=lambda f, _: rf"\({escape(f)}\)")
)
# A new term, a formula, a table, a list or a quiz.
_SHOWN = re.compile(r"\*\*|^(\$\$|\||- |1\. |<details>)")
_LINES = 13  # that fit on a slide


def deck(cells: list[Any]) -> str:
    """One HTML page. The prose that is on no slide becomes the notes of the slide before it."""
    slides: list[dict[str, str]] = []
    questions = {i: f"**{e.title}** · {e.question}" for i, e in exercises(cells).items()}

    def show(html: str) -> None:
        if html and slides[-1]["body"] and _lines(slides[-1]["body"] + html) > _LINES:
            slides.append({"heading": slides[-1]["heading"], "body": "", "notes": ""})
        slides[-1]["body"] += html

    for position, cell in enumerate(cells):
        if position - 1 in questions:  # a solution
            continue
        if cell.cell_type == "code":
            show(_result(cell))
            continue
        prose = unboxed(questions.get(position, cell.source))
        blocks = re.findall(r"(?s)<details>.*?</details>|\S.*?(?=\n\n|\Z)", prose)
        for block, following in zip(blocks, [*blocks[1:], ""], strict=True):
            if block.startswith("#"):
                slides.append({"heading": block.lstrip("# "), "body": "", "notes": ""})
            elif not slides[-1]["body"] or following.startswith("$$") or _SHOWN.search(block):
                show(_html.render(block))
            else:
                slides[-1]["notes"] += _html.render(block)
    template = Path(__file__).with_name("slides.html.jinja").read_text(encoding="utf-8")
    return Template(template, autoescape=True).render(slides=slides)


def _result(cell: Any) -> str:
    hidden = "remove-input" in cell.metadata.get("tags", [])
    code = "" if hidden else f"<pre>{escape(cell.source)}</pre>"
    if not cell.outputs:
        return "" if "import " in cell.source else code
    data = cell.outputs[-1].get("data") or {"text/plain": cell.outputs[-1].text}
    if "image/png" in data:
        alt = escape(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
        return f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
    return data.get("text/html") or f"{code}<pre><b>{escape(data['text/plain'])}</b></pre>"


def _lines(html: str) -> float:
    """Roughly: a figure fills a slide, and text wraps at 70 characters."""
    words = " ".join(re.sub(r"(?s)<style.*?</style>|<.*?>", " ", html).split())
    code = "".join(re.findall(r"(?s)<pre>.*?</pre>", html)).count("\n") / 2
    return len(words) / 70 + code + len(re.findall("<(p|tr|li)", html)) + 99 * html.count("<img")
