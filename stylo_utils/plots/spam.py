"""The figures of Part III."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.base import ClassifierMixin
from sklearn.inspection import DecisionBoundaryDisplay

from stylo_utils.plots import theme
from stylo_utils.plots.theme import CONTROL, OURS, PAPER, RIVAL, canvas

KINDS = {"ham": theme.SKY, "spam": theme.ORANGE}
FILTERS = {
    "CFC": PAPER, "LC-VL": theme.PURPLE, "LC-FL": theme.BROWN, "TF-IDF SVM": RIVAL,
    "naive Bayes": CONTROL, "guarded": OURS, "SVM criterion": PAPER, "trained once": CONTROL,
    "retrained on all": RIVAL, "online SGD": theme.SKY, "online naive Bayes": theme.ORANGE,
    "included angle": theme.PURPLE, "Hamming distance": theme.BROWN,
}  # fmt: skip


def plane(points: np.ndarray, spam: pd.Series, classifier: ClassifierMixin, title: str) -> Figure:
    """Messages by their two concentrations, and a classifier's boundary between them."""
    figure, ax = canvas(title, size=(6, 4.4))
    DecisionBoundaryDisplay.from_estimator(
        classifier, points, plot_method="contour", levels=[0], eps=0.02, colors="black", ax=ax
    )
    kind = np.where(spam, "spam", "ham")
    sns.scatterplot(
        x=points[:, 0], y=points[:, 1], hue=kind, style=kind, palette=KINDS, s=16, ax=ax
    )
    ax.set(xlabel="self concentration", ylabel="non-self concentration")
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
    figure, ax = canvas(title)
    table = table[table["filter"].isin(filters)].assign(error=1 - table.accuracy)
    sns.barplot(table, x="mailbox", y="error", hue="filter", palette=FILTERS, ax=ax)
    ax.set(ylabel="messages misjudged")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


def profile(windows: np.ndarray, title: str) -> Figure:
    """One message's local concentrations, from its first window to its last."""
    figure, ax = canvas(title, size=(7, 3))
    for values, kind, label in zip(
        windows.reshape(-1, 2).T, KINDS, ("self", "non-self"), strict=True
    ):
        ax.plot(np.arange(len(values)) + 1, values, "o-", color=KINDS[kind], label=label)
    ax.set(xlabel="window", ylabel="concentration", ylim=(0, 1))
    ax.legend()
    return figure


def sweep_lines(sweep: pd.DataFrame, label: str, title: str) -> Figure:
    """Mean accuracy against one setting, with the range over mailboxes."""
    figure, ax = canvas(title)
    sns.lineplot(sweep, x="value", y="accuracy", hue="line", style="line", markers=True,
                 errorbar=("pi", 100), err_kws={"alpha": 0.07}, ax=ax)  # fmt: skip
    ax.set(xlabel=label)
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.legend(title=None, loc="lower right")
    return figure


def under_attack(rates: pd.DataFrame, title: str) -> Figure:
    """Error rates, with a row a filter and a column an attack."""
    figure, ax = canvas(title)
    rates.T.plot.bar(
        color=FILTERS, rot=0, width=0.85, xlabel="padding", ylabel="messages misjudged", ax=ax
    )
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    sns.move_legend(ax, "center left", bbox_to_anchor=(1, 0.5), title=None)
    return figure


def over_time(stream: pd.DataFrame, measure: str, title: str, mark: int | None = None) -> Figure:
    """Errors or seconds per 1,000 messages along the streams: their mean, and their range."""
    figure, ax = canvas(title, size=(7.5, 3.6))
    middle, rate = stream.start + stream.messages / 2, 1000 * stream[measure] / stream.messages
    sns.lineplot(x=middle, y=rate, hue=stream["filter"], style=stream["filter"], palette=FILTERS,
                 errorbar=("pi", 100), err_kws={"alpha": 0.08}, ax=ax)  # fmt: skip
    if mark is not None:
        ax.axvline(mark, color="black", linewidth=0.8)
    ax.set(xlabel="messages so far", ylabel=f"{measure} per 1,000 messages", ylim=(0, None))
    sns.move_legend(ax, "center left", bbox_to_anchor=(1, 0.5), title=None)
    return figure
