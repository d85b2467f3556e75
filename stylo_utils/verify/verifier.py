"""`Verifier`: how much likelier is this message from the claimed author than from someone else?"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.verify.profile import FORGERY, Profile
from stylo_utils.verify.views import VIEWS


class Verifier(OutlierMixin, BaseEstimator):
    """Judges a message's body by its style, and lets its greeting and sign-off count against it.

    `forgery` is the chance that an impostor copies the greeting or the sign-off: at 0 a match is
    trusted, and at 1 both are ignored. `views` and `contrast` switch ingredients off.
    """

    def __init__(
        self, forgery: float = FORGERY, views: Sequence[str] = tuple(VIEWS), contrast: bool = True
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
        self.profile_ = Profile(known, reference, reference_authors, **self.get_params())
        self.held_out_ = self.profile_.held_out
        return self

    def judge(self, questioned: Iterable[str], together: bool = False) -> pd.DataFrame:
        """Each message's `log10_lr` and `verdict`, and the evidence of its three parts.

        With `together`, the messages are taken to have one writer, and there is one row.
        """
        check_is_fitted(self)
        return self.profile_.judge(questioned, together)

    def decision_function(self, questioned: Iterable[str]) -> np.ndarray:
        """The log10 likelihood ratio: 2 is 100 times likelier from the author than from others."""
        return self.judge(questioned).log10_lr.to_numpy()

    def predict(self, questioned: Iterable[str]) -> np.ndarray:
        """1 if the evidence leans towards the author, however slightly, and otherwise -1."""
        return np.where(self.decision_function(questioned) >= 0, 1, -1)

    def word_evidence(self, text: str) -> pd.DataFrame:
        """The body as it is judged, word by word, and how far `log10_lr` falls without each."""
        check_is_fitted(self)
        return self.profile_.word_evidence(text)
