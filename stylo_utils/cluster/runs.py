"""Intrinsic plagiarism detection: features of each run of paragraphs that may be an intruder's."""

import numpy as np

from stylo_utils.cluster.pairs import Features, minus_mean_pair, paragraphs_apart


def candidate_runs(n: int) -> np.ndarray:
    """Every answer to "which consecutive paragraphs are an intruder's?"

    Parameters
    ----------
    n : int
        The number of paragraphs. An intruder writes fewer than half of them.

    Returns
    -------
    ndarray
        A row for each run, with 1 for the paragraphs in it. Row 0 is empty: "no intruder".

    Examples
    --------
    >>> candidate_runs(3).astype(int).tolist()
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    """
    spans = [(start, size) for size in range(1, (n + 1) // 2) for start in range(n - size + 1)]
    runs = np.zeros((1 + len(spans), n))
    for row, (start, size) in enumerate(spans, 1):
        runs[row, start : start + size] = 1
    return runs


def run_features(pair_features: Features, log_odds: np.ndarray) -> Features:
    """For each candidate run: how alike it is within, and how unlike the host's paragraphs.

    `log_odds` says for each pair of paragraphs whether the two share an author. Every feature of
    "no intruder" is 0. Dividing a sum by the root of a run's size, and not by the size, lets a long
    run count for more. The constant divisors only keep the features to a like scale.
    """
    n = len(log_odds)
    run = candidate_runs(n)[1:]
    host = 1 - run
    size = run.sum(axis=1)

    def sum_to(others: np.ndarray, matrix: np.ndarray) -> np.ndarray:
        """For each run, the sum of `matrix` over the pairs of its own paragraphs with `others`."""
        return np.vecdot(run @ matrix, others)

    features = {
        name: sum_to(host, minus_mean_pair(matrix)) / (n - size) / np.sqrt(size)
        for name, matrix in pair_features.items()
    }
    log_odds = minus_mean_pair(log_odds)
    np.fill_diagonal(log_odds, 0)
    # A paragraph is the host's if it is close to any of the host's: log-mean-exp is a soft maximum.
    best_match = np.log(host @ np.exp(log_odds) / (n - size)[:, None])
    features |= {
        "run: to the host": sum_to(host, log_odds) / (n - size) / size,
        "run: within": sum_to(run, log_odds) / size / np.sqrt(np.maximum(size - 1, 1)),
        "run: across its edges": sum_to(host, log_odds * (paragraphs_apart(n) <= 2)) / 4,
        "run: best matches, sum": np.vecdot(best_match, run) / 3,
        "run: best matches, mean": np.vecdot(best_match, run) / size,
        "run: log size": np.log(size),
        "run: log size of the document": np.full(len(run), np.log(n / 20)),
        "run: bias": np.ones(len(run)),
    }
    return {name: np.insert(values, 0, 0) for name, values in features.items()}
