"""Vocabulary richness: how often a text repeats its words."""

from collections import Counter
from collections.abc import Sequence
from math import log


def richness(words: Sequence[str]) -> dict[str, float]:
    """The classic measures of vocabulary richness, by name.

    Parameters
    ----------
    words : sequence of str
        One text's words. No words give zeros.

    Examples
    --------
    >>> richness("a rose is a rose".split())["Yule's K"]
    1600.0

    References
    ----------
    Tweedie and Baayen (1998). How variable may a constant be? Measures of lexical richness in
    perspective.
    """
    counts = list(Counter(words).values())
    n, v = max(len(words), 1), max(len(counts), 1)  # N words, of which V differ
    once, twice = counts.count(1), counts.count(2)
    repeats = sum(count * (count - 1) for count in counts)
    return {
        "type-token ratio": len(counts) / n,
        "hapax legomena": once / n,
        "dis legomena": twice / n,
        "Yule's K": 10_000 * repeats / n**2,
        "Simpson's D": repeats / max(n * (n - 1), 1),
        "Brunet's W": len(words) ** v**-0.165,
        "Sichel's S": twice / v,
        # Infinite by its formula if no word repeats, as in many a short paragraph: count one.
        "Honoré's H": 100 * log(n) * v / max(v - once, 1),
    }
