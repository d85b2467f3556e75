"""The figures of Part III."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.base import ClassifierMixin
from sklearn.inspection import DecisionBoundaryDisplay

from stylo_utils.plots.charts import curves, scatter
from stylo_utils.plots.theme import canvas, colours


def plane(points: np.ndarray, spam: pd.Series, classifier: ClassifierMixin, title: str) -> Figure:
    """Messages by their two concentrations, and a classifier's boundary between them."""
    x, y = "self concentration", "non-self concentration"
    table = pd.DataFrame(points, columns=[x, y]).assign(mail=np.where(spam, "spam", "ham"))
    figure = scatter(table, x, y, title, "mail")
    style = {"plot_method": "contour", "levels": [0], "eps": 0.02, "colors": "black"}
    DecisionBoundaryDisplay.from_estimator(classifier, points, ax=figure.axes[0], **style)
    return figure


def library_sizes(sweep: pd.DataFrame, title: str) -> Figure:
    """Mean accuracy for each pair of library sizes."""
    figure, ax = canvas(title, size=(6, 3.6))
    table = sweep.pivot_table(index="line", columns="value", values="accuracy")
    sns.heatmap(
        100 * table, annot=True, fmt=".1f", cbar_kws={"label": "accuracy, %"}, cmap="crest", ax=ax
    )
    ax.set(xlabel="share of terms in the non-self library", ylabel="share in the self library")
    return figure


def by_mailbox(table: pd.DataFrame, filters: list[str], title: str) -> Figure:
    """Each filter's error rate in each mailbox."""
    table = table[table["filter"].isin(filters)]
    return _error_bars(table.assign(error=1 - table.accuracy), "mailbox", title)


def under_attack(rates: pd.DataFrame, title: str) -> Figure:
    """Error rates, with a row a filter and a column an attack."""
    table = rates.rename_axis(index="filter", columns="padding").stack().reset_index(name="error")
    return _error_bars(table, "padding", title)


def profile(windows: np.ndarray, title: str) -> Figure:
    """One message's local concentrations, from its first window to its last."""
    table = pd.DataFrame(windows.reshape(-1, 2), columns=["self", "non-self"])
    table = table.assign(window=table.index + 1).melt("window", value_name="concentration")
    return curves(table, "window", "concentration", title, "variable", ylim=(0, 1))


def sweep_lines(sweep: pd.DataFrame, label: str, title: str) -> Figure:
    """Mean accuracy against one setting, with the range over mailboxes."""
    table = sweep.assign(accuracy=100 * sweep.accuracy)
    labels: dict[str, Any] = {"xlabel": label, "ylabel": "accuracy, %"}
    return curves(table, "value", "accuracy", title, "line", extremes=True, **labels)


def over_time(stream: pd.DataFrame, measure: str, title: str, mark: int | None = None) -> Figure:
    """Errors or seconds per 1,000 messages along the streams: their mean, and their range."""
    x, y = "messages so far", f"{measure} per 1,000 messages"
    middle, rate = stream.start + stream.messages / 2, 1000 * stream[measure] / stream.messages
    table = stream.assign(**{x: middle, y: rate})
    figure = curves(table, x, y, title, "filter", extremes=True, ylim=(0, None))
    if mark is not None:
        figure.axes[0].axvline(mark, color="black", linewidth=0.8)
    sns.move_legend(figure.axes[0], "center left", bbox_to_anchor=(1, 0.5))
    return figure


def _error_bars(table: pd.DataFrame, x: str, title: str) -> Figure:
    figure, ax = canvas(title, size=(8.4, 3.6))
    palette = colours(table["filter"])
    sns.barplot(table, x=x, y="error", hue="filter", palette=palette, saturation=1, ax=ax)
    ax.set(ylabel="messages misjudged")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    sns.move_legend(ax, "center left", bbox_to_anchor=(1, 0.5), title=None)
    return figure
