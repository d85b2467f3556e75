"""Where the earlier message starts that Outlook, Lotus Notes or a forward copies in unmarked."""

import re

_BANNER = re.compile(
    r"-- ?(?:Original (?:Message|Appointment|Text)|Forwarded Message|Inline attachment follows"
    r"|Ursprüngliche Nachricht|Original-?[ ]?nachricht|Weitergeleitete Nachricht"
    r"|Message (?:d['’]origine|original|transféré)|Mensaje (?:original|reenviado)) ?--"
    r"|---\s?Forwarded\s(?:by|on|message from)\s|-Original Message---",
    re.I,
)
_BANNER_LINE = re.compile(
    r"\n(?:Begin forwarded message|Anfang der weitergeleiteten Nachricht"
    r"|Début du message (?:réexpédié|transféré)|Inicio del mensaje reenviado) ?:\n"
    r"|\n(?:Original Message---|\t?Invitation\n\s{0,9}Chairperson:|Subject:\s(?i:fwd?|re):)"
)
_FIELD = re.compile(
    r"\n[ \t*]{0,40}(?:(?P<sender>From|Von|De)|(?P<to>To|An|À|A|Pour|Para)|(?P<cc>cc|Kopie)"
    r"|(?P<sent>Sent|Gesendet|Envoyé|Enviado(?: el)?)|(?P<date>Date|Datum|Fecha)"
    r"|(?P<subject>Subject|Betreff|Objet|Sujet|Asunto)) ?:",
    re.I,
)
_NEW_PARAGRAPH = re.compile(r"\n\n[ \t]*\S")
TIME_OR_ADDRESS = re.compile(r"\d[:h]\d\d|\w@\w")

# Lotus Notes puts the sender and the time above "To:", with no field names and in many layouts.
_STAMP = r"\d\d?[/.]\d\d?[/.]\d{2,4}\s+\d\d?:\d\d(?::\d\d)?(?:\s+[AP]M)?(?:\s[A-Z]{2,4}\d?)?"
_STAMP_ABOVE = re.compile(_STAMP + r"(?:\s+(?:Sent by:|Please respond).*(?:\n.+)?){0,2}\s*\Z")
_ONE_LINE_HEADER = re.compile(
    rf"\n\t.{{1,200}} {_STAMP}[ \t]{{1,9}}(?:To|Phone No|Please respond to)"
)
_STAMP_LINE = re.compile(rf"\s*(?:on )?{_STAMP}")
_SENDER_LINE = re.compile(r'\s*(?:From:|Sent by:|".*(?:[">@]|\son)$)|.*(?:@|> on|/\w+@\w+ on)$')


def without_history(body: str) -> str:
    """The text above the first forwarded or copied message."""
    text = f"\n{body}\n"
    if banner := _BANNER.search(text):
        text = text[: banner.start()].rstrip("- ") + "\n"
    if header := _ONE_LINE_HEADER.search(text):
        text = text[: header.start() + 1]
    text = text[: _header_block(text)] + "\n"
    return _BANNER_LINE.split(text, maxsplit=1)[0].strip("\n")


def _header_block(text: str) -> int:
    """Where the first run of "From:", "To:", "Subject:" lines of a copied message starts."""
    start = end = 0
    seen: set[str | None] = set()
    dated = False
    for field in _FIELD.finditer(text):
        # Notes leaves blank lines inside a header, but never above "From:".
        gap = text[end : field.end() if field.lastgroup == "sender" else field.start()]
        if field.lastgroup in seen or not seen or _NEW_PARAGRAPH.search(gap):
            start, seen, dated = field.start(), set(), False
        seen.add(field.lastgroup)
        end = field.end()
        dated = dated or bool(TIME_OR_ADDRESS.search(text[end : end + 200].partition("\n")[0]))
        first = seen - {"sender"} in ({"to"}, {"subject"})
        if first and (top := _notes_sender(text, field.start())):
            return top
        if (
            (seen >= {"to", "cc"} and dated)
            or seen >= {"sender", "sent", "to"}
            or (len(seen) >= 3 and "subject" in seen and (dated or seen & {"sent", "cc"}))
        ):
            return start
    return len(text)


def _notes_sender(text: str, end: int) -> int | None:
    """Where the name and time that Lotus Notes sets above the field at `end` start, if it did."""
    offset = max(0, end - 700)
    stamp = _STAMP_ABOVE.search(text, offset, end)
    if not stamp or not (offset := text.find("\n", offset, stamp.start()) + 1):
        return None
    *lines, beside = text[offset : stamp.start()].split("\n")

    def take() -> str:
        while lines and not lines[-1]:
            lines.pop()
        return lines.pop() if lines else ""

    top = beside
    while lines and (_STAMP_LINE.match(top) or top.strip() in ("", "on") or "Sent by:" in top):
        top = take()
    while lines and (
        lines[-1] == top or _STAMP_LINE.fullmatch(lines[-1]) or _SENDER_LINE.match(lines[-1])
    ):
        top = take()
    if top.startswith("\t") and "From:" in top and "".join(lines[-2:]).startswith("\t"):
        take()  # the company's name
    if lines[-3:-1] == ["", ""] and lines[-1]:
        take()  # the first half of a name that wrapped
    return offset + sum(len(line) + 1 for line in lines)
