"""Cutting a message down to its writer's own words.

Patterns that scan a whole message start with a literal character and repeat within bounds, and
the others see only a short window. That keeps the time linear in the message's length.
"""

import re

from stylo_utils.read.footers import without_footers
from stylo_utils.read.history import TIME_OR_ADDRESS, without_history

_WROTE = re.compile(
    r"(?:\b(?:wrote|writes|a\sécrit|escribió)|\bschrieb\b[^\n]*(?:\n.*)?|@\S+>) ?:\Z"
)
_WRAPS = re.compile(r" <$|@\S+>(?:$| schrieb)")
_SENTENCE_END = re.compile(r"(?<!\b[A-Za-z])(?<!Jr)[.!?]$")
_DATED = re.compile(r"[ \t-]*(?:On|Am|Le|El|At) (?=.*(?:\d{4}|\d[:/.]\d\d))")
_DATED_LINE = re.compile(r"\n[ \t-]{0,9}(?:On|Am|Le|El) (?=((?:.{1,200}\n){0,2}?.{0,200}:)\n)")
# A lone ">5 MW" or ">From here" is not a quotation.
_QUOTED = re.compile(r"\n(?! ?>(?:[=$\d]|From ).*\n(?!>))(?: {0,3}>.*\n)++")


def own_words(body: str) -> str:
    r"""What the writer typed, with greeting, signature and layout, and nothing that they quote.

    >>> own_words("On 3 May 2021, Ann wrote:\n> Lunch?\n\nYes.\n\nSent from my iPhone")
    'Yes.'
    """
    return without_footers(without_history(without_quoted_lines(body)))


def without_quoted_lines(body: str) -> str:
    """The text around lines that start with ">", less the line that says who wrote them."""
    *above, last = _QUOTED.split(f"\n{body}\n")
    parts = [part.removesuffix(_attribution(part)) for part in map(str.rstrip, above)]
    text = "\n" + "\n\n".join(filter(None, (p.strip("\n") for p in [*parts, last]))) + "\n"
    # An attribution that is left has no ">" lines under it, so all that follows is the quote.
    for line in _DATED_LINE.finditer(text):
        found = _attribution(line[0] + line[1])
        if _DATED.match(found) and TIME_OR_ADDRESS.search(found):
            return text[: line.end(1) - len(found)].strip("\n")
    return text.strip("\n")


def _attribution(text: str) -> str:
    """The "On Monday, Ann wrote:" that ends `text`, over up to three lines; else nothing."""
    lines = text[-600:].rpartition("\n\n")[2].split("\n")[-3:]
    for count in range(1, len(lines) + 1):
        if count > 1 and _SENTENCE_END.search(lines[-count]):
            break
        if _DATED.match(found := "\n".join(lines[-count:])) and _WROTE.search(found):
            return found
    found = "\n".join(lines[-2:]) if _WRAPS.search(lines[-2:][0]) else lines[-1]
    return found if _WROTE.search(found) else ""
