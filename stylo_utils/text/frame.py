"""A message's frame: the greeting above its body, and the sign-off and signature below."""

import re
from typing import NamedTuple

_REACH = 700  # characters from the end in which a sign-off may start
_MAX_LINES = 12  # of a signature
_CLOSING = (
    r"(?:(?:many |much )?(?:thanks?(?: you)?|thanx|thnx|thx|thks|tks|tx)"
    r"(?: again| a lot| so much| very much| in advance)?(?: (?:and|&)(?: best| kind)? regards)?"
    r"|(?:(?:with )?(?:very )?(?:best|kind(?:est)?|warm(?:est)?) )?(?:regards|rgds|wishes)"
    r"|(?:all the |my )?best|cheers|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours"
    r"|cordially|respectfully|warmly|love(?: you| ya)?|take care|see (?:you|ya)|later|bye|ciao"
    r"|(?:viele|liebe|beste|mit freundlichen) grüßen?|gruß|cordialement|merci|(?:un )?saludos?)"
)
_NAME = r"[^\W\d_a-z][^\W\d]*(?:['’.-][^\W\d]+)*\.?"  # a capitalised word, or initials
_EXTENSION = r"(?:[ ,]+\(?(?:[xX]|[Ee]xt\.?)? ?\d[\d ./()-]{3,14})?"
_SIGNED = rf"(?:{_NAME}(?: {_NAME}){{0,2}}|[^\W\d_]{{1,12}}){_EXTENSION}"
_CLOSING_LINE = re.compile(
    rf"(?i:{_CLOSING})(?:[^\w?]{{0,6}}|[,.!-]\W{{0,5}}{_SIGNED}[.!]?| +(?=[A-Z]){_SIGNED}[.!]?)"
)
_NAME_LINE = re.compile(rf"[-~ ]{{0,4}}{_SIGNED},?")
_DEVICE = re.compile(r"(?:-{2,}\s+)?Sent (?:from|via) ")
_CONTACT = re.compile(r"\d{3}\W{1,2}\d{4}|\b(?:[xX]\W?\d|\d-)[\d-]{3}|\w@\w|www\.|://")
_SMALL_WORDS = {"of", "and", "for", "the", "to", "de", "van", "von", "fax", "phone", "tel", "cell"}
_NOT_NAMES = {"yes", "no", "ok", "okay", "fyi", "please", "sorry", "why", "done", "great", "sure"}
_BREAK = re.compile(r"\n\s*|(?<=[.!?)])(?<!\b[A-Z]\.)(?<!\b[MD][rs]\.)(?<!Mrs\.)[ \t]+|  +")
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

    Parameters
    ----------
    text : str
        One message's own words.

    Returns
    -------
    Frame
        Its `greeting`, `body` and `sign_off`, which join up to the whole text.

    Examples
    --------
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
    """The text without its sign-off and signature.

    Parameters
    ----------
    text : str
        One message's own words.

    Examples
    --------
    >>> unsigned("It is signed.  Thanks. Lynn")
    'It is signed.'
    """
    greeting, body, _ = split_frame(text)
    return greeting + body


def _sign_off_start(text: str) -> int:
    """The first line or sentence near the end that opens a sign-off, with only details below."""
    start = len(text)
    for line in reversed(text[-_REACH:].splitlines(keepends=True)):  # up to the last line of prose
        start -= len(line)
        if (stripped := line.strip()) and not _is_detail(0, stripped):
            break
    start = len(text[:start].rstrip())
    for before, at in [(0, 0)] * (start == 0) + [m.span() for m in _BREAK.finditer(text, start)]:
        first, _, rest = text[at:].partition("\n")
        first = first.rstrip()
        if _DEVICE.match(text, at) and rest.count("\n") < 2:
            return at
        closes = _CLOSING_LINE.fullmatch(first)
        if not closes and not (at and _is_name(first)):
            continue
        below = [line.strip() for line in rest.splitlines() if line.strip()]
        if len(below) > _MAX_LINES or not all(_is_detail(*pair) for pair in enumerate(below)):
            continue
        above = text[max(0, before - 200) : before].rpartition("\n")[2].rstrip()
        gap = text.count("\n", before, at)
        apart = gap > 1 or not above or above[-1] in ".!?)"
        wrapped = not apart and gap and len(above) > 55  # the tail of a hard-wrapped sentence
        if closes and not (wrapped and first[0].islower()):
            return at
        listed = above.endswith(":") or (len(below) > 2 and not _CONTACT.search(rest))
        ends_sentence = first[-1] == "." and len(first) > 4 and gap < 2
        own_line = (
            gap and not _is_name(above) and not (wrapped and len(first) > 2 and first.islower())
        )
        if not closes and not listed and not ends_sentence and (apart or own_line):
            return at
    return len(text)


def _is_name(line: str) -> bool:
    plain_word = line.rstrip(".,").lower() in _NOT_NAMES
    return bool(_NAME_LINE.fullmatch(line)) and not plain_word


def _is_detail(number: int, line: str) -> bool:
    """A name, a job title, an address, a telephone number or a rule."""
    lower = sum(word[0].islower() and word not in _SMALL_WORDS for word in line[:90].split())
    if lower > 2 or len(line) >= 90 or line[-1] in "?!:" or (line[-1] == "." and lower):
        return bool(_DEVICE.match(line) or (len(line) < 90 and _CLOSING_LINE.fullmatch(line)))
    full_name = number == 0 and len(line.split()) == 2
    return (
        lower < 2
        or full_name
        or bool(_CONTACT.search(line) or _DEVICE.match(line) or _CLOSING_LINE.fullmatch(line))
    )
