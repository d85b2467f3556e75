"""Views of a message, from its letters to its bare shape, as one sparse matrix of n-grams."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from stylo_utils.text.matrices import recurring, take_columns, with_values
from stylo_utils.text.ngrams import characters, count_ngrams, hashes, numbered, spelt
from stylo_utils.text.tokens import shape, style_tokens

VIEWS = {"characters": 4, "words": 2, "shapes": 4}  # and the longest n-gram of each
BITS = 19  # of a hashed n-gram


class StyleViews:
    """Texts to the idf of each n-gram that they hold, with each view scaled to its weight.

    `spelling` is applied to each token in the view of words.
    """

    def __init__(self, weights: Mapping[str, float], spelling: Callable[[str], str] = str):
        self.weights, self.spelling = weights, spelling

    def fit_transform(self, texts: Sequence[str]) -> sparse.csr_array:
        self.grams_, self.idf_, blocks = {}, {}, []
        for view, counts in self._count(texts):
            self.grams_[view], presence = recurring(counts)
            self.idf_[view] = (1 + np.log((1 + len(texts)) / (1 + np.r_[presence, 1]))).astype("f4")
            blocks.append(self._weigh(view, counts))
        return sparse.hstack(blocks, "csr")

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        return sparse.hstack([self._weigh(*counted) for counted in self._count(texts)], "csr")

    def word_grams(self, text: str) -> tuple[list[str], np.ndarray]:
        """The text's known words and word pairs, and their columns within the view of words."""
        tokens, known = list(map(self.spelling, style_tokens(marked(text)))), self.grams_["words"]
        names = [*tokens, *map(" ".join, pairwise(tokens))]
        grams = np.concatenate(list(hashes(spelt(*numbered([tokens])).codes, 2, BITS)))
        grams, places = np.unique(grams.astype(np.int32), return_index=True)
        columns = known.searchsorted(grams).clip(max=len(known) - 1)
        found = known[columns] == grams
        return [names[place] for place in places[found]], columns[found]

    def _count(self, texts: Sequence[str]) -> Iterator[tuple[str, sparse.csr_array]]:
        texts = list(map(marked, texts))
        units = {"characters": characters(texts)}
        if set(self.weights) != {"characters"}:
            tokens, types = numbered(list(map(style_tokens, texts)))
            units["words"] = spelt(tokens, map(self.spelling, types))
            units["shapes"] = spelt(tokens, map(shape, types))
        return ((view, count_ngrams(units[view], VIEWS[view], BITS)) for view in self.weights)

    def _weigh(self, view: str, counts: sparse.csr_array) -> sparse.csr_array:
        known, idf = take_columns(counts, self.grams_[view]), self.idf_[view]
        values, sizes = idf.take(known.indices), np.diff(known.indptr)
        # Unknown n-grams have the last idf. They get no column, but they dilute the rest.
        unknown = (np.diff(counts.indptr) - sizes).astype("f4") * idf[-1] ** 2
        lengths = np.sqrt(with_values(known, values**2).sum(axis=1) + unknown)
        return with_values(known, values * np.repeat(self.weights[view] / lengths, sizes))


def marked(text: str) -> str:
    """The text between ASCII's marks for a start and an end, so that n-grams see its edges."""
    return f"\x02{text}\x03"
