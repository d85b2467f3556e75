"""What every attribution method shares: a score for each candidate, and the highest wins."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts


class Method:
    """`decision_function` has one column an author, in the order of `classes_`, even for two."""

    def decision_function(self, texts: Iterable[str]) -> np.ndarray:
        raise NotImplementedError

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        return self.classes_[self.decision_function(texts).argmax(axis=1)]

    def _known(self, texts: Iterable[str], authors: Iterable) -> tuple[list[str], np.ndarray]:
        """The known texts, and their authors as numbers."""
        texts, numbers, self.classes_ = labelled(texts, authors)
        return texts, numbers


def labelled(texts: Iterable[str], authors: Iterable) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The known texts, the number of each one's author, and the authors in that order."""
    texts, labels = worded(texts), np.asarray(list(authors))
    if len(texts) != len(labels) or pd.isna(labels).any():
        raise StyloError(f"each of the {len(texts)} known texts needs one author")
    names, numbers = np.unique(labels, return_inverse=True)
    if len(names) < 2:
        raise StyloError(
            f"there is only one known author ({labels[0]}), and attribution needs two or "
            "more; to ask whether one person wrote a text, use `stylo verify`"
        )
    return texts, numbers, names


def worded(texts: Iterable[str]) -> list[str]:
    """The texts as a list, or an error if one is empty."""
    texts = as_texts(texts)
    for number, text in enumerate(texts):
        if not text.strip():
            raise StyloError(f"text {number} is empty")
    return texts


def length(text: str, most: int) -> int:
    """The number of words, counted no further than it matters."""
    return len(text.split(maxsplit=most))


def means(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The mean row of each group, in the groups' sorted order."""
    return pd.DataFrame(rows, copy=False).groupby(groups).mean().to_numpy()


def strongest(names: Sequence[str], contributions: np.ndarray) -> list[str]:
    """Up to five names, those with the largest positive contributions."""
    return [names[i] for i in np.argsort(-contributions, kind="stable")[:5] if contributions[i] > 0]
