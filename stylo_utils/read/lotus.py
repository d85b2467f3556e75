"""Lotus Notes sets a copied message's sender and time above "To:", with no labels.

Ann Lee
Sent by: Cy Dow
05/03/2001 10:02 AM
         To: Bo Chen
"""

import re

WINDOW = 700  # characters above "To:" that are looked at

_TIME = r"\d\d?[/.]\d\d?[/.]\d{2,4}\s+\d\d?:\d\d(?::\d\d)?(?:\s+[AP]M)?(?:\s[A-Z]{2,4}\d?)?"
_TIME_ABOVE = re.compile(_TIME + r"(?:\s+(?:Sent by:|Please respond).*(?:\n.+)?){0,2}\s*\Z")
_TIME_LINE = re.compile(rf"\s*(?:on )?{_TIME}")
_SENDER_LINE = re.compile(r'\s*(?:From:|Sent by:|".*(?:[">@]|\son)$)|.*(?:@|> on|/\w+@\w+ on)$')
ONE_LINE = re.compile(rf"\n\t.{{1,200}} {_TIME}[ \t]{{1,9}}(?:To|Phone No|Please respond to)")


def sender_above(text: str, field: int) -> int | None:
    """Where the name and time above the header field at `field` start, if they are there."""
    window = max(0, field - WINDOW)
    time = _TIME_ABOVE.search(text, window, field)
    if not time or "\n" not in text[window : time.start()]:
        return None
    first_line = text.index("\n", window) + 1
    # `top` is the header's highest line so far, and `above` holds the lines above it.
    *above, top = text[first_line : time.start()].split("\n")

    while above and (_TIME_LINE.match(top) or top.strip() in ("", "on") or "Sent by:" in top):
        top = _pop_line(above)  # up to the sender's name
    while above and (
        above[-1] == top or _TIME_LINE.fullmatch(above[-1]) or _SENDER_LINE.match(above[-1])
    ):
        top = _pop_line(above)  # the name or the time once more
    if top.startswith("\t") and "From:" in top and "".join(above[-2:]).startswith("\t"):
        _pop_line(above)  # the company's name
    if above[-3:-1] == ["", ""] and above[-1]:
        _pop_line(above)  # the first half of a name that wrapped
    return first_line + sum(len(line) + 1 for line in above)


def _pop_line(lines: list[str]) -> str:
    """Remove and return the last line that is not blank."""
    while lines and not lines[-1]:
        lines.pop()
    return lines.pop() if lines else ""
