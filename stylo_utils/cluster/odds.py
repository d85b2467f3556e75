"""From cues to odds: that two paragraphs share an author, and that a run is an intruder's.

Three log-linear stages. "pair" weighs the cues of a pair. "context" adds what the first stage
says about the other paragraphs. "run" weighs every consecutive run against "no intruder".
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit

from stylo_utils.cluster.cues import correlations
from stylo_utils.paths import DATA

Cues = dict[str, np.ndarray]


def learned_weights() -> pd.Series:
    """The weights that `stylo replicate clustering` learned, by stage and cue."""
    return pd.read_csv(DATA / "results/clustering/weights.csv", index_col=["stage", "cue"]).weight


def weigh(cues: Cues, weights: Mapping[str, float]) -> np.ndarray:
    """The weighted sum of the cues: log odds."""
    weights = dict(weights.items())
    return np.sum([weights[name] * cue for name, cue in cues.items()], 0) + weights.get("bias", 0)


def context_cues(cues: Cues, odds: np.ndarray) -> Cues:
    """The cues again, with others that say whether two paragraphs have the same friends."""
    n = len(odds)
    chance = expit(odds) * (1 - np.eye(n))
    usual = chance.sum(axis=1) / (n - 1)
    excess = (chance - usual - usual[:, None] + usual.mean()) * (1 - np.eye(n))
    values, vectors = np.linalg.eigh(excess)
    context = {"context: excess": excess, "context: popularity": np.add.outer(usual, usual)}
    for steps in (2, 4):  # a power of the matrix keeps its groups and damps its noise
        paths = vectors * (values.clip(0) / (values.max() + 1e-9)) ** steps @ vectors.T
        context[f"context: {steps} steps"] = paths * n / 30
        context[f"context: {steps} steps, cosine"] = correlations(paths)
    # Being near counts only in a document whose neighbours are alike: not in a shuffled one.
    context["context: nearness"] = np.diag(excess, 1).mean().clip(0) * np.exp(-_gaps(n) / 3)
    return cues | context


def candidate_runs(n: int) -> np.ndarray:
    """A row for each run of under half the paragraphs, with 1 for those in it. Row 0 is empty."""
    spans = [(start, start + size) for size in range(1, (n + 1) // 2) for start in range(n)]
    starts, stops = np.array([(0, 0), *(span for span in spans if span[1] <= n)]).T[:, :, None]
    return ((starts <= np.arange(n)) & (np.arange(n) < stops)).astype(float)


def run_cues(cues: Cues, odds: np.ndarray) -> Cues:
    """For each candidate run: how alike it is within, and how unlike the rest. Zeros for none."""
    n = len(odds)
    inside = candidate_runs(n)[1:]
    outside, size, others = 1 - inside, inside.sum(axis=1), 1 - np.eye(n)

    def centred(matrix: np.ndarray) -> np.ndarray:
        return (matrix - np.average(matrix, weights=others)) * others

    def total(matrix: np.ndarray, partners: np.ndarray) -> np.ndarray:
        return np.einsum("rp,rp->r", inside @ matrix, partners)

    odds = centred(odds)
    # A paragraph belongs to the host if it is close to any of the host's: a soft maximum.
    ties = (np.log(outside @ np.exp(odds) / (n - size)[:, None]) * inside).sum(axis=1)
    found = {k: total(centred(cue), outside) / (n - size) / size**0.5 for k, cue in cues.items()}
    found |= {
        "run: across": total(odds, outside) / (n - size) / size,
        "run: within": total(odds, inside) / size / np.maximum(size - 1, 1) ** 0.5,
        "run: edges": total(odds * (_gaps(n) <= 2), outside) / 4,
        "run: ties": ties / 3,
        "run: mean tie": ties / size,
        "run: size": np.log(size),
        "run: places": np.full(len(size), np.log(n / 20)),
        "run: any": np.ones(len(size)),
    }
    return {name: np.r_[0, cue] for name, cue in found.items()}


def _gaps(n: int) -> np.ndarray:
    return abs(np.subtract.outer(range(n), range(n)))
