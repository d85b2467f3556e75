"""`Verifier`: how much likelier is this message from the claimed author than from someone else?"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_is_fitted

from stylo_utils.calibration import mixture_lr
from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts, words
from stylo_utils.verify.part_model import VIEWS, OneClassModel, TwoClassModel
from stylo_utils.verify.splitting import MessageSplitter
from stylo_utils.verify.training import known_messages, reference_messages
from stylo_utils.verify.verdicts import conclude, pool

ONE_CLASS_CEILING = 5  # the highest likelihood ratio of a body without reference mail


class Verifier(OutlierMixin, BaseEstimator):
    """Judges a message's body by its style, and lets its greeting and sign-off count against it.

    Each of the three parts is scored by ridge regression on its n-grams, with NBSVM's weighting.
    Each score is calibrated to a likelihood ratio on held-out messages, and the ratios are
    multiplied.

    Parameters
    ----------
    forgery : float, default 0.5
        The chance that an impostor copies the greeting or the sign-off. At 0 a match is trusted,
        and at 1 both are ignored.
    views : sequence of str, default ("characters", "words", "shapes")
        The n-grams of the body.
    contrast : bool, default True
        Whether to weight the n-grams by `LogCountRatio`.
    alpha : float, default 0.6
        The strength of the ridge's regularisation.

    Attributes
    ----------
    held_out_ : DataFrame
        `judge` for each training message, by a model that had not seen it, and whether it is
        `genuine`.

    Examples
    --------
    >>> from stylo_utils import load_corpus
    >>> mail = load_corpus("practice-mail").groupby("author").head(40)
    >>> ada, others = mail[mail.author == "ada"], mail[mail.author != "ada"]
    >>> verifier = Verifier().fit(ada.text, reference=others.text, reference_authors=others.author)
    >>> verifier.judge(["Kindly send me the plan today.\\n\\nChen", "OK"]).verdict.tolist()
    ['inconsistent', 'undecided']

    References
    ----------
    Wang and Manning (2012). Baselines and bigrams: simple, good sentiment and topic classification.

    Morrison (2013). Tutorial on logistic-regression calibration and fusion: converting a score to a
    likelihood ratio.
    """

    def __init__(
        self,
        forgery: float = 0.5,
        views: Sequence[str] = tuple(VIEWS),
        contrast: bool = True,
        alpha: float = 0.6,
    ):
        self.forgery = forgery
        self.views = views
        self.contrast = contrast
        self.alpha = alpha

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
        self._check(y)
        own = known_messages(known)
        others = reference_messages(reference, reference_authors, set(own.text))
        self.n_known_, self.n_reference_ = len(own), len(others)
        training = pd.concat([own.assign(genuine=True), others.assign(genuine=False)])
        genuine, folds = training.genuine.to_numpy(), training.fold.to_numpy()

        self.splitter_ = MessageSplitter().fit(own.text)
        parts = self.splitter_.transform(training.text)
        self.models_ = {name: self._model(name).fit(parts[name], genuine, folds) for name in parts}
        held_out = {name: model.held_out_ for name, model in self.models_.items()}
        self.held_out_ = self._conclude(held_out, parts.body).assign(genuine=genuine)
        return self

    def judge(self, questioned: Iterable[str], together: bool = False) -> pd.DataFrame:
        """Each message's `log10_lr` and `verdict`, and the log10 ratios of its three parts.

        With `together`, the messages are taken to have one writer, and there is one row.
        """
        check_is_fitted(self)
        parts = self.splitter_.transform(as_texts(questioned))
        if together:  # a body that is sent again is no new evidence
            parts = parts.drop_duplicates("body")
        ratios = {name: self.models_[name].decision_function(parts[name]) for name in parts}
        judged = self._conclude(ratios, parts.body)
        return pool(judged, np.zeros(len(judged))).reset_index(drop=True) if together else judged

    def decision_function(self, questioned: Iterable[str]) -> np.ndarray:
        """The log10 likelihood ratio: 2 is 100 times likelier from the author than from others."""
        return self.judge(questioned).log10_lr.to_numpy()

    def predict(self, questioned: Iterable[str]) -> np.ndarray:
        """1 if the evidence leans towards the author, however slightly, and otherwise -1."""
        return np.where(self.decision_function(questioned) >= 0, 1, -1)

    def word_evidence(self, text: str) -> pd.DataFrame:
        """The body as it is judged, word by word, and how far `log10_lr` falls without each."""
        check_is_fitted(self)
        body = self.splitter_.transform([text]).body.item()
        found = list(re.finditer(r"\S+\s*", body))
        shortened = [(body[: word.start()] + body[word.end() :]).strip() for word in found]
        texts = pd.Series([body, *shortened], dtype=object)
        whole, *without = self.models_["body"].decision_function(texts)
        pieces = [word.group() for word in found]
        return pd.DataFrame({"word": pieces, "log10_lr": whole - np.array(without)})

    def _check(self, y: Any) -> None:
        if y is not None and any(isinstance(label, str) for label in y):
            raise StyloError("pass other people's messages by name: fit(known, reference=others)")
        if not 0 <= self.forgery <= 1:
            raise StyloError(f"forgery is a chance from 0 to 1, not {self.forgery}")
        if not self.views or set(self.views) - set(VIEWS):
            raise StyloError(f"views are some of {', '.join(VIEWS)}, not {self.views!r}")

    def _model(self, part: str) -> OneClassModel | TwoClassModel:
        views = {name: VIEWS[name] for name in (self.views if part == "body" else ["characters"])}
        if self.n_reference_:
            return TwoClassModel(views, self.alpha, self.contrast)
        return OneClassModel(views, self.alpha)

    def _conclude(self, ratios: dict[str, np.ndarray], bodies: pd.Series) -> pd.DataFrame:
        # n examples cannot show that something is rarer than about one in n.
        atypical, imitated = 1 / self.n_known_, 1 / (self.n_reference_ or ONE_CLASS_CEILING)
        bounded = {
            name: mixture_lr(values, imitated if name == "body" else self.forgery, atypical)
            for name, values in ratios.items()
        }
        return conclude(pd.DataFrame(bounded).assign(words=[len(words(body)) for body in bodies]))
