"""`Verifier`: how much likelier is this message from the claimed author than from someone else?"""

import logging
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts, words
from stylo_utils.verify.evidence import Evidence, temper
from stylo_utils.verify.parts import Parts
from stylo_utils.verify.ridge import FOLDS
from stylo_utils.verify.views import VIEWS

log = logging.getLogger(__name__)

MIN_KNOWN = MIN_REFERENCE = 10
MAX_KNOWN = MAX_REFERENCE = 5000
MIN_WORDS = 4  # in the body, for any verdict but "undecided"
DECISIVE = 1.0  # log10: ten times likelier, either way
POOLING = 0.7  # k messages by one sender are worth k ** POOLING independent ones


class Verifier(OutlierMixin, BaseEstimator):
    """Judges a message's body by its style, and lets its greeting and sign-off count against it.

    `forgery` is the chance that an impostor copies the greeting or the sign-off: at 0 a match is
    trusted, and at 1 both are ignored. `views` and `contrast` switch ingredients off.
    """

    def __init__(
        self, forgery: float = 0.5, views: Sequence[str] = tuple(VIEWS), contrast: bool = True
    ):
        self.forgery = forgery
        self.views = views
        self.contrast = contrast

    def fit(
        self,
        known: Iterable[str],
        y: Any = None,
        *,
        reference: Iterable[str] | None = None,
        reference_authors: Iterable[str] | None = None,
    ) -> Self:
        """Learn from the author's messages, oldest first, and from other people's.

        Calibration holds out whole people. Name them in `reference_authors`, or else keep each
        person's messages next to each other.
        """
        if y is not None and any(isinstance(label, str) for label in y):
            raise StyloError("pass other people's messages by name: fit(known, reference=others)")
        if not 0 <= self.forgery <= 1:
            raise StyloError(f"forgery is a chance from 0 to 1, not {self.forgery}")
        own_texts = [text for text in dict.fromkeys(as_texts(known)) if words(text[:200])][
            -MAX_KNOWN:
        ]
        if len(own_texts) < MIN_KNOWN:
            raise StyloError(
                f"too few known messages: {len(own_texts)} distinct ones with words, "
                f"and {MIN_KNOWN} are needed"
            )
        others, other_folds = _reference(reference, reference_authors, set(own_texts))
        self.n_known_, self.n_reference_ = len(own_texts), len(others)
        own = np.repeat([True, False], [len(own_texts), len(others)])
        folds = np.r_[_runs(len(own_texts)), other_folds]

        self.parts_ = Parts(own_texts)
        parts = self.parts_.split(own_texts + others)
        self.evidence_ = {
            name: Evidence(
                list(texts),
                own,
                folds,
                self.views if name == "body" else ["characters"],
                self.contrast,
            )
            for name, texts in parts.items()
        }
        held_out = {name: evidence.held_out for name, evidence in self.evidence_.items()}
        self.held_out_ = _conclude(self._temper(parts, held_out)).assign(genuine=own)
        return self

    def judge(self, questioned: Iterable[str], together: bool = False) -> pd.DataFrame:
        """Each message's `log10_lr` and `verdict`, and the evidence of its three parts.

        With `together`, the messages are taken to have one writer, and there is one row.
        """
        check_is_fitted(self)
        parts = self.parts_.split(as_texts(questioned))
        if together:
            parts = parts.drop_duplicates("body")
        raw = {name: self.evidence_[name].log10_lr(list(texts)) for name, texts in parts.items()}
        table = self._temper(parts, raw)
        return (
            pool(table, np.zeros(len(table))).reset_index(drop=True)
            if together
            else _conclude(table)
        )

    def decision_function(self, questioned: Iterable[str]) -> np.ndarray:
        """The log10 likelihood ratio: 2 is 100 times likelier from the author than from others."""
        return self.judge(questioned).log10_lr.to_numpy()

    def predict(self, questioned: Iterable[str]) -> np.ndarray:
        """1 if the evidence leans towards the author, however slightly, and otherwise -1."""
        return np.where(self.decision_function(questioned) >= 0, 1, -1)

    def word_evidence(self, text: str) -> pd.DataFrame:
        """The body as it is judged, word by word, and how far `log10_lr` falls without each."""
        check_is_fitted(self)
        body = self.parts_.split([text]).body[0]
        spans = [match.span() for match in re.finditer(r"\S+\s*", body)]
        shortened = [(body[:start] + body[end:]).strip() for start, end in spans]
        whole, *without = self.evidence_["body"].log10_lr([body, *shortened])
        pieces = [body[start:end] for start, end in spans]
        return pd.DataFrame({"word": pieces, "log10_lr": whole - np.array(without)})

    def _temper(self, parts: pd.DataFrame, raw: dict[str, np.ndarray]) -> pd.DataFrame:
        # n examples cannot show that something is rarer than about one in n.
        atypical, imitated = 1 / self.n_known_, 1 / (self.n_reference_ or 5)
        table = {
            name: temper(values, imitated if name == "body" else self.forgery, atypical)
            for name, values in raw.items()
        }
        return pd.DataFrame(table | {"words": [len(words(body)) for body in parts.body]})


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
