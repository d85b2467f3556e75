"""The one look that all figures share."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = sns.color_palette("colorblind")
# Throughout the book: a paper's method is red, ours is blue, the best rival green, a control grey.
PAPER, OURS, RIVAL, CONTROL = RED, BLUE, GREEN, GREY
OTHERS = (ORANGE, PURPLE, SKY, BROWN, PINK, YELLOW)


def canvas(
    title: str, *shape: int, size: tuple[float, float] = (7, 3.6), **kwargs: Any
) -> tuple[Figure, Any]:
    """A figure whose title states its finding, and its axes. A notebook shows it as a value."""
    sns.set_theme(style="whitegrid", palette="colorblind", font_scale=0.9, rc={"grid.color": ".92"})
    figure, axes = plt.subplots(*shape, figsize=size, dpi=130, layout="constrained", **kwargs)
    figure.suptitle(textwrap.fill(title, int(size[0] * 10.5)), fontsize=11, fontweight="bold")
    plt.close(figure)
    return figure, axes


def colours(names: Iterable[str], fixed: dict[str, Any]) -> dict[str, Any]:
    """A palette for `names`: the `fixed` colours, and the spare ones in turn for the rest."""
    spare = iter(OTHERS * 4)
    return {name: fixed[name] if name in fixed else next(spare) for name in dict.fromkeys(names)}
