"""Cutting a message down to its writer's own words.

Patterns that scan a whole message, here and in `history` and `footers`, start with a literal
character and repeat within bounds, and the others see only a short window. That keeps the time
linear in the message's length.
"""

import re

from stylo_utils.read.footers import without_footers
from stylo_utils.read.history import TIME_OR_ADDRESS, without_history

# How an attribution, such as "On 3 May 2021, Ann wrote:", starts and ends.
ATTRIBUTIONS = {
    "English": ("On", r"\b(?:wrote|writes)"),
    "German": ("Am", r"\bschrieb\b.*(?:\n.*)?"),
    "French": ("Le", r"\ba\sécrit"),
    "Spanish": ("El", r"\bescribió"),
}
_STARTS = "|".join(start for start, _ in ATTRIBUTIONS.values())
_ENDS = "|".join(end for _, end in ATTRIBUTIONS.values())

_WROTE = re.compile(rf"(?:{_ENDS}|@\S+>) ?:\Z")
_DATED = re.compile(rf"[ \t-]*(?:{_STARTS}|At) (?=.*(?:\d{{4}}|\d[:/.]\d\d))")
_UP_TO_A_COLON = r"(?:.{1,200}\n){0,2}?.{0,200}:"
_POSSIBLE_ATTRIBUTION = re.compile(rf"\n[ \t-]{{0,9}}+(?:{_STARTS}) (?=({_UP_TO_A_COLON})\n)")
_WRAPS_AT_ADDRESS = re.compile(r" <$|@\S+>(?:$| schrieb)")
_SENTENCE_END = re.compile(r"(?<!\b[A-Za-z])(?<!Jr)[.!?]$")  # not after an initial
# A lone ">5 MW" or ">From here" is not a quotation.
_QUOTED_LINES = re.compile(r"\n(?! ?>(?:[=$\d]|From ).*\n(?!>))(?: {0,3}>.*\n)++")


def own_words(body: str) -> str:
    r"""What the writer typed, with greeting, signature and layout, and nothing that they quote.

    Parameters
    ----------
    body : str
        The whole text of a message.

    Examples
    --------
    >>> own_words("On 3 May 2021, Ann wrote:\n> Lunch?\n\nYes.\n\nSent from my iPhone")
    'Yes.'
    """
    return without_footers(without_history(_without_unmarked_quote(_without_quoted_lines(body))))


def _without_quoted_lines(body: str) -> str:
    """The text around lines that start with ">", less the line that says who wrote them."""
    if ">" not in body:
        return body.strip("\n")
    *above_quotes, last = _QUOTED_LINES.split(f"\n{body}\n")
    parts = [part.removesuffix(_attribution(part)) for part in map(str.rstrip, above_quotes)]
    return "\n\n".join(filter(None, (part.strip("\n") for part in [*parts, last])))


def _without_unmarked_quote(body: str) -> str:
    """An attribution that is left has no ">" lines under it, so all that follows is the quote."""
    text = f"\n{body}\n"
    for line in _POSSIBLE_ATTRIBUTION.finditer(text):
        found = _attribution(line[0] + line[1])
        if _DATED.match(found) and TIME_OR_ADDRESS.search(found):
            return text[: line.end(1) - len(found)].strip("\n")
    return body


def _attribution(text: str) -> str:
    """The "On Monday, Ann wrote:" that ends `text`, over up to three lines; else nothing."""
    lines = text[-600:].rpartition("\n\n")[2].split("\n")[-3:]
    for count in range(1, len(lines) + 1):
        if count > 1 and _SENTENCE_END.search(lines[-count]):
            break
        found = "\n".join(lines[-count:])
        if _DATED.match(found) and _WROTE.search(found):
            return found
    wrapped = len(lines) > 1 and _WRAPS_AT_ADDRESS.search(lines[-2])
    found = "\n".join(lines[-2:]) if wrapped else lines[-1]
    return found if _WROTE.search(found) else ""
