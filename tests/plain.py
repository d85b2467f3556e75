"""The word-graph paper written the plain way: networkx, Python loops and scikit-learn's SVM.

It shares only the tokeniser with the package. Tests and benchmarks use it as their reference.
"""

import math
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import sigmoid_kernel
from sklearn.svm import OneClassSVM

from stylo_utils.text.tokens import sentences


def sentence_graph(words, n=-1):
    graph = nx.DiGraph()
    for word, count in Counter(words).items():
        graph.add_node(word, frequency=count)
    for i, first in enumerate(words):
        for second in words[i + 1 :] if n == -1 else words[i + 1 : i + 1 + n]:
            if graph.has_edge(first, second):
                graph[first][second]["frequency"] += 1
            else:
                graph.add_edge(first, second, frequency=1)
    return graph


class Message:
    """Each sentence's nodes (word,) and links (first, second), and their sum."""

    def __init__(self, text, n=-1):
        self.sentences, self.counts = [], Counter()
        for words in sentences(text):
            graph = sentence_graph(words, n)
            nodes = {(word,): count for word, count in graph.nodes(data="frequency")}
            links = {(a, b): count for a, b, count in graph.edges(data="frequency")}
            self.sentences.append((nodes, links))
            self.counts.update(nodes)
            self.counts.update(links)


class Author:
    """The merged graph of the known messages."""

    def __init__(self, messages):
        self.frequency, self.presence, self.size = Counter(), Counter(), len(messages)
        for message in messages:
            self.frequency.update(message.counts)
            self.presence.update(message.counts.keys())

    def idf(self, feature):
        return math.log(self.size / self.presence[feature] + 1)

    def top(self, share, lengths, weight):
        candidates = [feature for feature in self.frequency if len(feature) in lengths]
        candidates.sort(key=lambda feature: (-weight(feature), len(feature), feature))
        return candidates[: math.ceil(Fraction(share) * len(candidates))]

    def select(self, selector, links):
        if selector == "graph":
            by_frequency = self.frequency.get
            return self.top("0.025", [1], by_frequency) + self.top("0.01", [2], by_frequency)
        weights = {
            "frequency": self.frequency.get,
            "TF-IDF": lambda feature: self.frequency[feature] * self.idf(feature),
        }
        return self.top("0.75", [1, 2] if links else [1], weights[selector])

    def values(self, message, representation, features):
        counts = {f: count for f, count in message.counts.items() if f in features}
        if representation == "PM":
            totals = [sum(sum(s[i].values()) for s in message.sentences) for i in (0, 1)]
            return {f: count / totals[len(f) - 1] for f, count in counts.items()}
        if representation == "ICPM":
            chances = dict.fromkeys(counts, 0.0)
            for part in (part for sentence in message.sentences for part in sentence):
                total = sum(part.values())
                for f in part.keys() & counts.keys():
                    chances[f] += part[f] / total - chances[f] * part[f] / total  # Eq. 5
            return chances
        weight = {
            "binary": lambda f: 1 / counts[f],
            "frequency": lambda f: 1,
            "TF-IDF": self.idf,
            "Hadamard": self.frequency.get,
        }[representation]
        return {f: count * weight(f) for f, count in counts.items()}

    def matrix(self, messages, representation, features):
        columns = {feature: i for i, feature in enumerate(features)}
        rows, places, values = [], [], []
        for row, message in enumerate(messages):
            for feature, value in self.values(message, representation, columns).items():
                rows.append(row)
                places.append(columns[feature])
                values.append(float(value))
        return sparse.csr_matrix((values, (rows, places)), (len(messages), len(features)))


def accepts(known, questioned, nu=0.4):
    # The package's tolerance, which is relative to the kernel's spread.
    tolerance = 1e-4 * np.std(sigmoid_kernel(known, coef0=0)) or 1e-4
    svm = OneClassSVM(kernel="sigmoid", gamma="auto", nu=nu, tol=tolerance).fit(known)
    return svm.decision_function(questioned) >= -10 * tolerance


def decisions(known, questioned, methods=("graph + ICPM",)):
    """For each "selector + representation", which of the questioned `Message`s it accepts."""
    author, selected, found = Author(known), {}, {}
    for method in methods:
        selector, representation = method.split(" + ")
        key = selector, selector == "graph" or representation == "ICPM"
        if key not in selected:
            selected[key] = author.select(*key)
        sides = (author.matrix(side, representation, selected[key]) for side in (known, questioned))
        found[method] = accepts(*sides)
    return found
