"""The text that a reader sees in HTML mail, with ">" before the lines that it quotes."""

import re

from lxml import etree

from stylo_utils.errors import StyloError

MAX_DEPTH = 2000  # the parser searches all open elements for each stray end tag

_UNSEEN = {"title", "style", "script", "template", "xml"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _PARAGRAPHS | {"div", "blockquote", "pre", "li", "tr", "table", "hr", "dt", "dd"}
_SPACES = re.compile(r"[ \t\r\n]+")


def html_text(html: str) -> str:
    r"""Nothing is fetched and nothing is run.

    >>> html_text("<div>Yes,&nbsp;<b>ten</b>.</div><blockquote>Lunch?</blockquote>")
    'Yes, ten.\n> Lunch?'
    """
    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    data = b"<html>" + html.encode()
    for start in range(0, len(data), 1 << 16):  # in pieces, so that a refusal stops the parser
        parser.feed(data[start : start + (1 << 16)])
    return parser.close()


class _Page:
    """Collects lines from lxml's events. No tree is built."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.words: list[str] = []
        self.open = [(False, False, False, False)]  # unseen, quoted, preformatted, spaced
        self.history = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise StyloError(f"its HTML is nested more than {MAX_DEPTH:,} deep")
        unseen, quoted, preformatted, _ = self.open[-1]
        style = attributes.get("style", "").replace(" ", "").lower()
        classes = attributes.get("class", "")
        unseen = unseen or tag in _UNSEEN or "display:none" in style
        # Outlook writes every line as a paragraph without margins.
        spaced = tag in _PARAGRAPHS and "Mso" not in classes and "margin:0" not in style
        if not unseen and (tag in _BLOCKS or tag == "br"):
            self._end_line(even_if_empty=tag == "br", spaced=spaced)
        elif tag in ("td", "th"):
            self.data(" ")
        # Gmail's indent button makes a blockquote with no border, which is the writer's own.
        indent = "border:none" in style and "border-left" not in style
        quoted = quoted or (tag == "blockquote" and not indent) or "yahoo_quoted" in classes
        self.history = self.history or attributes.get("id", "").endswith("divRplyFwdMsg")
        preformatted = preformatted or tag == "pre" or "white-space:pre" in style
        self.open.append((unseen, quoted, preformatted, spaced))

    def end(self, tag: str) -> None:
        if tag in _BLOCKS and not self.open[-1][0]:
            self._end_line(spaced=self.open[-1][3])
        self.open.pop()

    def data(self, text: str) -> None:
        unseen, _, preformatted, _ = self.open[-1]
        if unseen:
            return
        if preformatted:
            for line in text.splitlines(keepends=True):
                self.words.append(line.rstrip("\r\n"))
                if line.endswith("\n"):
                    self._end_line(even_if_empty=True)
            return
        text = _SPACES.sub(" ", text)
        if text := text.lstrip(" ") if not self.words or self.words[-1][-1:] == " " else text:
            self.words.append(text)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _end_line(self, even_if_empty: bool = False, spaced: bool = False) -> None:
        mark = "> " if self.history or self.open[-1][1] else ""
        if self.words or even_if_empty:
            self.lines.append((mark + "".join(self.words).replace("\xa0", " ")).rstrip())
            self.words.clear()
        if spaced and self.lines and self.lines[-1].strip(">"):
            self.lines.append(mark.rstrip())
