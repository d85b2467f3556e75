"""What every attribution method shares: a score for each candidate, and the highest wins."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts


class Method(ClassifierMixin, BaseEstimator):
    """`decision_function` has one column an author, in the order of `classes_`, even for two."""

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        return self.classes_[self.decision_function(texts).argmax(axis=1)]

    def _known(self, texts: Iterable[str], authors: Iterable) -> tuple[list[str], np.ndarray]:
        """The known texts, and their authors as numbers."""
        texts, labels = worded(texts), np.asarray(list(authors))
        if len(texts) != len(labels) or pd.isna(labels).any():
            raise StyloError(f"each of the {len(texts)} known texts needs one author")
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise StyloError(
                f"there is only one known author ({labels[0]}), and attribution needs two or "
                "more; to ask whether one person wrote a text, use `stylo verify`"
            )
        return texts, numbers


def worded(texts: Iterable[str]) -> list[str]:
    """The texts as a list, or an error if one is empty."""
    texts = as_texts(texts)
    for number, text in enumerate(texts):
        if not text.strip():
            raise StyloError(f"text {number} is empty")
    return texts


def means(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The mean row of each group, in the groups' sorted order."""
    return pd.DataFrame(rows, copy=False).groupby(groups).mean().to_numpy()


def strongest(names: Iterable[str], contributions: np.ndarray, most: int = 5) -> list[str]:
    """The names with the largest positive contributions."""
    ranked = pd.Series(contributions, list(names)).nlargest(most)
    return ranked.index[ranked > 0].tolist()
