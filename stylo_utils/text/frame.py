"""A message's frame: the greeting above its body, and the sign-off and signature below."""

import re
from typing import NamedTuple

_REACH = 700  # characters from the end in which a sign-off may start
_CLOSING = (
    r"(?:(?:many |much )?(?:thanks?(?: you)?|thanx|thnx|thx|thks|tks|tx)"
    r"(?: again| a lot| so much| very much| in advance)?(?: (?:and|&)(?: best| kind)? regards)?"
    r"|(?:(?:with )?(?:very )?(?:best|kind(?:est)?|warm(?:est)?)(?: personal)? )?(?:regards|rgds|wishes)"
    r"|(?:all the |my )?best|cheers|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours"
    r"|cordially|respectfully|warmly|love(?: you| ya)?|take care|see (?:you|ya)|later|bye|ciao"
    r"|(?:viele|liebe|beste|mit freundlichen) grüßen?|gruß|cordialement|merci|(?:un )?saludos?)"
)
_NAME = r"(?:[^\W\d_a-z][\w'’-]*\.?)(?: [^\W\d_a-z][\w'’-]*\.?){0,2}"
_EXTENSION = r"(?:[ ,]+\(?(?:[xX]|[Ee]xt\.?)? ?\d[\d ./-]{3,14}\)?)?"
_SIGNED = rf"[-~ ]{{0,4}}(?:{_NAME}|[^\W\d_]{{1,12}}){_EXTENSION}"
_CLOSING_LINE = re.compile(
    rf"(?i:{_CLOSING})(?:\W{{0,6}}|[^\w?]{{1,6}}{_NAME}{_EXTENSION}[.!]?|[,.!-]\W{{0,5}}{_SIGNED})"
)
_NAME_LINE = re.compile(rf"{_SIGNED},?")
_CONTACT = re.compile(
    r"\d{3}\W{1,2}\d{4}|\b[xX]\W?\d[\d-]{3}|\w@\w|www\.|://|(?i:^sent (?:from|via))"
)
_SMALL_WORDS = {"of", "and", "for", "the", "de", "van", "von", "at", "fax", "phone", "tel", "cell"}
_NOT_NAMES = {"yes", "no", "ok", "okay", "fyi", "please", "sorry", "why", "done", "great", "sure"}
_SENTENCE_GAP = re.compile(r"(?<=[.!?)])[ \t]+(?=\S)")
_GREETING = re.compile(
    r"\s*(?:(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|bonjour|hola)\b"
    r"(?:,? (?:M[rs]s?\. |Dr\. )?[\w'’-]+(?: [A-Z][\w'’-]+)?)?(?: ?[,:!.–—-]+\s*|[ \t]*\n\s*)"
    r"|(?P<name>[^\W\d_]+)(?:(?:, | ?[/&] ?| and | )[A-Z][\w.]*){0,3}"
    r"(?P<mark> ?[,:;–—-]+[ \t]*\n\s*|[ \t]*\n[ \t]*\n\s*|(?:,| ?--?|:)[ \t]+))"
)
_OPENERS = _NOT_NAMES | {
    "actually", "also", "again", "well", "thanks", "however", "unfortunately", "yeah", "yea", "yep",
    "so", "oh", "first", "anyway", "now", "hopefully", "btw", "nope", "wow", "man", "dude", "cool",
}  # fmt: skip


class Frame(NamedTuple):
    """Three parts that join up to the whole text. Each keeps its white space."""

    greeting: str
    body: str
    sign_off: str


def split_frame(text: str) -> Frame:
    r"""Find the frame by its shape, without knowing anyone's name.

    >>> split_frame("Hi Tom,\nIt is signed.  Thanks. Lynn")
    Frame(greeting='Hi Tom,\n', body='It is signed.', sign_off='  Thanks. Lynn')
    """
    end = len(text[: _sign_off_start(text)].rstrip())
    start = 0
    if greeting := _GREETING.match(text[: min(end, 120)]):
        name = greeting["name"]
        on_its_own = not name or "\n" in greeting["mark"]
        if not name or (name.lower() not in _OPENERS and (on_its_own or name.istitle())):
            start = greeting.end()
    return Frame(text[:start], text[start:end], text[end:])


def unsigned(text: str) -> str:
    """The text without its sign-off and signature."""
    greeting, body, _ = split_frame(text)
    return greeting + body


def _sign_off_start(text: str) -> int:
    """Walk up the last lines while they look like a signature, then back along the line above."""
    offset = max(0, len(text) - _REACH)
    lines = [(offset + m.start(), m[0].rstrip()) for m in re.finditer(r"\S.*", text[offset:])]
    start, below, contact = len(text), len(text), False
    for number in reversed(range(len(lines))):
        at, line = lines[number]
        above = lines[number - 1] if number else (0, "")
        # A short line after a full one that stops in mid-sentence is the end of a hard wrap.
        wrapped = (
            len(above[1]) > 55 and above[1][-1] not in ".!?)" and text.count("\n", above[0], at) < 2
        )
        if _CLOSING_LINE.fullmatch(line) and not (wrapped and line[0].islower()):
            start = at
        elif (
            number
            and _is_name(line)
            and not above[1].endswith(":")
            and not (wrapped and line[-1] == ".")
        ):
            start = start if wrapped and line[0].islower() and len(line) > 4 else at
        elif number and _is_detail(line):
            contact = contact or bool(_CONTACT.search(line))
            start = (
                at if contact and (len(lines) - number > 1 or line.startswith("Sent")) else start
            )
        else:
            return min(start, _inline_start(at, line)) if start == below else start
        if start == at and _CLOSING_LINE.fullmatch(line):
            above_closes = number and not _CLOSING_LINE.fullmatch(above[1])
            if above_closes:
                return min(start, _inline_start(*above))
        below = at
    return start


def _inline_start(at: int, line: str) -> int:
    for gap in _SENTENCE_GAP.finditer(line, max(0, len(line) - 70)):
        tail = line[gap.end() :]
        after_title = re.search(r"\b(?:M[rs]s?|Dr|St|[A-Z])\.$", line[: gap.start()][-5:])
        if _CLOSING_LINE.fullmatch(tail) or (
            _is_name(tail) and tail[-1] != "." and not after_title
        ):
            return at + gap.start()
    return at + len(line) + _REACH


def _is_name(line: str) -> bool:
    plain_word = line.rstrip(".,").lower() in _NOT_NAMES
    return bool(_NAME_LINE.fullmatch(line)) and not plain_word


def _is_detail(line: str) -> bool:
    """A job title, an address, a telephone number or a rule."""
    lower = [w for w in line.split() if w.isalpha() and w.islower() and w not in _SMALL_WORDS]
    allowed = 2 if _CONTACT.search(line) else 0
    return len(line) < 90 and len(lower) <= allowed and line[-1] not in "?!:"
