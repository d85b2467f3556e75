"""What the two estimators that group paragraphs have in common."""

import unicodedata
from collections.abc import Iterable, Sized

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, clone

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts

MAX_AUTHORS = 20


class ParagraphClusterer(ClusterMixin, BaseEstimator):
    """A clusterer whose `X` is the paragraphs of one document, in order."""

    n_authors: int | None
    intruder: bool

    def predict(self, X: Iterable[str]) -> np.ndarray:
        """The labels of a document, clustered afresh: they do not refer to the fitted one.

        This is the method that scikit-learn's scorers, such as "adjusted_rand_score", call.
        """
        return clone(self).fit_predict(X)

    def _check_paragraphs(self, paragraphs: Iterable[str]) -> list[str]:
        """The paragraphs as a list, or an error that says why they cannot be clustered."""
        if isinstance(paragraphs, Sized) and not len(paragraphs):
            raise StyloError("it is empty: there are no paragraphs")
        texts = [unicodedata.normalize("NFC", text) for text in as_texts(paragraphs)]
        if (k := self.n_authors) is not None:
            if self.intruder:
                raise StyloError("ask for a number of authors or for an intruder, not both")
            if k not in range(2, MAX_AUTHORS + 1):
                raise StyloError(f"the number of authors must be from 2 to {MAX_AUTHORS}, not {k}")
            if len(texts) < k:
                raise StyloError(f"fewer paragraphs ({len(texts)}) than authors ({k})")
        if len(texts) < (least := 3 if self.intruder else 2):
            raise StyloError(f"too few paragraphs ({len(texts)}); at least {least} are needed")
        if not any(character.isalpha() for text in texts for character in text):
            raise StyloError("the paragraphs hold no words")
        return texts
