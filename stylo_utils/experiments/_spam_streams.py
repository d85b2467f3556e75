"""The uninterrupted filter and its rivals on a stream: each message is scored, then learnt."""

import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from stylo_utils.spam.stream import StreamFilter, binary_vectors

BATCH, WARM_UP, BLOCK = 60, 600, 300  # messages between updates, before scoring, and in a row
Learner = Callable[[csr_matrix, np.ndarray], Iterator[np.ndarray]]  # yields each batch's verdicts


def follow(mail: pd.DataFrame) -> list[dict]:
    """Errors and CPU time of every learner, in blocks of the stream after the warm-up."""
    X, spam, rows = binary_vectors(mail.text), mail.spam.to_numpy(), []
    for name, learner in LEARNERS.items():
        clock = time.process_time()
        for batch, verdicts in zip(_batches(spam), learner(X, spam), strict=True):
            before, clock = clock, time.process_time()
            if batch.start >= WARM_UP:
                rows.append((name, batch.start // BLOCK * BLOCK, len(verdicts),
                             (verdicts != spam[batch]).sum(), clock - before))  # fmt: skip
    table = pd.DataFrame(rows, columns=["filter", "start", "messages", "errors", "seconds"])
    return table.groupby(["filter", "start"], sort=False, as_index=False).sum().to_dict("records")


def _batches(spam: np.ndarray) -> list[slice]:
    return [slice(start, start + BATCH) for start in range(0, len(spam), BATCH)]


def _window(**settings: str | float) -> Learner:
    def run(X: csr_matrix, spam: np.ndarray) -> Iterator[np.ndarray]:
        model = StreamFilter().set_params(**settings)
        return (model.process(X[batch], spam[batch]) > 0 for batch in _batches(spam))

    return run


def _refitted(always: bool) -> Learner:
    def run(X: csr_matrix, spam: np.ndarray) -> Iterator[np.ndarray]:
        X, svm = normalize(X), LinearSVC(fit_intercept=False, dual=True, tol=0.05, random_state=0)
        for batch in _batches(spam):
            if batch.start == WARM_UP or (always and batch.start > WARM_UP):
                svm.fit(X[: batch.start], spam[: batch.start])
            yield svm.predict(X[batch]) if batch.start >= WARM_UP else np.array([])

    return run


def _online(bayes: bool) -> Learner:
    def run(X: csr_matrix, spam: np.ndarray) -> Iterator[np.ndarray]:
        sgd = SGDClassifier(
            learning_rate="constant", eta0=0.5, alpha=1e-6, fit_intercept=False, shuffle=False
        )
        X, model = (X, MultinomialNB(alpha=0.01)) if bayes else (normalize(X), sgd)
        for batch in _batches(spam):
            verdicts = model.predict(X[batch]) if batch.start >= WARM_UP else np.array([])
            model.partial_fit(X[batch], spam[batch], classes=[False, True])
            yield verdicts

    return run


LEARNERS = {
    "SVM criterion": _window(),
    "included angle": _window(criterion="angle"),
    "Hamming distance": _window(criterion="hamming"),
    "one classifier": _window(window=1),
    "angle, no memory": _window(criterion="angle", promote_after=np.inf),
    "trained once": _refitted(always=False),
    "retrained on all": _refitted(always=True),
    "online naive Bayes": _online(bayes=True),
    "online SGD": _online(bayes=False),
}
