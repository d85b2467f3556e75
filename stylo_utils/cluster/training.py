"""Learning the weights of `odds` from documents whose authors are known."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax
from sklearn.linear_model import LogisticRegression

from stylo_utils.cluster.cues import pair_cues
from stylo_utils.cluster.odds import Cues, candidate_runs, context_cues, run_cues, weigh

Labelled = Iterable[tuple[list[str], np.ndarray]]


def learn_weights(mixed: Labelled, intrusive: Labelled) -> pd.Series:
    """Fit the three stages, by maximum likelihood, to documents whose authors are known."""
    cues, authors = zip(*((pair_cues(texts), labels) for texts, labels in mixed), strict=True)
    pair = _fit_pairs(cues, authors)
    context = _fit_pairs([context_cues(c, weigh(c, pair)) for c in cues], authors)
    runs, truths = [], []
    for texts, labels in intrusive:
        found = pair_cues(texts)
        runs.append(pd.DataFrame(run_cues(found, weigh(found, pair))))
        truths.append((candidate_runs(len(texts)) == labels).all(axis=1).argmax())
    stages = {"pair": pair, "context": context, "run": _fit_runs(runs, truths)}
    return pd.concat(stages, names=["stage", "cue"]).rename("weight")


def _fit_pairs(documents: Sequence[Cues], authors: Sequence[np.ndarray]) -> pd.Series:
    rows, same, shares = [], [], []
    for cues, labels in zip(documents, authors, strict=True):
        first, second = np.triu_indices(len(labels), 1)
        rows.append(np.column_stack([cue[first, second] for cue in cues.values()]))
        same.append(labels[first] == labels[second])
        shares.append(np.full(len(first), 10 / len(first)))  # every document counts the same
    table = np.vstack(rows)
    spread = table.std(axis=0) + 1e-3
    model = LogisticRegression(solver="newton-cholesky", tol=1e-9)
    model.fit(table / spread, np.concatenate(same), np.concatenate(shares))
    return pd.Series([*model.coef_[0] / spread, *model.intercept_], [*documents[0], "bias"])


def _fit_runs(documents: list[pd.DataFrame], truths: list[int]) -> pd.Series:
    """Conditional logit: a softmax over each document's candidates, with an L2 penalty."""
    spread = pd.concat(documents).std() + 1e-3
    tables = [(document / spread).to_numpy() for document in documents]
    wanted = np.sum([table[truth] for table, truth in zip(tables, truths, strict=True)], axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value = sum(logsumexp(table @ weights) for table in tables)
        slope = sum(softmax(table @ weights) @ table for table in tables)
        return value + (weights - wanted) @ weights, slope - wanted + 2 * weights

    return minimize(loss, np.zeros(len(spread)), jac=True, tol=1e-7).x / spread
