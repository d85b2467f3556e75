"""The one look that all figures share."""

import re
import textwrap
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = sns.color_palette("colorblind")
# Throughout the book: a paper's method is red, ours is blue, the best rival green, a control grey.
PAPER, OURS, RIVAL, CONTROL = RED, BLUE, GREEN, GREY
OTHERS = (ORANGE, PURPLE, SKY, BROWN, PINK, YELLOW)
NAMES = {  # each colour's methods and kinds of message, as a regular expression
    PAPER: r"graph \+ ICPM|the paper's .*|n-simple distance \+ frequency, n = -1|vote and veto.*"
    "|ensemble.*|.* weights|report's model|CFC|SVM criterion",
    OURS: "Verifier|default|ours.*|guarded|the author",
    RIVAL: r"graph \+ frequency|.* SVM|.* Delta|CRF|retrained on all",
    CONTROL: "length only|always .*|guessing|honest|one author|no intruder|coin toss"
    "|majority class|trained once",
    ORANGE: "prototype.*|LambdaG|other people|spam|non-self"
    "|characters|bigrams|trigrams|stop words|suffixes|richness|statistics",
    PURPLE: "near.* neighbour.*|LambdaG with POSNoise|LC-VL|online SGD",
    SKY: ".*naive Bayes.*|Verifier, no reference|ham|self",
    BROWN: "LC-FL",
    PINK: r".*autoencoder|graph \+ PM",
}


def canvas(
    title: str, *shape: int, size: tuple[float, float] = (7, 3.6), **kwargs: Any
) -> tuple[Figure, Any]:
    """A figure whose title states its finding, and its axes. A notebook shows it as a value."""
    sns.set_theme(style="whitegrid", palette="colorblind", font_scale=0.9, rc={"grid.color": ".92"})
    figure, axes = plt.subplots(*shape, figsize=size, dpi=130, layout="constrained", **kwargs)
    figure.suptitle(textwrap.fill(title, int(size[0] * 10.5)), fontsize=11, fontweight="bold")
    plt.close(figure)
    return figure, axes


def colours(names: Iterable[str], *spare: Any) -> dict[str, Any]:
    """A palette: the colours in `NAMES`, and for the rest the `spare` or unused ones in turn."""
    fixed = {
        name: next((c for c, pattern in NAMES.items() if re.fullmatch(pattern, str(name))), None)
        for name in dict.fromkeys(names)
    }
    rest = cycle(spare or [colour for colour in OTHERS if colour not in fixed.values()] or OTHERS)
    return {name: colour or next(rest) for name, colour in fixed.items()}
