"""The tables of the clustering experiment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from stylo_utils.cluster.consensus import all_weights, consensus
from stylo_utils.cluster.ensemble import REPORT_WEIGHTS, RULES, EnsembleClusterer, cluster_each
from stylo_utils.cluster.matching import matched_accuracy
from stylo_utils.cluster.problems import SPREADS, Problem, Shelf
from stylo_utils.cluster.segmenter import Segmenter
from stylo_utils.cluster.spaces import SPACES, seven_spaces
from stylo_utils.cluster.training import learn_weights
from stylo_utils.corpora.load import load_corpus
from stylo_utils.evaluate.jobs import run_jobs

Table = tuple[str, pd.DataFrame]


def tables(trials: int, each: int, training: int, tests: int) -> Iterator[Table]:
    """In alphabetical order, every other author is "seen", and the rest are kept for tests."""
    novels = load_corpus("novels")
    seen = novels.author.isin(sorted(set(novels.author))[::2])
    weights = _learn(Shelf(novels[seen]), training).round(4)  # as they are recorded
    yield "weights", weights.reset_index()
    yield from _search(Shelf(novels[seen], 1), Shelf(novels[~seen], 1), trials, each, weights)

    shelf, spreads = Shelf(novels[~seen], 2), list(SPREADS) * tests
    mixed = [shelf.mixed(2 + i // 3 % 3, spread) for i, spread in enumerate(spreads)]
    yield "mixed", _scores(_mixed, mixed, spreads, weights)
    yield "intrusive", _scores(_intrusive, [shelf.intrusive(s) for s in spreads], spreads, weights)
    yield "books", _books(novels[~seen], tests, weights)


def _books(novels: pd.DataFrame, tests: int, weights: pd.Series) -> pd.DataFrame:
    """The control that shows whether our method tells authors apart, or only books."""
    shelf = Shelf(novels.assign(author=novels.source), 3)
    kinds = {"one book": [[source] for source in novels.source], "two books, one author": []}
    for first, second in combinations(novels.itertuples(), 2):
        kind = "two books, one author" if first.author == second.author else "two authors"
        kinds.setdefault(kind, []).append([first.source, second.source])
    drawn = [found[i * len(found) // tests] for found in kinds.values() for i in range(tests)]
    problems = [shelf.shuffled(s, [30 // len(s)] * len(s), "short", "one passage") for s in drawn]
    table = _scores(_ours, problems, np.repeat(list(kinds), tests).tolist(), weights)
    return table.rename(columns={"spread": "sources"})


def _learn(shelf: Shelf, count: int) -> pd.Series:
    """Train on PAN's shapes and on others: shorter and longer, with dialogue, and in runs."""

    def any_of(*options: Any) -> Any:
        return options[shelf.rng.integers(len(options))]

    mixed, intrusive = [], []
    for _ in range(count):
        size, length = any_of(15, 30, 30, 30, 60), any_of("short", "short", "short", "long", "any")
        k, run = any_of(1, 2, 2, 2, 3, 3, 3, 4, 4), any_of(1, 1, 1, 5)
        mixed.append(shelf.mixed(k, any_of(*SPREADS), size=size, length=length, run=run))
        size, length = any_of(8, 20, 20, 20, 20, 50), any_of("long", "long", "short", "any")
        intrusive.append(shelf.intrusive(any_of(*SPREADS), size=size, length=length))
    return learn_weights(tqdm(mixed, "pairs"), tqdm(intrusive, "runs"))


def _search(seen: Shelf, unseen: Shelf, trials: int, each: int, ours: pd.Series) -> Iterator[Table]:
    """Try every setting on every pair of authors, and choose one on the seen pairs alone."""
    grid, found, means = all_weights(), {}, {}
    for side, shelf in (("seen", seen), ("unseen", unseen)):
        pairs = list(combinations(shelf.books, 2))
        problems = [[shelf.shuffled(pair, [each] * 2, "short", "whole book") for _ in range(trials)]
                    for pair in pairs]  # fmt: skip
        results = run_jobs(f"{side} pairs", _try_all, zip(problems))
        found = dict(zip(map("-".join, pairs), zip(problems, results, strict=True), strict=True))
        means[side] = np.mean([settings for settings, _ in results], axis=0)
    named = {
        "equal weights": 0,
        "report's weights": (grid == REPORT_WEIGHTS).all(axis=1).argmax(),
        "searched weights": means["seen"].argmax(),
    }
    rows = []
    for pair, (documents, (settings, spaces)) in found.items():
        mine = [
            matched_accuracy(y, Segmenter(2, weights=ours).fit_predict(x)) for x, y in documents
        ]
        coin = [matched_accuracy(y, unseen.rng.integers(2, size=len(y))) for _, y in documents]
        rows += [(pair, "control", "coin toss", np.mean(coin))]
        rows += [(pair, "space", *found) for found in zip(SPACES, spaces, strict=True)]
        rows += [(pair, "ensemble", name, settings[row]) for name, row in named.items()]
        rows += [(pair, "ours", "ours", np.mean(mine))]
    yield "pairs", pd.DataFrame(rows, columns=["pair", "kind", "method", "accuracy"])

    search = pd.DataFrame(grid, columns=SPACES).assign(**means)
    named |= {"best in hindsight": means["unseen"].argmax(), "worst": means["unseen"].argmin()}
    yield "named_settings", search.iloc[list(named.values())].assign(name=list(named), of=len(grid))
    yield "sampled_settings", search.sample(400, random_state=0)


def _try_all(problems: Sequence[Problem]) -> tuple[np.ndarray, np.ndarray]:
    """The mean accuracy, on documents by two authors, of every setting and of each space."""
    grid, right = all_weights(), []
    for seed, (texts, authors) in enumerate(problems):
        clusterings = cluster_each(seven_spaces(texts), 2, seed)
        same = (np.vstack([consensus(clusterings, grid, seed), clusterings]) == authors).sum(axis=1)
        right.append(np.maximum(same, len(texts) - same))  # two clusters match in just two ways
    accuracy = np.sum(right, axis=0) / sum(len(texts) for texts, _ in problems)
    return accuracy[: len(grid)], accuracy[len(grid) :]


def _scores(
    task: Callable, problems: list[Problem], spreads: list[str], ours: pd.Series
) -> pd.DataFrame:
    answers = run_jobs(task.__name__[1:], task, ((problem, ours) for problem in problems))
    rows = []
    for number, ((_, truth), found) in enumerate(zip(problems, answers, strict=True)):
        for method, labels in found.items():
            accuracy = matched_accuracy(truth, labels)
            rows.append(
                (number, spreads[number], len(set(truth)), method, len(set(labels)), accuracy)
            )
    return pd.DataFrame(rows, columns=["problem", "spread", "k", "method", "found", "accuracy"])


def _ours(problem: Problem, weights: pd.Series) -> dict[str, np.ndarray]:
    return {"ours": Segmenter(weights=weights).fit_predict(problem.paragraphs)}


def _mixed(problem: Problem, weights: pd.Series) -> dict[str, np.ndarray]:
    texts, k = problem.paragraphs, problem.authors.max() + 1
    models: dict[str, Any] = {
        "ensemble, k = 2": EnsembleClusterer(2),
        **{f"ensemble, k by {rule}": EnsembleClusterer(rule=rule) for rule in RULES},
        "ensemble, k given": EnsembleClusterer(k),
        "ours": Segmenter(weights=weights),
        "ours, k given": Segmenter(k, weights=weights),
    }
    return {"one author": np.zeros(len(texts))} | {
        n: m.fit_predict(texts) for n, m in models.items()
    }


def _intrusive(problem: Problem, weights: pd.Series) -> dict[str, np.ndarray]:
    return {
        "no intruder": np.zeros(len(problem.paragraphs)),
        "ensemble": EnsembleClusterer(intruder=True).fit_predict(problem.paragraphs),
        "ours": Segmenter(intruder=True, weights=weights).fit_predict(problem.paragraphs),
    }
