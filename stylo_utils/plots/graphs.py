"""Drawings of word graphs."""

import networkx as nx
import pandas as pd
from matplotlib.figure import Figure
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from stylo_utils.plots.theme import CONTROL, ORANGE, SKY, canvas


def message_graph(graph: nx.DiGraph, title: str) -> Figure:
    """The word-graph paper's Fig. 1: a small graph, with the frequency of each node and link.

    Parameters
    ----------
    graph : networkx.DiGraph
        From `word_graph`.
    title : str
        The finding that the figure shows.

    Examples
    --------
    >>> from stylo_utils.text import word_graph
    >>> figure = message_graph(word_graph("Call me now."), "Three words make three links")
    """
    figure, ax = canvas(title, size=(6, 4.6))
    clusters = nx.weakly_connected_components(graph)
    order = []
    for cluster in clusters:  # a sentence's later words have more links that end in them
        order += sorted(cluster, key=lambda word: (graph.in_degree(word), word))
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
    """The word-graph paper's Fig. 2: the 25 most frequent nodes, and their 40 heaviest links.

    Parameters
    ----------
    graph : networkx.DiGraph
        From `word_graph`.
    title : str
        The finding that the figure shows.

    Examples
    --------
    >>> from stylo_utils.text import word_graph
    >>> figure = top_nodes(word_graph(["Call me now.", "Call Tom."]), "She often says call")
    """
    figure, (bars, web) = canvas(title, 1, 2, size=(8, 4.8), width_ratios=[2, 3])
    top = pd.Series(dict(graph.nodes(data="frequency"))).nlargest(25)
    shades = [CONTROL if word in ENGLISH_STOP_WORDS else ORANGE for word in top.index]
    bars.barh(top.index, top, color=shades)
    bars.set(xlabel="occurrences (grey: function words)", ylim=(len(top) - 0.4, -0.6))
    bars.grid(False, axis="y")

    among = nx.get_edge_attributes(graph.subgraph(top.index), "frequency")
    links = sorted((first, second) for first, second in among if first != second)
    heaviest = sorted(links, key=lambda link: among[link], reverse=True)[:40]
    nx.draw_networkx(
        graph, nx.circular_layout(list(top.index)), ax=web, nodelist=list(top.index),
        edgelist=heaviest, width=[3 * among[link] / among[heaviest[0]] for link in heaviest],
        labels={word: word for word in top.index}, node_color=[(*s, 0.4) for s in shades],
        node_size=520, edge_color=".5", font_size=8, connectionstyle="arc3,rad=0.15",
    )  # fmt: skip
    web.set_axis_off()
    return figure
