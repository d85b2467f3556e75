from collections import Counter
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.preprocessing import normalize

from stylo_utils.text import ngrams
from stylo_utils.text.matrices import recurring, take_columns, unit_rows
from stylo_utils.text.ngrams import characters, count_ngrams, numbered, spelt


@given(st.lists(st.text("ab é👍", max_size=9), min_size=1, max_size=12), st.sampled_from([5, 999]))
def test_counts_agree_with_a_counter_across_blocks(texts, block):
    with patch.object(ngrams, "BLOCK", block):
        found = count_ngrams(characters(texts), 3, 30, shortest=2)  # at most four texts a block
    rows = [dict(zip(row.indices, row.data, strict=True)) for row in map(sparse.csr_array, found)]
    counts = [Counter(t[i : i + n] for n in (2, 3) for i in range(len(t) - n + 1)) for t in texts]
    assert products(rows) == products(counts)


def products(rows):
    return [[sum(count * b.get(gram, 0) for gram, count in a.items()) for b in rows] for a in rows]


def test_a_token_has_the_same_column_in_any_company():
    alone, among = (
        count_ngrams(spelt(*numbered(texts)), 2, 20)
        for texts in ([["to", "be"]], [["be"], [], ["to", "be"]])
    )
    assert (alone @ among.T).toarray().tolist() == [[1, 0, 3]]


def test_matrix_operations_agree_with_dense_ones():
    X = sparse.csr_array(np.array([[0, 2, 1, 0], [0, 0, 0, 0], [3, 1, 0, 5], [0, 1, 0, 1.0]]))
    columns, rows = recurring(X)
    assert (columns.tolist(), rows.tolist()) == ([1, 3], [3, 2])
    assert np.array_equal(take_columns(X, columns).toarray(), X.toarray()[:, [1, 3]])
    assert np.allclose(unit_rows(X).toarray(), normalize(X.toarray()))
