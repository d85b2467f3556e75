"""Taking messages apart, so that nothing an impostor can paste in counts as the body."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

from stylo_utils.text.frame import Frame, split_frame
from stylo_utils.text.tokens import words

MAX_BODY = 3000  # characters that are judged; more adds time and hardly any evidence

_HARD_WRAP = re.compile(r"\n(?<=[^\n]{55}\n)(?=\S)")


class Parts:
    """`split_frame`, and then the removal of this author's name and stock lines from the body.

    That catches a signature in a place or a shape that `split_frame` does not know.
    """

    def __init__(self, known: Sequence[str]):
        frames = [split_frame(_plain(text)) for text in known]
        often = max(3, 0.02 * len(known))
        signed = _spread(words(frame.sign_off) for frame in frames)
        written = _spread(words(frame.body[:MAX_BODY]) for frame in frames)
        self.names = sorted(w for w, count in signed.items() if count >= max(often, 2 * written[w]))
        lines = _spread(map(str.strip, (f.body + f.sign_off).splitlines()) for f in frames)
        self.stock_lines = {line for line, count in lines.items() if line and count >= often}
        self._name = re.compile(rf"(?i)\b(?<!')(?:{'|'.join(map(re.escape, self.names))})\b(?!')")

    def split(self, texts: Sequence[str]) -> pd.DataFrame:
        """One row a text: greeting, body, sign_off."""
        return pd.DataFrame(map(self._split, texts), dtype=object)

    def _split(self, text: str) -> Frame:
        greeting, body, sign_off = split_frame(_plain(text))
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


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("’", "'")


def _spread(messages: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(item for message in messages for item in set(message))
