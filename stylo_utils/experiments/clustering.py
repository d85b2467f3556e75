"""Who wrote which paragraph: everything is chosen on seven novelists and scored on six others."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from tqdm import tqdm

from stylo_utils.cluster import (
    EnsembleClusterer,
    ProblemSampler,
    Segmenter,
    learn_weights,
    learned_weights,
    matched_accuracy,
)
from stylo_utils.cluster.ensemble import RULES
from stylo_utils.cluster.problems import SPREADS, Problem
from stylo_utils.corpora import load_corpus
from stylo_utils.evaluate import paired, recorded
from stylo_utils.evaluate.jobs import run_jobs
from stylo_utils.evaluate.verdicts import Claim, verdict
from stylo_utils.experiments._weight_search import PARAGRAPHS, TRIALS, search_tables

TRAINING, TESTS = 600, 60
SETTINGS = {
    "trials a pair": TRIALS,
    "paragraphs by each of a pair": PARAGRAPHS,
    "training documents a task": TRAINING,
    "test documents a task and spread": TESTS,
}


def run() -> Iterator[tuple[str, pd.DataFrame]]:
    """In alphabetical order, every other author is "seen", and the rest are kept for tests."""
    novels = load_corpus("novels")
    is_seen = novels.author.isin(sorted(set(novels.author))[::2])
    seen, unseen = novels[is_seen], novels[~is_seen]
    yield "training", _train_again(seen)
    yield from search_tables(seen, unseen)

    sampler, spreads = ProblemSampler(unseen, seed=2), list(SPREADS) * TESTS
    mixed = [sampler.mixed(k, s) for _ in range(TESTS // 3) for k in (2, 3, 4) for s in SPREADS]
    yield "mixed", _scores("mixed", _mixed_answers, mixed, spread=spreads)
    intrusive = [sampler.intrusive(spread) for spread in spreads]
    yield "intrusive", _scores("intrusive", _intruder_answers, intrusive, spread=spreads)
    yield "books", _books_control(unseen)


def _train_again(seen: pd.DataFrame) -> pd.DataFrame:
    """The weights that ship with the package, beside those that training gives now.

    Every other table scores the shipped weights, which are what a user gets.
    """
    mixed, intrusive = ProblemSampler(seen).training_set(TRAINING)
    weights = learn_weights(tqdm(mixed, "pairs"), tqdm(intrusive, "runs"))
    return pd.DataFrame({"shipped": learned_weights(), "trained again": weights}).reset_index()


def _books_control(novels: pd.DataFrame) -> pd.DataFrame:
    """Does our method tell authors apart, or only books?"""
    mixtures = {"one book": [[source] for source in novels.source]}
    mixtures |= {"two books, one author": [], "two authors": []}
    for first, second in combinations(novels.itertuples(), 2):
        kind = "two books, one author" if first.author == second.author else "two authors"
        mixtures[kind].append([first.source, second.source])

    sampler = ProblemSampler(novels.assign(author=novels.source), seed=3)
    problems, kinds = [], []
    for kind, choices in mixtures.items():
        for test in range(TESTS):
            books = choices[test * len(choices) // TESTS]  # evenly through the choices
            counts = [30 // len(books)] * len(books)
            problems.append(sampler.shuffled(books, counts, "short", "one passage"))
            kinds.append(kind)
    return _scores("books", _our_answer, problems, sources=kinds)


def _scores(title: str, answer: Callable, problems: list[Problem], **kinds: list) -> pd.DataFrame:
    """A row for each problem and method, with the true and the found number of authors."""
    rows = []
    for number, answers in enumerate(run_jobs(title, answer, problems)):
        authors = problems[number].authors
        about = {"problem": number} | {name: values[number] for name, values in kinds.items()}
        for method, labels in answers.items():
            row = {"k": len(set(authors)), "method": method, "found": len(set(labels))}
            rows.append(about | row | {"accuracy": matched_accuracy(authors, labels)})
    return pd.DataFrame(rows)


def _mixed_answers(texts: list[str], authors: np.ndarray) -> dict[str, np.ndarray]:
    k = len(set(authors))
    models = {
        "ensemble, k = 2": EnsembleClusterer(2),
        **{f"ensemble, k by {rule}": EnsembleClusterer(rule=rule) for rule in RULES},
        "ensemble, k given": EnsembleClusterer(k),
        "ours": Segmenter(),
        "ours, k given": Segmenter(k),
    }
    answers = {name: model.fit_predict(texts) for name, model in models.items()}
    return {"one author": np.zeros(len(texts))} | answers


def _intruder_answers(texts: list[str], authors: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "no intruder": np.zeros(len(texts)),
        "ensemble": EnsembleClusterer(intruder=True).fit_predict(texts),
        "ours": Segmenter(intruder=True).fit_predict(texts),
    }


def _our_answer(texts: list[str], authors: np.ndarray) -> dict[str, np.ndarray]:
    return {"ours": Segmenter().fit_predict(texts)}


def claims() -> list[Claim]:
    """A claim holds in part if the method's mean is above its rival's.

    It holds if the whole 95% interval of that lead is, and the mean reaches the report's figure.
    """
    pairs, mixed, runs = (recorded(f"clustering/{n}") for n in ("pairs", "mixed", "intrusive"))
    best_space = pairs.query("kind == 'space'").groupby("method").accuracy.mean().idxmax()
    return [
        _judge("A consensus of seven spaces beats each one alone", 0.6715,
               pairs, "report's weights", best_space),
        _judge("Searching the weights improves the consensus", None,
               pairs, "searched weights", "equal weights"),
        _judge("The ensemble sorts mixed paragraphs by author", 0.7,
               mixed, "ensemble, k = 2", "one author"),
        _judge("The ensemble finds an intruder's paragraphs", 0.7325,
               runs, "ensemble", "no intruder"),
    ]  # fmt: skip


def _judge(claim: str, paper: float | None, table: pd.DataFrame, method: str, rival: str) -> Claim:
    lead = paired(table, "method", "accuracy", rival, unit=table.columns[0]).loc[method]
    mean = table.groupby("method").accuracy.mean()
    found = verdict(fully=lead.low > 0 and mean[method] >= (paper or 0), partly=lead["mean"] > 0)
    ours = f"{mean[method]:.1%} right ({rival}: {mean[rival]:.1%})"
    return Claim(claim, f"{paper:.1%} right" if paper else "not measured", ours, found, 15)
