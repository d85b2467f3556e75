"""Figures for the ten feature spaces and for vote and veto."""

from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from stylo_utils.plots.theme import CONTROL, PAPER, canvas, colours


def gains(table: pd.DataFrame, title: str) -> Figure:
    """The report's Table 1: a row of panels a space, a column a corpus."""
    figure, axes = canvas(title, 3, 2, size=(7, 5.4), sharex="col")
    for row, (space, features) in zip(axes, table.groupby("space", sort=False), strict=True):
        for ax, (corpus, ranked) in zip(row, features.groupby("corpus"), strict=True):
            best = ranked.nsmallest(5, "rank")[::-1]
            ax.barh(best.feature, best.gain, color=PAPER, label="measured")
            ax.barh(best.feature, best.chance, 0.35, color=CONTROL, label="authors shuffled")
            ax.set_title(f"{corpus}: {space}")
    figure.supxlabel("information gain (bits)", fontsize=10)
    axes[1, 0].legend(loc="lower right", fontsize=7)
    return figure


def accuracies(mail: pd.DataFrame, novels: pd.DataFrame, title: str) -> Figure:
    """Methods on Enron, with a dot an author, and on the novels, with a dot a problem shape."""
    order = mail.groupby("method").accuracy.mean().sort_values(ascending=False).index
    shapes = novels.drop(columns="mean").stack().rename("accuracy").reset_index()
    panels = {"Enron: a dot an author": mail, "novels: a dot a problem shape": shapes}
    return _bars(panels, order, title)


def ballots(cast: pd.DataFrame, title: str) -> Figure:
    """Spaces by authors: what each space added to one text's scores."""
    table = pd.concat([cast, cast.sum().to_frame("total").T])
    figure, ax = canvas(title, size=(7, 1.2 + 0.3 * len(table)))
    key = {"label": "veto (below 0) or vote (above 0)"}
    style: dict[str, Any] = {"cmap": "RdBu", "vmin": -1, "vmax": 1, "linewidths": 1, "fmt": "+.2f"}
    sns.heatmap(table.mask(table == 0), annot=True, cbar_kws=key, ax=ax, **style)
    ax.axhline(len(cast), color="black")
    ax.set(xlabel="candidate")
    ax.grid(False)
    return figure


def open_accuracy(table: pd.DataFrame, title: str) -> Figure:
    """One panel a problem shape."""
    shapes = table.drop(columns="mean").items()
    panels = {shape: shares.reset_index(name="accuracy") for shape, shares in shapes}
    return _bars(panels, table["mean"].sort_values(ascending=False).index, title)


def federalist(table: pd.DataFrame, title: str) -> Figure:
    """One panel a method, one dot a disputed paper."""
    methods = table.groupby("method", sort=False)
    figure, axes = canvas(title, 1, methods.ngroups, size=(8.5, 3.6), sharey=True)
    for ax, (method, papers) in zip(axes, methods, strict=True):
        ax.scatter(papers.toward_madison, papers.title, color=colours([method])[method])
        ax.axvline(0, color="black", linewidth=0.8)
        ax.locator_params(axis="x", nbins=3)
        reach = 1.15 * papers.toward_madison.abs().max()
        ax.set(title=f"{method}\n{papers.checked.iloc[0]:.0%} on known", xlim=(-reach, reach))
    axes[0].invert_yaxis()
    figure.supxlabel("Madison's score minus Hamilton's", fontsize=10)
    return figure


def _bars(panels: dict[Any, pd.DataFrame], order: pd.Index, title: str) -> Figure:
    figure, axes = canvas(title, 1, len(panels), size=(7.5, 1.3 + 0.27 * len(order)), sharey=True)
    for ax, (name, table) in zip(axes, panels.items(), strict=True):
        common = {"data": table, "x": "accuracy", "y": "method", "order": order, "ax": ax}
        palette = colours(table.method, CONTROL)
        sns.barplot(**common, hue="method", palette=palette, errorbar=None, saturation=1)
        if table.method.duplicated().any():
            sns.stripplot(**common, color="black", size=2.5, alpha=0.45, jitter=False)
        ax.set(title=name, ylabel="", xlim=(0, 1.02))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
