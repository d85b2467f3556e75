"""The numbers behind the figures that a reader can explore, for `book/_static/explore.js`."""

import json
from collections import Counter
from html import escape
from typing import Any

import networkx as nx
import pandas as pd
from IPython.display import HTML

from stylo_utils.spam import Concentrations, tokenise
from stylo_utils.text.graphs import word_graph
from stylo_utils.text.tokens import words


def settings_figure(sweep: pd.DataFrame) -> HTML:
    """Show each author's sensitivity and specificity, with controls for ν and feature size.

    Parameters
    ----------
    sweep : pandas.DataFrame
        One row for each `author`, `size` and `nu`, with its `sensitivity` and `specificity`.

    Examples
    --------
    >>> row = {"author": "ann", "size": "1:1", "nu": 0.4, "sensitivity": 0.6, "specificity": 0.9}
    >>> "[[0.6,0.9]]" in settings_figure(pd.DataFrame([row])).data
    True
    """
    rates: dict[str, dict[str, Any]] = {}
    for (author, size), rows in sweep.sort_values("nu").groupby(["author", "size"]):
        rates.setdefault(author, {})[size] = rows[["sensitivity", "specificity"]].values.tolist()
    sizes, nus = list(sweep["size"].unique()), sorted(sweep.nu.unique())
    return _figure("settings", sizes=sizes, nus=nus, rates=rates)


def graph_figure(mail: pd.DataFrame) -> HTML:
    """Show each author's 20 commonest words and their links. A word that few use stays private.

    Parameters
    ----------
    mail : pandas.DataFrame
        One row a message, with its `author` and `text`.

    Examples
    --------
    >>> mail = pd.DataFrame({"author": ["ann", "bo"], "text": ["Call me, darling.", "Call me."]})
    >>> "darling" in graph_figure(mail).data
    False
    """
    texts = {author: list(own) for author, own in mail.groupby("author").text}
    users = Counter(word for own in texts.values() for word in set(words(" ".join(own))))
    graphs = {}
    for author, own in texts.items():
        graph = word_graph(own[:200])
        shared = {w: n for w, n in graph.nodes(data="frequency") if users[w] > 0.75 * len(texts)}
        top = dict(Counter(shared).most_common(20))
        links = nx.to_numpy_array(graph, list(top), dtype=int, weight="frequency")
        graphs[author] = {"words": list(top), "counts": [*top.values()], "links": links.tolist()}
    return _figure("graph", graphs=graphs)


def plane_figure(known: pd.DataFrame, new: pd.DataFrame) -> HTML:
    """Show the two concentrations of each new message, for libraries of several sizes.

    Parameters
    ----------
    known, new : pandas.DataFrame
        The messages that fill the libraries, and those that are drawn, with `text` and `spam`.

    Examples
    --------
    >>> from stylo_utils import load_corpus
    >>> inbox = load_corpus("practice-spam")
    >>> 'data-kind="plane"' in plane_figure(inbox[:100], inbox[100:110]).data
    True
    """
    shares = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
    taught, tested = tokenise(known.text), tokenise(new.text)
    points = [
        Concentrations(share, share).fit(taught, known.spam).transform(tested).round(3).tolist()
        for share in shares
    ]
    return _figure("plane", shares=shares, spam=new.spam.astype(int).tolist(), points=points)


def _figure(kind: str, **numbers: Any) -> HTML:
    numbers_as_text = escape(json.dumps(numbers, separators=(",", ":")))
    return HTML(
        f'<div class="explore" data-kind="{kind}" data-numbers="{numbers_as_text}">'
        "<p>This figure is drawn by JavaScript in the built book.</p></div>"
    )
