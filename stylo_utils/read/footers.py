"""What software adds to a message: phone and legal footers, and marks for attachments."""

import re

_DEVICE = re.compile(
    r"\n(?:-{2,40}\n)?(?:(?:Sent (?:from|via|with)|Get|Envoyé (?:de|depuis)|Enviado desde|Von"
    r"|Gesendet von) (?:my |mon |mi |meinem |the )?(?:i(?:Phone|Pad)|BlackBerry|Android|Samsung"
    r"|Galaxy|Pixel|Outlook (?:for|für)|(?:Yahoo|Proton) ?Mail|Mail for Windows"
    r"|(?i:(?:mobile |cell |smart)?phone|mobile))"
    r"(?: (?:i?[A-Z\d(<]\S{0,60}|for|on|device|smartphone|gesendet|secure email)){0,6}\.?)(?=\n)"
)
_LEGAL_START = re.compile(
    r"\n[ *_]{0,80}(?:Th(?:is|e) (?:e-?mail|message|communication|transmission|electronic"
    r"|information|contents?)|If you (?:are not|have received)|Confidential|Disclaimer|Notice"
    r"|Important|Privileged|Diese (?:E-Mail|Nachricht)|Ce (?:message|courriel)"
    r"|Este (?:mensaje|correo))",
    re.I,
)
_LEGAL_PHRASE = re.compile(
    r"(?:intended|named) (?:recipient|addressee)|intended (?:only|solely)|(?:may )?contains? "
    r"(?:confidential|privileged)|(?:and|or|legally) privileged|privileged and|attorney-client and"
    r"|received this \S+ (?:in error|by mistake)|strictly prohibited|notify the sender"
    r"|vertrauliche|irrtümlich|richtige adressat|confidenti[ae]l(?:le)?s|par erreur|destinataires?"
    r"|confidencial|por error|destinatario"
)
_PLACEHOLDER = re.compile(
    r"<< ?(?:(?:File|OLE Object|Message): [^<>]{1,200}|[^<>\n]{1,200}\.\w{3,4} ?)>>"
    r"|<Embedded [^<>\n]{1,80}>|\(See attached file:[^()]{1,200}\)"
    r"|\[(?:cid:|image: |IMAGE)[^\[\]\n]{0,200}\]|<(?<=\S<)(?:mailto:|https?://)[^<>\s]{1,2000}>"
)


def without_footers(body: str) -> str:
    """The text without them. A personal signature stays."""
    text = _DEVICE.sub("", f"\n{body}\n")
    text, marks = _PLACEHOLDER.subn("", text)
    if marks:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    if _LEGAL_START.search(text):
        text = "\n\n".join(filter(None, map(_without_legal, text.split("\n\n"))))
    lines = text.strip().split("\n")
    while lines and not lines[-1].strip("-_=* \t"):  # a dangling rule
        lines.pop()
    return "\n".join(lines)


def _without_legal(paragraph: str) -> str:
    if start := _LEGAL_START.search(f"\n{paragraph}"):
        words = " ".join(paragraph[start.start() :].lower().split())
        if len(set(_LEGAL_PHRASE.findall(words))) >= 2:
            return paragraph[: start.start()].rstrip("-_=* \n")
    return paragraph
