from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stylo_utils.text.ngrams import characters, hashed_ngrams


@given(st.lists(st.text("ab é👍", max_size=9), min_size=1, max_size=12))
def test_counts_agree_with_a_counter_across_blocks(texts):
    _, sizes, counts = hashed_ngrams([(*characters(texts), 3)], 30)  # four texts a block
    for text, found in zip(texts, np.split(counts, sizes.cumsum()[:-1]), strict=True):
        grams = Counter(text[i : i + n] for n in (1, 2, 3) for i in range(len(text) - n + 1))
        assert sorted(found) == sorted(grams.values())
