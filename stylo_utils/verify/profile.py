"""What is learned about one author, and the verdicts that it gives. `Verifier` wraps it."""

import logging
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts, words
from stylo_utils.verify.evidence import Evidence, temper
from stylo_utils.verify.parts import Parts, plain_frames
from stylo_utils.verify.ridge import FOLDS
from stylo_utils.verify.views import VIEWS

log = logging.getLogger(__name__)

MIN_KNOWN = MIN_REFERENCE = 10
MAX_KNOWN = MAX_REFERENCE = 5000
MIN_WORDS = 4  # in the body, for any verdict but "undecided"
DECISIVE = 1.0  # log10: ten times likelier, either way
POOLING = 0.7  # k messages by one sender are worth k ** POOLING independent ones
FORGERY = 0.5  # the chance that an impostor copies the greeting or the sign-off


class Profile:
    """The `Evidence` of an author's greetings, bodies and sign-offs. See `Verifier`."""

    def __init__(
        self,
        known: Iterable[str],
        reference: Iterable[str] | None,
        reference_authors: Iterable[str] | None,
        forgery: float = FORGERY,
        views: Sequence[str] = tuple(VIEWS),
        contrast: bool = True,
    ):
        if not 0 <= forgery <= 1:
            raise StyloError(f"forgery is a chance from 0 to 1, not {forgery}")
        worded = [text for text in dict.fromkeys(as_texts(known)) if words(text[:200])]
        if len(worded) < MIN_KNOWN:
            raise StyloError(
                f"too few known messages: {len(worded)} distinct ones with words, "
                f"and {MIN_KNOWN} are needed"
            )
        latest = worded[-MAX_KNOWN:]
        others, other_folds = _reference(reference, reference_authors, set(latest))
        self.forgery, self.n_known, self.n_reference = forgery, len(latest), len(others)
        own = np.repeat([True, False], [len(latest), len(others)])
        folds = np.r_[_runs(len(latest)), other_folds]

        frames = plain_frames(latest + others)
        self.parts = Parts(frames[: len(latest)])
        parts = self.parts.clean(frames)
        self.evidence = {
            name: Evidence(texts, own, folds, views if name == "body" else ["characters"], contrast)
            for name, texts in parts.items()
        }
        held_out = {name: evidence.held_out for name, evidence in self.evidence.items()}
        self.held_out = _conclude(self._temper(parts, held_out)).assign(genuine=own)

    def judge(self, questioned: Iterable[str], together: bool = False) -> pd.DataFrame:
        """One row a message or, with `together`, one for all."""
        parts = self.parts.clean(plain_frames(as_texts(questioned)))
        if together:  # a body that is sent again is no new evidence
            parts = pd.DataFrame(parts, dtype=object).drop_duplicates("body").to_dict("list")
        raw = {name: self.evidence[name].log10_lr(texts) for name, texts in parts.items()}
        table = self._temper(parts, raw)
        if together:
            return pool(table, np.zeros(len(table))).reset_index(drop=True)
        return _conclude(table)

    def word_evidence(self, text: str) -> pd.DataFrame:
        """The body word by word, and how far `log10_lr` falls without each."""
        (body,) = self.parts.clean(plain_frames([text]))["body"]
        spans = [match.span() for match in re.finditer(r"\S+\s*", body)]
        shortened = [(body[:start] + body[end:]).strip() for start, end in spans]
        whole, *without = self.evidence["body"].log10_lr([body, *shortened])
        pieces = [body[start:end] for start, end in spans]
        return pd.DataFrame({"word": pieces, "log10_lr": whole - np.array(without)})

    def _temper(self, parts: dict[str, list[str]], raw: dict[str, np.ndarray]) -> pd.DataFrame:
        # n examples cannot show that something is rarer than about one in n.
        atypical, imitated = 1 / self.n_known, 1 / (self.n_reference or 5)
        table = {
            name: temper(values, imitated if name == "body" else self.forgery, atypical)
            for name, values in raw.items()
        }
        return pd.DataFrame(table | {"words": [len(words(body)) for body in parts["body"]]})


def pool(judged: pd.DataFrame, senders: Any) -> pd.DataFrame:
    """One row of `Verifier.judge` for each group of rows that have one writer."""
    groups = judged.groupby(senders, sort=False)
    table = groups[["greeting", "body", "sign_off"]].mean()  # a frame is one habit, seen again
    table["body"] *= groups.size() ** POOLING
    return _conclude(table.assign(words=groups.words.sum()))


def _conclude(table: pd.DataFrame) -> pd.DataFrame:
    total = table.greeting + table.body + table.sign_off
    outcomes = {
        "undecided": table.words < MIN_WORDS,
        "consistent": np.minimum(total, table.body) >= DECISIVE,  # never on the frame's strength
        "inconsistent": total <= -DECISIVE,
    }
    verdict = np.select(list(outcomes.values()), list(outcomes), "undecided")
    return pd.DataFrame({"log10_lr": total, "verdict": verdict, **table})


def _reference(
    texts: Iterable[str] | None, authors: Iterable[str] | None, known: set[str]
) -> tuple[list[str], np.ndarray]:
    """The usable reference messages, and the fold of each."""
    sized = texts if isinstance(texts, Collection) else list(texts or ())
    texts = as_texts(sized) if len(sized) else []
    people = [""] * len(texts) if authors is None else list(authors)
    if len(people) != len(texts):
        raise StyloError(f"{len(people)} reference authors for {len(texts)} reference messages")
    table = pd.DataFrame({"text": texts, "person": people}, dtype=object).drop_duplicates("text")
    table = table[[text not in known and bool(text.strip()) for text in table.text]]
    # Against one other person, every stranger who is unlike that person would pass as the author.
    if len(table) < MIN_REFERENCE or (authors is not None and table.person.nunique() < 2):
        log.warning(
            "with no reference mail (%d messages by at least two other people) the verifier is "
            "one-class: it is much weaker, and never says 'consistent'", MIN_REFERENCE,
        )  # fmt: skip
        return [], np.zeros(0, int)
    table = table.iloc[np.linspace(0, len(table) - 1, min(len(table), MAX_REFERENCE)).astype(int)]
    person, distinct = pd.factorize(table.person, use_na_sentinel=False)
    return list(table.text), person % FOLDS if len(distinct) > 1 else _runs(len(table))


def _runs(size: int) -> np.ndarray:
    """Folds of neighbouring messages: a random fold would share its threads with the others."""
    return np.arange(size) * FOLDS // size
