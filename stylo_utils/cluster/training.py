"""Learning the segmenter's weights from documents whose authors are known."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax
from sklearn.linear_model import LogisticRegression

from stylo_utils.cluster.linkage import best_cut
from stylo_utils.cluster.matching import matched_accuracy
from stylo_utils.cluster.pairs import Features, context_features, pair_features
from stylo_utils.cluster.problems import Problem
from stylo_utils.cluster.runs import candidate_runs, run_features
from stylo_utils.cluster.weights import log_odds
from stylo_utils.errors import StyloError

DOCUMENT_WEIGHT = 10  # against the L2 penalty, all of a document's pairs count as this many
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6)
LEAST_SCALE = 1e-3  # added to a standard deviation, in case a feature never varies


def learn_weights(mixed: Iterable[Problem], intrusive: Iterable[Problem]) -> pd.Series:
    """Fit all that `Segmenter` learns: three regressions, and the threshold that counts authors.

    Parameters
    ----------
    mixed : iterable of (paragraphs, authors)
        Documents with a label for each paragraph's author.
    intrusive : iterable of (paragraphs, authors)
        Documents in which the label 1 marks one run of under half the paragraphs, or none.

    Returns
    -------
    Series
        Laid out as `learned_weights()` is.

    Examples
    --------
    >>> story = ["We saw Quill go.", "So Quill went.", "I met Marsh; she sat."]
    >>> weights = learn_weights([(story, [0, 0, 1])], [(story, [0, 0, 1])])
    >>> bool(weights["pair"]["names: shared"] > 0)
    True

    References
    ----------
    McFadden (1974). Conditional logit analysis of qualitative choice behavior.
    """
    documents, authors = [], []
    for paragraphs, labels in mixed:
        documents.append(pair_features(paragraphs))
        authors.append(np.asarray(labels))
    pair = _fit_pairs(documents, authors)

    documents = [features | context_features(log_odds(features, pair)) for features in documents]
    context = _fit_pairs(documents, authors)
    cut = _fit_threshold([expit(log_odds(features, context)) for features in documents], authors)

    candidates, answers = [], []
    for paragraphs, labels in intrusive:
        features = pair_features(paragraphs)
        candidates.append(pd.DataFrame(run_features(features, log_odds(features, pair))))
        is_answer = (candidate_runs(len(paragraphs)) == labels).all(axis=1)
        if not is_answer.any():
            raise StyloError("an intruder must have one run of under half the paragraphs, or none")
        answers.append(is_answer.argmax())
    run = _fit_conditional_logit(candidates, answers)

    stages = {"pair": pair, "context": context, "cut": cut, "run": run}
    return pd.concat(stages, names=["stage", "feature"]).rename("weight")


def _fit_pairs(documents: Sequence[Features], authors: Sequence[np.ndarray]) -> pd.Series:
    """Logistic regression, with a row for each pair of paragraphs: do they share an author?"""
    rows, same_author, sample_weights = [], [], []
    for features, labels in zip(documents, authors, strict=True):
        first, second = np.triu_indices(len(labels), 1)
        rows.append(np.column_stack([matrix[first, second] for matrix in features.values()]))
        same_author.append(labels[first] == labels[second])
        sample_weights.append(np.full(len(first), DOCUMENT_WEIGHT / len(first)))
    X = np.vstack(rows)
    scale = X.std(axis=0) + LEAST_SCALE  # so that the penalty treats all features alike
    model = LogisticRegression(solver="newton-cholesky", tol=1e-9)
    model.fit(X / scale, np.concatenate(same_author), np.concatenate(sample_weights))
    return pd.Series([*model.coef_[0] / scale, *model.intercept_], [*documents[0], "bias"])


def _fit_threshold(probabilities: Sequence[np.ndarray], authors: Sequence[np.ndarray]) -> pd.Series:
    """The threshold of `best_cut` that gets the most paragraphs right."""

    def accuracy(threshold: float) -> float:
        found = [best_cut(same_author, threshold) for same_author in probabilities]
        return fmean(map(matched_accuracy, authors, found))

    return pd.Series({"threshold": max(THRESHOLDS, key=accuracy)})


def _fit_conditional_logit(candidates: list[pd.DataFrame], answers: list[int]) -> pd.Series:
    """A softmax over each document's own candidates, with an L2 penalty.

    scikit-learn has no model whose classes differ from row to row, so SciPy minimises the loss.
    """
    scale = pd.concat(candidates).std() + LEAST_SCALE
    tables = [(table / scale).to_numpy() for table in candidates]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = weights @ weights, 2 * weights
        for table, answer in zip(tables, answers, strict=True):
            scores = table @ weights
            loss += logsumexp(scores) - scores[answer]  # minus the log probability of the answer
            gradient += softmax(scores) @ table - table[answer]
        return loss, gradient

    return minimize(loss_and_gradient, np.zeros(len(scale)), jac=True, tol=1e-7).x / scale
