"""The PAN 2012 report's search for the weights of its seven spaces, scored on other authors."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from stylo_utils.cluster import (
    REPORT_WEIGHTS,
    SPACES,
    ProblemSampler,
    Segmenter,
    all_weights,
    cluster_each,
    consensus,
    matched_accuracy,
    seven_spaces,
)
from stylo_utils.cluster.problems import Problem
from stylo_utils.evaluate.jobs import run_jobs

TRIALS = 10  # documents for each pair of authors
PARAGRAPHS = 20  # by each of the two


def search_tables(seen: pd.DataFrame, unseen: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Try every setting on every pair of authors, and choose one on the seen pairs alone."""
    sampler = ProblemSampler(unseen, seed=1)
    seen_pairs, unseen_pairs = _documents(ProblemSampler(seen, seed=1)), _documents(sampler)
    on_seen = run_jobs("seen pairs", _try_all, zip(seen_pairs.values()))
    on_unseen = run_jobs("unseen pairs", _try_all, zip(unseen_pairs.values()))
    settings = pd.DataFrame(all_weights(), columns=SPACES)
    settings["seen"] = np.mean([by_setting for by_setting, _ in on_seen], axis=0)
    settings["unseen"] = np.mean([by_setting for by_setting, _ in on_unseen], axis=0)
    named = {
        "equal weights": 0,
        "report's weights": (all_weights() == REPORT_WEIGHTS).all(axis=1).argmax(),
        "searched weights": settings.seen.argmax(),
    }

    rows = []
    for (pair, documents), (by_setting, by_space) in zip(
        unseen_pairs.items(), on_unseen, strict=True
    ):
        coin = [matched_accuracy(y, sampler.rng.integers(2, size=len(y))) for _, y in documents]
        ours = [matched_accuracy(y, Segmenter(2).fit_predict(texts)) for texts, y in documents]
        rows.append((pair, "control", "coin toss", np.mean(coin)))
        rows += [(pair, "space", name, by_space[i]) for i, name in enumerate(SPACES)]
        rows += [(pair, "ensemble", name, by_setting[i]) for name, i in named.items()]
        rows.append((pair, "ours", "ours", np.mean(ours)))
    yield "pairs", pd.DataFrame(rows, columns=["pair", "kind", "method", "accuracy"])

    named |= {"best in hindsight": settings.unseen.argmax(), "worst": settings.unseen.argmin()}
    chosen = settings.iloc[list(named.values())]
    yield "named_settings", chosen.assign(name=list(named), of=len(settings))
    yield "sampled_settings", settings.sample(400, random_state=0)


def _documents(sampler: ProblemSampler) -> dict[str, list[Problem]]:
    """For each pair of authors, some documents that mix their paragraphs."""
    return {
        "-".join(pair): [
            sampler.shuffled(pair, [PARAGRAPHS] * 2, "short", "whole book") for _ in range(TRIALS)
        ]
        for pair in combinations(sampler.books, 2)
    }


def _try_all(documents: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
    """The accuracy, on documents by two authors, of every setting and of each space alone."""
    settings, right = all_weights(), []
    for seed, (texts, authors) in enumerate(documents):
        clusterings = cluster_each(seven_spaces(texts), 2, seed)
        answers = np.vstack([consensus(clusterings, settings, seed), clusterings])
        same = (answers == authors).sum(axis=1)
        right.append(np.maximum(same, len(texts) - same))  # two clusters match in just two ways
    accuracy = np.sum(right, axis=0) / sum(len(texts) for texts, _ in documents)
    return accuracy[: len(settings)], accuracy[len(settings) :]
