"""Taking messages apart, so that nothing an impostor can paste in counts as the body."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from stylo_utils.text.frame import Frame, split_frame
from stylo_utils.text.tokens import words

MAX_BODY = 3000  # characters that are judged; more adds time and hardly any evidence

_HARD_WRAP = re.compile(r"\n(?<=[^\n]{55}\n)(?=\S)")


class MessageSplitter(TransformerMixin, BaseEstimator):
    """Splits messages into greeting, body and sign-off, with the author's signature off the body.

    `fit` learns the author's names and stock lines. Removing those catches a signature in a place
    or a shape that `split_frame` does not know.
    """

    def fit(self, known: Iterable[str], y: object = None) -> Self:
        frames = list(map(_frame, known))
        often = max(3, 0.02 * len(frames))
        in_sign_offs = _document_frequency(words(frame.sign_off) for frame in frames)
        in_bodies = _document_frequency(words(frame.body[:MAX_BODY]) for frame in frames)
        self.names_ = sorted(
            word for word, count in in_sign_offs.items() if count >= max(often, 2 * in_bodies[word])
        )
        lines = _document_frequency(
            map(str.strip, (frame.body + frame.sign_off).splitlines()) for frame in frames
        )
        self.stock_lines_ = {line for line, count in lines.items() if line and count >= often}
        any_name = "|".join(map(re.escape, self.names_))
        self.name_pattern_ = re.compile(rf"(?i)\b(?<!')(?:{any_name})\b(?!')")
        return self

    def transform(self, texts: Iterable[str]) -> pd.DataFrame:
        """A row for each message, and a column for each part as it is judged."""
        return pd.DataFrame([self._split(text) for text in texts], dtype=object)

    def _split(self, text: str) -> Frame:
        greeting, body, sign_off = _frame(text)
        lines = body.split("\n")
        if not self.stock_lines_.isdisjoint(map(str.strip, lines)):
            # A stock footer may have hidden the sign-off above it.
            rest = "\n".join(line for line in lines if line.strip() not in self.stock_lines_)
            opening, body, closing = split_frame(rest.rstrip())
            body, sign_off = opening + body, closing + sign_off
        body = _HARD_WRAP.sub(" ", body.strip()[:MAX_BODY])  # the mail program's doing
        lower = body.lower()
        if any(name in lower for name in self.names_):
            body = self.name_pattern_.sub("", body).strip()
        return Frame(greeting.lstrip(), body, sign_off.rstrip())


def _frame(text: str) -> Frame:
    """The frame of a text, with one spelling of accents, line ends and apostrophes."""
    return split_frame(unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("’", "'"))


def _document_frequency(messages: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(item for message in messages for item in set(message))
