"""Drawings of word graphs."""

import networkx as nx
import pandas as pd
from matplotlib.figure import Figure
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from stylo_utils.plots.theme import CONTROL, ORANGE, SKY, canvas


def message_graph(graph: nx.DiGraph, title: str) -> Figure:
    """The paper's Fig. 1: a small graph, with the frequency of each node and link."""
    figure, ax = canvas(title, size=(6, 4.6))
    clusters = nx.weakly_connected_components(graph)
    order = [w for c in clusters for w in sorted(c, key=lambda w: (graph.in_degree(w), w))]
    places = nx.circular_layout(order)
    labels = {word: f"{word}\n{count}" for word, count in graph.nodes(data="frequency")}
    nx.draw_networkx(
        graph, places, ax=ax, labels=labels, node_size=1700, node_color=[(*SKY, 0.5)],
        edge_color=".35", font_size=9, arrowsize=14,
    )  # fmt: skip
    counts = nx.get_edge_attributes(graph, "frequency")
    nx.draw_networkx_edge_labels(graph, places, counts, 0.42, font_size=8, rotate=False, ax=ax)
    ax.margins(0.08)
    ax.set_axis_off()
    return figure


def top_nodes(graph: nx.DiGraph, title: str) -> Figure:
    """The paper's Fig. 2: the most frequent nodes, and the heaviest links between them."""
    figure, (bars, web) = canvas(title, 1, 2, size=(8, 4.8), width_ratios=[2, 3])
    top = pd.Series(dict(graph.nodes(data="frequency"))).nlargest(25)
    shades = [CONTROL if word in ENGLISH_STOP_WORDS else ORANGE for word in top.index]
    bars.barh(top.index, top, color=shades)
    bars.set(xlabel="occurrences (grey: function words)", ylim=(len(top) - 0.4, -0.6))
    bars.grid(False, axis="y")

    among = graph.subgraph(top.index).edges(data="frequency")
    heaviest = sorted((e for e in among if e[0] != e[1]), key=lambda e: (-e[2], e))[:40]
    nx.draw_networkx(
        graph, nx.circular_layout(list(top.index)), ax=web, nodelist=list(top.index),
        edgelist=[edge[:2] for edge in heaviest],
        width=[3 * e[2] / heaviest[0][2] for e in heaviest],
        labels={word: word for word in top.index}, node_color=[(*s, 0.4) for s in shades],
        node_size=520, edge_color=".5", font_size=8, connectionstyle="arc3,rad=0.15",
    )  # fmt: skip
    web.set_axis_off()
    return figure
