"""Cutting a message down to its writer's own words."""

import re

_HISTORY = re.compile(
    r"-{3,} ?(?:Original Message|Forwarded by|Inline attachment)"
    r"|^(?:.*\n){0,2}.*\d\d/\d\d/\d{2,4} \d\d:\d\d.*\n(?:.*\n){0,3}?\s*To:"
    r"|^[ \t]*From:.*\n(?:.*\n){0,3}?\s*(?:To|Sent):|^[ \t]*To:.*\n(?:.*\n){0,9}?\s*cc:",
    re.M,
)


def own_words(body: str) -> str:
    """The body without the messages that it quotes or forwards."""
    body = body.split("-----Original Message", 1)[0].split("--- Forwarded by", 1)[0].rstrip("- ")
    if "To:" in body and (found := _HISTORY.search(body)):
        body = body[: found.start()]
    return "\n".join(line for line in body.split("\n") if not line.startswith(">")).strip()
