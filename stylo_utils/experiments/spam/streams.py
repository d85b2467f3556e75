"""The uninterrupted filter and its rivals on a stream: each message is scored, then learnt."""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils import gen_batches

from stylo_utils.spam import StreamFilter, binary_vectors

BATCH = 60  # messages between a rival's updates
WARM_UP = 600  # messages before errors are counted
BLOCK = 300  # messages in a row of the results
Verdicts = Iterator[np.ndarray | None]  # for each batch; a rival gives none during the warm-up


def follow(mail: pd.DataFrame) -> list[dict]:
    """Errors and CPU time of every learner, in blocks of the stream after the warm-up."""
    X, spam, rows = binary_vectors(mail.text), mail.spam.to_numpy(), []
    for name, learner in LEARNERS.items():
        clock = time.process_time()
        for batch, verdicts in zip(gen_batches(len(spam), BATCH), learner(X, spam), strict=True):
            before, clock = clock, time.process_time()
            if batch.start >= WARM_UP:
                block, wrong = batch.start // BLOCK * BLOCK, verdicts != spam[batch]
                rows.append((name, block, len(wrong), wrong.sum(), clock - before))
    table = pd.DataFrame(rows, columns=["filter", "start", "messages", "errors", "seconds"])
    return table.groupby(["filter", "start"], sort=False, as_index=False).sum().to_dict("records")


def _window(X: sparse.csr_array, spam: np.ndarray, **settings: str | float) -> Verdicts:
    model = StreamFilter().set_params(**settings)
    for batch in gen_batches(len(spam), BATCH):
        yield model.process(X[batch], spam[batch]) > 0


def _svm(X: sparse.csr_array, spam: np.ndarray, retrain: bool) -> Verdicts:
    X, svm = normalize(X), LinearSVC(fit_intercept=False, dual=True, tol=0.05, random_state=0)
    for batch in gen_batches(len(spam), BATCH):
        if batch.start == WARM_UP or (retrain and batch.start > WARM_UP):
            svm.fit(X[: batch.start], spam[: batch.start])
        yield svm.predict(X[batch]) if batch.start >= WARM_UP else None


def _online(X: sparse.csr_array, spam: np.ndarray, model: BaseEstimator, scale: bool) -> Verdicts:
    X, model = normalize(X) if scale else X, clone(model)
    for batch in gen_batches(len(spam), BATCH):
        verdicts = model.predict(X[batch]) if batch.start >= WARM_UP else None
        model.partial_fit(X[batch], spam[batch], classes=[False, True])
        yield verdicts


SGD = SGDClassifier(
    learning_rate="constant", eta0=0.5, alpha=1e-6, fit_intercept=False, shuffle=False
)
LEARNERS: dict[str, partial] = {
    "SVM criterion": partial(_window),
    "included angle": partial(_window, criterion="angle"),
    "Hamming distance": partial(_window, criterion="hamming"),
    "one classifier": partial(_window, window=1),
    "angle, no memory": partial(_window, criterion="angle", promote_after=np.inf),
    "trained once": partial(_svm, retrain=False),
    "retrained on all": partial(_svm, retrain=True),
    "online naive Bayes": partial(_online, model=MultinomialNB(alpha=0.01), scale=False),
    "online SGD": partial(_online, model=SGD, scale=True),
}
