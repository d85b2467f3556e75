"""Basic statistics: the layout and the lengths of a text, whatever its words."""

import re
from collections.abc import Iterable

import pandas as pd


def basic_statistics(texts: Iterable[str]) -> pd.DataFrame:
    r"""A table of lengths, layout and shares of kinds of character, with a row for each text.

    Parameters
    ----------
    texts : iterable of str
        An empty text gives a row of zeros.

    Examples
    --------
    >>> table = basic_statistics(["Call me.\n\nNOW, please!"])
    >>> table.loc[0, ["lines", "words", "shouted words"]].tolist()
    [3.0, 4.0, 1.0]
    """
    return pd.DataFrame(map(_statistics, texts), dtype=float)


def _statistics(text: str) -> dict[str, float]:
    lines = [len(line.strip()) for line in text.splitlines()]
    blocks = [len(block) for block in re.split(r"\n\s*\n", text) if block.strip()]
    words = re.findall(r"[^\W_]+(?:['’][^\W_]+)*", text)
    sentences = sum(bool(s.strip()) for s in re.split(r"[.!?]+[\"'’”]?\s+|\n\s*\n", text))
    shares = {
        "letter": sum(map(str.isalpha, text)),
        "capital": sum(map(str.isupper, text)),
        "digit": sum(map(str.isdigit, text)),
        "punctuation": len(re.findall(r"[^\w\s]", text)),
    }
    return {
        "characters": len(text),
        "words": len(words),
        "sentences": sentences,
        "lines": len(lines),
        "paragraphs": len(blocks),
        "shouted words": sum(len(word) > 1 and word.isupper() for word in words),
        "empty line share": lines.count(0) / max(len(lines), 1),
        "mean line length": sum(lines) / max(len(lines) - lines.count(0), 1),
        "longest line": max(lines, default=0),
        "mean paragraph length": sum(blocks) / max(len(blocks), 1),
        "longest paragraph": max(blocks, default=0),
        "words per sentence": len(words) / max(sentences, 1),
        "mean word length": sum(map(len, words)) / max(len(words), 1),
        **{f"{kind} share": count / max(len(text), 1) for kind, count in shares.items()},
    }
