"""Where the earlier message starts that Outlook, Lotus Notes or a forward copies in unmarked."""

import re

from stylo_utils.read.lotus import ONE_LINE, sender_above

# Titles between dashes, as in "-----Original Message-----".
BANNERS = {
    "English": r"Original (?:Message|Appointment|Text)|Forwarded Message|Inline attachment follows",
    "German": r"Ursprüngliche Nachricht|Original-? ?nachricht|Weitergeleitete Nachricht",
    "French": r"Message (?:d['’]origine|original|transféré)",
    "Spanish": r"Mensaje (?:original|reenviado)",
}
# Lines with which a copied message starts.
OPENING_LINES = {
    "Apple Mail": r"Begin forwarded message ?:\n",
    "Apple Mail in German": r"Anfang der weitergeleiteten Nachricht ?:\n",
    "Apple Mail in French": r"Début du message (?:réexpédié|transféré) ?:\n",
    "Apple Mail in Spanish": r"Inicio del mensaje reenviado ?:\n",
    "a banner that wrapped": r"Original Message---",
    "a Notes invitation": r"\t?Invitation\n\s{0,9}Chairperson:",
    "a subject alone": r"Subject:\s(?i:fwd?|re):",
}
# The labels in a copied header.
FIELDS = {
    "sender": "From|Von|De",
    "to": "To|An|À|A|Pour|Para",
    "cc": "cc|Kopie",
    "sent": "Sent|Gesendet|Envoyé|Enviado|Enviado el",
    "date": "Date|Datum|Fecha",
    "subject": "Subject|Betreff|Objet|Sujet|Asunto",
}
TIME_OR_ADDRESS = re.compile(r"\d[:h]\d\d|\w@\w")

_BANNER = re.compile(
    rf"-- ?(?:{'|'.join(BANNERS.values())}) ?--"
    r"|---\s?Forwarded\s(?:by|on|message from)\s|-Original Message---",
    re.I,
)
_OPENING_LINE = re.compile(rf"\n(?:{'|'.join(OPENING_LINES.values())})")
_LABELS = "|".join(f"(?P<{name}>{labels})" for name, labels in FIELDS.items())
_FIELD = re.compile(rf"\n[ \t*]{{0,40}}+(?=.{{1,20}}:)(?:{_LABELS}) ?:", re.I)
_NEW_PARAGRAPH = re.compile(r"\n\n[ \t]*\S")


def without_history(body: str) -> str:
    """The text above the first forwarded or copied message."""
    text = f"\n{body}\n"
    if banner := _BANNER.search(text):
        text = text[: banner.start()].rstrip("- ") + "\n"
    if header := ONE_LINE.search(text):
        text = text[: header.start()] + "\n"
    text = text[: _copied_header(text)] + "\n"
    return _OPENING_LINE.split(text, maxsplit=1)[0].strip("\n")


def _copied_header(text: str) -> int:
    """Where the first run of "From:", "To:", "Subject:" lines of a copied message starts."""
    start = end = 0
    run: set[str | None] = set()  # the fields of the run so far
    dated = False
    for field in _FIELD.finditer(text):
        name = field.lastgroup
        # Notes leaves blank lines inside a header, but never above "From:".
        gap = text[end : field.end() if name == "sender" else field.start()]
        if name in run or not run or _NEW_PARAGRAPH.search(gap):
            start, run, dated = field.start(), set(), False
        run.add(name)
        end = field.end()
        value = text[end : end + 200].partition("\n")[0]
        dated = dated or bool(TIME_OR_ADDRESS.search(value))
        if run - {"sender"} in ({"to"}, {"subject"}) and (top := sender_above(text, field.start())):
            return top
        if _is_header(run, dated):
            return start
    return len(text)


def _is_header(fields: set[str | None], dated: bool) -> bool:
    """A flight has From, To and Date too, so those are not enough."""
    if fields >= {"sender", "sent", "to"} or (fields >= {"to", "cc"} and dated):
        return True
    return len(fields) >= 3 and "subject" in fields and (dated or bool(fields & {"sent", "cc"}))
