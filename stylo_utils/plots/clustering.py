"""Figures for the chapter on paragraphs."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from stylo_utils.plots.charts import panels
from stylo_utils.plots.theme import CONTROL, ORANGE, PAPER, canvas


def method_scores(table: pd.DataFrame, title: str, out_of: int = 100, by: str = "") -> Figure:
    """Each method's mean accuracy, with its 95% interval; one panel for each value of `by`."""
    right = f"right, of {out_of}"
    scaled = table.assign(**{right: table.accuracy * out_of})
    return panels(scaled, by, right, title, unit="problems")


def weight_search(sampled: pd.DataFrame, named: pd.DataFrame, title: str) -> Figure:
    """Each setting's accuracy on the authors that chose the weights, and on the others."""
    figure, ax = canvas(title)
    ax.scatter(100 * sampled.seen, 100 * sampled.unseen, s=8, color=CONTROL, alpha=0.5)
    for row, marker in zip(named.itertuples(), "osD^v", strict=True):
        ax.scatter(100 * row.seen, 100 * row.unseen, color=PAPER, marker=marker, label=row.name)
    figure.legend(loc="outside right center")
    ax.set(xlabel="% right on the seen authors", ylabel="% right on the unseen authors")
    return figure


def pair_chances(same_author: np.ndarray, authors: np.ndarray, title: str) -> Figure:
    """The probability that two paragraphs share an author: as shuffled, and sorted by the truth."""
    figure, (left, right) = canvas(title, 1, 2)
    order = authors.argsort(kind="stable")
    for ax, rows, name in ((left, np.sort(order), "as given"), (right, order, "sorted by author")):
        image = ax.imshow(same_author[np.ix_(rows, rows)], cmap="Blues", vmin=0, vmax=1)
        ax.set(title=name, xlabel="paragraph", ylabel="paragraph", xticks=[], yticks=[])
    for edge in np.bincount(authors).cumsum()[:-1] - 0.5:
        right.axhline(edge, color=ORANGE)
        right.axvline(edge, color=ORANGE)
    figure.colorbar(image, label="probability of one author")
    return figure
