"""CPU time of the weight search beside scikit-learn, and of `Segmenter` on a page and a novel."""

import logging
import time
import timeit

import numpy as np
from sklearn.cluster import KMeans

from stylo_utils import load_corpus
from stylo_utils.cluster.consensus import all_weights, consensus
from stylo_utils.cluster.ensemble import EnsembleClusterer, cluster_each
from stylo_utils.cluster.problems import Shelf
from stylo_utils.cluster.segmenter import Segmenter
from stylo_utils.cluster.spaces import seven_spaces


def seconds(work):
    return min(timeit.repeat(work, timer=time.process_time, repeat=3, number=1))


def main():
    logging.disable()
    shelf = Shelf(load_corpus("novels").query("author in ['Forster', 'Lytton']"))
    texts, grid = shelf.mixed(2, "one passage").paragraphs, all_weights()
    clusterings = cluster_each(seven_spaces(texts), 2)
    members, some = np.hstack(list(np.eye(2)[clusterings])), np.repeat(grid[::125], 2, axis=1)
    rival = seconds(lambda: [KMeans(2, n_init=1).fit(members * weights) for weights in some]) * 125
    novel = max((found for found, _ in shelf.books["Lytton"]), key=len)
    for name, time_taken in {
        f"{len(grid)} settings, consensus": seconds(lambda: consensus(clusterings, grid)),
        f"{len(grid)} settings, KMeans (every 125th, scaled up)": rival,
        "30 paragraphs, Segmenter": seconds(lambda: Segmenter().fit(texts)),
        "30 paragraphs, EnsembleClusterer": seconds(lambda: EnsembleClusterer().fit(texts)),
        f"{len(novel)} paragraphs, Segmenter": seconds(lambda: Segmenter().fit(novel)),
    }.items():
        print(f"{time_taken:8.3f} s  {name}")


if __name__ == "__main__":
    main()
