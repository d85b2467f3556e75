"""From a user's files to verdicts: what `stylo spam` reads, and which examples it keeps."""

import heapq
import logging
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from stylo_utils.read import Message, Paths, read_messages
from stylo_utils.spam.calibrated import FEWEST, SpamFilter, check_cost
from stylo_utils.spam.inputs import check_labels

log = logging.getLogger(__name__)

MOST = 20_000  # examples of each kind
LONGEST = 100_000  # characters read of a message
# Who sent it, and with what. Dates, routes, folder labels and another filter's marks would give
# the examples' labels away, and then be of no use on new mail.
HEADERS = ("from", "reply-to", "content-type", "x-mailer", "user-agent")
_LETTERS = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile(r"[\u3040-\u9fff]")  # Chinese and Japanese put no spaces between words


def filter_mail(
    messages: Paths, ham: Paths, spam: Paths, cost: float = 20, **columns: str | None
) -> Iterator[dict[str, Any]]:
    """The rows of `stylo spam`: `source`, `spam` and `score` for each message, from `SpamFilter`.

    Parameters
    ----------
    messages : path or list of paths
        The mail to judge, in any form that `read_messages` reads.
    ham, spam : path or list of paths
        The examples of real mail and of spam.
    cost : float, default 20
        As in `SpamFilter`.
    **columns
        `author_column` and `text_column`, for tables.

    Examples
    --------
    >>> rows = filter_mail("new.eml", ham="Inbox.mbox", spam="Junk.mbox")
    >>> [row["source"] for row in rows if row["spam"]]  # doctest: +SKIP
    ['new.eml']
    """
    check_cost(cost)
    batches = _batches(read_messages(messages, **columns))
    first = next(batches, [])  # a wrong path is reported before the training, not after it
    model = SpamFilter(cost).fit(*_examples(ham, spam, columns))
    for batch in chain([first], batches):
        scores = model.decision_function(map(message_text, batch))
        for message, score in zip(batch, scores.tolist(), strict=True):
            yield {"source": message.source, "spam": bool(score > np.log10(cost)), "score": score}


def message_text(message: Message) -> str:
    """What `stylo spam` reads of a message: its subject, its body and the words of five headers.

    A header's word is joined to the header's name, so that it is not mistaken for one of the body:

    >>> headers = {"subject": "Hi", "from": "bo@example.org"}
    >>> message_text(Message("a.eml", "", None, headers, "Lunch?")).split()
    ['Hi', 'Lunch?', 'from0bo', 'from0example', 'from0org']
    """
    text = f"{message.subject}\n{message.body}"[:LONGEST]
    if not text.isascii():
        text = _UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    header_words = [
        f"{name.replace('-', '')}0{word}"  # the tokeniser would cut at any mark, but not at a digit
        for name in HEADERS
        if name in message.headers
        for word in _LETTERS.findall(message.headers[name])[:20]
    ]
    return " ".join([text, *header_words])


def _examples(ham: Paths, spam: Paths, columns: dict) -> tuple[list[str], np.ndarray]:
    """The different examples and their labels."""
    good = _sample(map(message_text, read_messages(ham, **columns)))
    bad = _sample(map(message_text, read_messages(spam, **columns)))
    if both := good & bad:
        log.warning("left out %d message(s) given as both ham and spam", len(both))
    # Sorted, the order of the files does not matter, and near copies share a calibration fold.
    texts = sorted(good ^ bad)
    return texts, check_labels([text in bad for text in texts], len(texts), FEWEST)


def _sample(texts: Iterable[str]) -> set[str]:
    """The different texts or, of too many, those with the lowest checksums: a fair sample."""
    kept: set[tuple[int, str]] = set()
    for batch in _batches(texts):
        kept.update((zlib.crc32(text.encode(errors="replace")), text) for text in batch)
        if len(kept) > MOST:
            kept = set(heapq.nsmallest(MOST, kept))
    return {text for _, text in kept}


def _batches(items: Iterable) -> Iterator[list]:
    """A thousand at a time, so that a mailbox need not fit in memory."""
    remaining = iter(items)
    while batch := list(islice(remaining, 1000)):
        yield batch
