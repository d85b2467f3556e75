"""Figures that compare verifiers. Each shows the spread over authors as well as the mean."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stylo_utils.evaluate.intervals import summarise
from stylo_utils.plots import theme
from stylo_utils.plots.theme import canvas, colours

_METHODS = {
    theme.PAPER: [
        "graph + ICPM", "the paper's model", "the paper's setting",
        "n-simple distance + frequency, n = -1",
    ],
    theme.OURS: ["Verifier"],
    theme.RIVAL: ["graph + frequency", "character SVM"],
    theme.CONTROL: ["length only", "always the average", "guessing", "honest"],
    theme.ORANGE: ["prototype", "prototype on ICPM", "LambdaG"],
    theme.PURPLE: [
        "nearest neighbour", "nearest neighbour on ICPM", "near all neighbours",
        "LambdaG with POSNoise",
    ],
    theme.SKY: ["naive Bayes", "naive Bayes per feature", "Verifier, no reference"],
    theme.PINK: ["autoencoder", "narrow autoencoder", "graph + PM"],
}  # fmt: skip
FIXED = {method: colour for colour, methods in _METHODS.items() for method in methods}
LABELS = {
    "auc": "AUC",
    "eer": "equal error rate",
    "f1": "F1",
    "nu": "ν",
    "size": "% of nodes : % of links",
}


def spread(table: pd.DataFrame, measure: str, title: str, by: str = "method") -> Figure:
    """A dot for each author, and the mean with its 95% interval, for each method."""
    figure, ax = canvas(title, size=(7, 1.3 + 0.42 * table[by].nunique()))
    _dots(ax, table, by, measure)
    return figure


def f1_and_roc(
    table: pd.DataFrame, curves: pd.DataFrame, methods: Iterable[str], title: str
) -> Figure:
    """The paper's Figs. 3 and 4: F1 bars, and mean ROC curves in the same colours."""
    figure, (bars, lines) = canvas(title, 1, 2, size=(8.4, 3.9))
    palette = colours(methods, FIXED)
    table = table.set_index("method").loc[list(palette)].reset_index()
    means = table.groupby("method", sort=False).f1.mean()
    bars.barh(means.index, means, color=list(palette.values()), alpha=0.35)
    _dots(bars, table, "method", "f1")
    lines.plot([0, 1], [0, 1], ":", color=".5")
    for method, colour in palette.items():
        curve = curves[curves.method == method]
        lines.plot(curve.false_positive_rate, curve.true_positive_rate, color=colour)
    lines.set(
        xlabel="false positive rate (1 − specificity)",
        ylabel="sensitivity",
        xlim=(0, 1),
        ylim=(0, 1),
    )
    return figure


def score_histograms(scores: pd.DataFrame, title: str, label: str = "score") -> Figure:
    """Where genuine messages and other people's fall. The line is the threshold."""
    figure, ax = canvas(title, size=(7, 3))
    writer = pd.Series(
        np.where(scores.genuine, "the author", "other people"), scores.index, name="written by"
    )
    palette = {"the author": theme.BLUE, "other people": theme.ORANGE}
    sns.histplot(x=scores.score, hue=writer, palette=palette, bins=40, element="step", ax=ax)
    ax.axvline(0, color=".2", linestyle="--")
    ax.set(xlabel=label, ylabel="messages")
    return figure


def scatter(
    table: pd.DataFrame, x: str, y: str, title: str, hue: str | None = None, **axes: Any
) -> Figure:
    """One measure against another. `axes` goes to `Axes.set`."""
    figure, ax = canvas(title, size=(6.4, 3.8))
    style = {"hue": hue, "style": hue} if hue else {"color": theme.PAPER}
    sns.scatterplot(table, x=x, y=y, alpha=0.7, ax=ax, **style)
    ax.set(**{"xlabel": LABELS.get(x, x), "ylabel": LABELS.get(y, y)} | axes)
    return figure


def heat_maps(
    sweep: pd.DataFrame, title: str, nus: Iterable[float] = (0.2, 0.4, 0.6, 0.8)
) -> Figure:
    """The paper's Fig. 5: how many authors fall in each cell of sensitivity and specificity."""
    figure, axes = canvas(title, 2, 2, size=(7, 6.4), sharex=True, sharey=True)
    edges = np.arange(11) / 10
    for ax, nu in zip(axes.flat, nus, strict=False):
        rows = sweep[sweep.nu == nu]
        cells = np.histogram2d(rows.specificity, rows.sensitivity, [edges, edges])[0]
        ax.pcolormesh(edges, edges, np.ma.masked_equal(cells, 0), cmap="Oranges", vmin=-3, vmax=40)
        for row, column in np.argwhere(cells):
            ax.text(
                (column + 0.5) / 10,
                (row + 0.5) / 10,
                f"{cells[row, column]:.0f}",
                ha="center",
                va="center",
            )
        ax.set(title=f"ν = {nu}", xlabel="sensitivity", ylabel="specificity")
        ax.label_outer()
    return figure


def sweep_lines(sweep: pd.DataFrame, x: str, title: str) -> Figure:
    """The paper's Figs. 6 to 8: a thin line for each author, and a thick one for the mean."""
    figure, axes = canvas(title, 1, 2, size=(8, 3.7), sharey=True)
    for ax, measure in zip(axes, ("sensitivity", "specificity"), strict=True):
        wide = sweep.pivot_table(measure, x, "author", sort=False)
        ax.plot(wide.index, wide, color=".5", alpha=0.3, linewidth=0.7)
        ax.plot(wide.index, wide.mean(axis=1), "o-", color=theme.PAPER, linewidth=2.2)
        ax.set(xlabel=LABELS[x], ylabel=measure)
        ax.tick_params("x", rotation=35 * (x == "size"))
    return figure


def author_paths(sweep: pd.DataFrame, authors: Iterable[str], title: str) -> Figure:
    """The paper's Fig. 9: for four authors, the path that ν traces at each feature size."""
    figure, axes = canvas(title, 2, 2, size=(7, 6), sharex=True, sharey=True)
    for ax, author in zip(axes.flat, authors, strict=True):
        rows = sweep[sweep.author == author]
        ax.plot([0, 1], [1, 0], ":", color=".5")
        sns.lineplot(
            rows, x="sensitivity", y="specificity", hue="size", palette="viridis", marker="o",
            sort=False, estimator=None, legend=ax is axes.flat[0], ax=ax,
        )  # fmt: skip
        ax.set_title(author)
    axes.flat[0].get_legend().remove()
    figure.legend(title=LABELS["size"], loc="outside lower center", ncols=4, frameon=False)
    return figure


def curves(
    table: pd.DataFrame,
    x: str,
    y: str,
    title: str,
    by: str = "method",
    raw: bool = False,
    **axes: Any,
) -> Figure:
    """A line for each method: the mean and 95% interval at each x, or the `raw` rows in order."""
    figure, ax = canvas(title)
    marker = "o" if table[x].nunique() < 15 else None
    sns.lineplot(
        table,
        x=x,
        y=y,
        hue=by,
        palette=colours(table[by], FIXED),
        marker=marker,
        seed=0,
        estimator=None if raw else "mean",
        sort=not raw,
        ax=ax,
    )
    ax.set(**{"xlabel": LABELS.get(x, x), "ylabel": LABELS.get(y, y)} | axes)
    if ax.get_xscale() == "log":
        ax.set_xticks(ticks := sorted(table[x].unique()), [f"{tick:g}" for tick in ticks])
        ax.minorticks_off()
    ax.get_legend().set_title("")
    return figure


def panels(table: pd.DataFrame, panel: str, measure: str, title: str) -> Figure:
    """`spread`, side by side for each value of the column `panel`."""
    size = 8.4, 1.7 + 0.42 * table.method.nunique()
    figure, axes = canvas(title, 1, table[panel].nunique(), size=size, sharex=True, sharey=True)
    for ax, (name, rows) in zip(axes, table.groupby(panel, sort=False), strict=True):
        _dots(ax, rows, "method", measure)
        ax.set(title=name, xlabel="")
    figure.supxlabel(
        f"{LABELS[measure]} (dots: authors; black: mean and 95% interval)", fontsize=10
    )
    return figure


def _dots(ax: Axes, table: pd.DataFrame, by: str, measure: str) -> None:
    summary, palette = summarise(table, by, measure), colours(table[by], FIXED)
    rng = np.random.default_rng(0)
    for y, (name, row) in enumerate(summary.iterrows()):
        values = table[table[by] == name][measure]
        ax.scatter(
            values, y + rng.uniform(-0.25, 0.25, len(values)), 12, [palette[name]], alpha=0.7, lw=0
        )
        ax.plot([row.low, row.high], [y, y], "k-", [row["mean"]], [y], "ko", markersize=5)
    ax.set_yticks(range(len(summary)), summary.index)
    ax.set(xlabel=f"{LABELS.get(measure, measure)} (dots: authors; black: mean and 95% interval)")
    ax.set_ylim(len(summary) - 0.5, -0.5)
    ax.grid(False, axis="y")
