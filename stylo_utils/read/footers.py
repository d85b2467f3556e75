"""What software adds to a message: phone and legal footers, and marks for attachments."""

import re

_SENT_FROM = (
    r"(?:Sent (?:from|via|with)|Get|Envoyé (?:de|depuis)|Enviado desde|Von|Gesendet von) "
    r"(?:my |mon |mi |meinem |the )?"
)
_DEVICE = (
    r"(?:i(?:Phone|Pad)|BlackBerry|Android|Samsung|Galaxy|Pixel|Outlook (?:for|für)"
    r"|(?:Yahoo|Proton) ?Mail|Mail for Windows|(?i:(?:mobile |cell |smart)?phone|mobile))"
)
_MODEL = r"(?: (?:i?[A-Z\d(<]\S{0,60}|for|on|device|smartphone|gesendet|secure email)){0,6}"

# Each of these is deleted wherever it stands.
ADDITIONS = {
    "phone or app": rf"\n(?:-{{2,40}}\n)?{_SENT_FROM}{_DEVICE}{_MODEL}\.?(?=\n)",
    "Outlook attachment": (
        r"<< ?(?:(?:File|OLE Object|Message): [^<>]{1,200}|[^<>\n]{1,200}\.\w{3,4} ?)>>"
    ),
    "embedded object": r"<Embedded [^<>\n]{1,80}>",
    "Notes attachment": r"\(See attached file:[^()]{1,200}\)",
    "image": r"\[(?:cid:|image: |IMAGE)[^\[\]\n]{0,200}\]",
    "link target": r"<(?<=\S<)(?:mailto:|https?://)[^<>\s]{1,2000}>",
}
_ADDITIONS = [re.compile(pattern) for pattern in ADDITIONS.values()]

# A legal footer starts in one of these ways, and has two of the phrases in its paragraph.
LEGAL_OPENINGS = {
    "English": (
        r"Th(?:is|e) (?:e-?mail|message|communication|transmission|electronic|information|content)"
        r"|If you (?:are not|have received)|Confidential|Disclaimer|Notice|Important|Privileged"
    ),
    "German": r"Diese (?:E-Mail|Nachricht)",
    "French": r"Ce (?:message|courriel)",
    "Spanish": r"Este (?:mensaje|correo)",
}
LEGAL_PHRASES = {
    "English": (
        r"(?:intended|named) (?:recipient|addressee)|intended (?:only|solely)"
        r"|(?:may )?contains? (?:confidential|privileged)|(?:and|or|legally) privileged"
        r"|privileged and|attorney-client and|received this \S+ (?:in error|by mistake)"
        r"|strictly prohibited|notify the sender"
    ),
    "German": r"vertrauliche|irrtümlich|richtige adressat",
    "French": r"confidenti[ae]l(?:le)?s|par erreur|destinataires?",
    "Spanish": r"confidencial|por error|destinatario",
}
_LEGAL_OPENING = re.compile(rf"\n[ *_]{{0,80}}+(?:{'|'.join(LEGAL_OPENINGS.values())})", re.I)
_LEGAL_PHRASE = re.compile("|".join(LEGAL_PHRASES.values()))


def without_footers(body: str) -> str:
    """The text without them. A personal signature stays."""
    text = f"\n{body}\n"
    for addition in _ADDITIONS:
        text, count = addition.subn("", text)
        if count:
            text = "\n".join(map(str.rstrip, text.split("\n")))
    if _LEGAL_OPENING.search(text):
        text = "\n\n".join(filter(None, map(_without_legal, text.split("\n\n"))))
    lines = text.strip().split("\n")
    while lines and not lines[-1].strip("-_=* \t"):  # a dangling rule
        lines.pop()
    return "\n".join(lines)


def _without_legal(paragraph: str) -> str:
    if opening := _LEGAL_OPENING.search(f"\n{paragraph}"):
        words = " ".join(paragraph[opening.start() :].lower().split())
        if len(set(_LEGAL_PHRASE.findall(words))) >= 2:
            return paragraph[: opening.start()].rstrip("-_=* \n")
    return paragraph
