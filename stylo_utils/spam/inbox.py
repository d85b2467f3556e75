"""Our filter on a user's own mail, with a score that says how strong the evidence is."""

import heapq
import logging
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from stylo_utils.errors import StyloError
from stylo_utils.read import Message, Paths, read_messages
from stylo_utils.spam.guarded import GuardedFilter, words_and_pairs
from stylo_utils.spam.terms import labels

log = logging.getLogger(__name__)

FEWEST, MOST = 10, 20_000  # examples of each kind
LONGEST = 100_000  # characters read of a message
# Who sent it, and with what. Dates, routes, folder labels and another filter's marks would give
# the examples' labels away, and then be of no use on new mail.
HEADERS = ("from", "reply-to", "content-type", "x-mailer", "user-agent")
_STANDS_ALONE = re.compile(r"[^\w\x00-\x7f]|[\u3040-\u9fff]")  # marks; scripts without spaces


def filter_mail(
    messages: Paths, ham: Paths, spam: Paths, cost: float, **columns: str | None
) -> Iterator[dict[str, Any]]:
    """`source`, `spam` and `score` for each message, learnt from the two sets of examples.

    The score is the log10 likelihood ratio of spam to ham. Losing a real message is `cost` times
    as bad as passing a spam, so a message is spam when that ratio is above `cost`.
    """
    if not 1 <= cost < np.inf:
        raise StyloError(f"the cost must be a number, 1 or more, and it is {cost}")
    chunks = _chunks(read_messages(messages, **columns))
    chunk = next(chunks, None)  # a wrong path is reported before the training, not after it
    X, y = _examples(ham, spam, columns)
    model, line = GuardedFilter().fit(X, y), _calibration(X, y)
    while chunk:
        scores = model.decision_function(map(evidence, chunk))
        scores = np.where(scores == 0, 0, np.polyval(line, scores))  # nothing known: no evidence
        for message, score in zip(chunk, scores.tolist(), strict=True):
            yield {"source": message.source, "spam": bool(score > np.log10(cost)), "score": score}
        chunk = next(chunks, None)


def evidence(message: Message) -> str:
    """The text that the filter reads. A header's words are tagged with the header's name."""
    tagged = [
        f"{name.replace('-', '')}·{word}"
        for name in HEADERS
        for word in re.findall(r"[^\W\d_]+", message.headers.get(name, ""))[:20]
    ]
    text = f"{message.subject}\n{message.body}"[:LONGEST]
    if not text.isascii():
        text = _STANDS_ALONE.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    return " ".join([*text.split(), *tagged])


def _examples(ham: Paths, spam: Paths, columns: dict) -> tuple[csr_array, np.ndarray]:
    """The different examples, sorted so that the order of the files does not matter."""
    good, bad = (_sample(map(evidence, read_messages(paths, **columns))) for paths in (ham, spam))
    if both := good & bad:
        log.warning("left out %d message(s) given as both ham and spam", len(both))
    texts = sorted(good ^ bad)
    y = labels([text in bad for text in texts], len(texts), FEWEST)
    return vstack([words_and_pairs(chunk) for chunk in _chunks(texts)]), y


def _sample(texts: Iterable[str]) -> set[str]:
    """The different texts or, of too many, those with the lowest checksums: a fair sample."""
    kept: dict[str, int] = {}
    for chunk in _chunks(texts):
        kept |= {text: zlib.crc32(text.encode(errors="replace")) for text in chunk}
        if len(kept) > MOST:
            kept = dict(heapq.nsmallest(MOST, kept.items(), key=lambda item: item[::-1]))
    return set(kept)


def _calibration(X: csr_array, spam: np.ndarray) -> np.ndarray:
    """The line from scores to log10 likelihood ratios, fitted on examples scored out of fold."""
    folds = 5 if len(spam) < 2000 else 3  # with plenty of examples, more folds only add time
    scores = cross_val_predict(GuardedFilter(), X, spam, cv=folds, method="decision_function")
    # Balanced, because the sizes of two folders of examples say nothing about the next message.
    line = LogisticRegression(C=10, class_weight="balanced").fit(scores[:, None], spam)
    if line.coef_.item() <= 0:
        log.warning("the examples of ham and spam cannot be told apart, so nothing is called spam")
        return np.zeros(2)
    return np.r_[line.coef_[0], line.intercept_] / np.log(10)


def _chunks(items: Iterable) -> Iterator[list]:
    remaining = iter(items)
    while chunk := list(islice(remaining, 1000)):
        yield chunk
