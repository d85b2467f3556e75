"""Taking messages apart, so that nothing an impostor can paste in counts as the body."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from stylo_utils.text.frame import Frame, split_frame
from stylo_utils.text.tokens import words

MAX_BODY = 3000  # characters that are judged; more adds time and hardly any evidence

_HARD_WRAP = re.compile(r"\n(?<=[^\n]{55}\n)(?=\S)")


class Parts:
    """Learns an author's name and stock lines from their frames, and takes them out of bodies.

    That catches a signature in a place or a shape that `split_frame` does not know.
    """

    def __init__(self, frames: Sequence[Frame]):
        often = max(3, 0.02 * len(frames))
        signed = _spread(words(frame.sign_off) for frame in frames)
        written = _spread(words(frame.body[:MAX_BODY]) for frame in frames)
        self.names = sorted(w for w, count in signed.items() if count >= max(often, 2 * written[w]))
        lines = _spread(map(str.strip, (f.body + f.sign_off).splitlines()) for f in frames)
        self.stock_lines = {line for line, count in lines.items() if line and count >= often}
        self._name = re.compile(rf"(?i)\b(?<!')(?:{'|'.join(map(re.escape, self.names))})\b(?!')")

    def clean(self, frames: Iterable[Frame]) -> dict[str, list[str]]:
        """The greetings, the bodies and the sign-offs, as they are judged."""
        columns = zip(*map(self._clean, frames), strict=True)
        return dict(zip(Frame._fields, map(list, columns), strict=True))

    def _clean(self, frame: Frame) -> Frame:
        greeting, body, sign_off = frame
        lines = body.split("\n")
        if not self.stock_lines.isdisjoint(map(str.strip, lines)):
            rest = "\n".join(line for line in lines if line.strip() not in self.stock_lines)
            opening, body, closing = split_frame(rest.rstrip())
            body, sign_off = opening + body, closing + sign_off
        body = _HARD_WRAP.sub(" ", body.strip()[:MAX_BODY])  # the mail program's doing
        lower = body.lower()
        if any(name in lower for name in self.names):
            body = self._name.sub("", body).strip()
        return Frame(greeting.lstrip(), body, sign_off.rstrip())


def plain_frames(texts: Iterable[str]) -> list[Frame]:
    """The frame of each text, with one spelling of accents, line ends and apostrophes."""
    composed = (unicodedata.normalize("NFC", text) for text in texts)
    return [split_frame(text.replace("\r\n", "\n").replace("’", "'")) for text in composed]


def _spread(messages: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(item for message in messages for item in set(message))
