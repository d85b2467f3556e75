from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from stylo_utils.text import LogCountRatio, NgramVectoriser, _hashing, shape, style_tokens, words

TEXTS = st.lists(st.text("ab é👍", max_size=9), min_size=1, max_size=12)


def products(X):
    """Equal for two matrices that differ only in the order of their columns."""
    return (X @ X.T).toarray().tolist()


@given(TEXTS, st.sampled_from([5, 999]), st.sampled_from([None, style_tokens]), st.booleans())
def test_counts_agree_with_scikit_learns_across_blocks(texts, block, tokeniser, binary):
    def ngrams(text):
        units = (tokeniser or list)(text)
        return [tuple(units[i : i + n]) for n in (2, 3) for i in range(len(units) - n + 1)]

    texts = [*texts, "a b a", "a b a"]
    with patch.object(_hashing, "BLOCK", block):
        found = NgramVectoriser(tokeniser, (2, 3), binary=binary).fit_transform(texts)
    expected = CountVectorizer(analyzer=ngrams, min_df=2, binary=binary).fit_transform(texts)
    assert products(found) == products(expected)


def test_more_texts_than_a_key_can_number_are_kept_apart():
    X = NgramVectoriser(ngram_range=(1, 1), bits=24).fit_transform(["a", "b"] * 300)
    assert X.sum(axis=0).tolist() == [300, 300] and set(X.sum(axis=1)) == {1}


def test_a_token_has_the_same_column_in_any_company():
    vectoriser = clone(NgramVectoriser(words, (1, 2), min_df=1)).fit(["to be"])
    assert vectoriser.transform(["be", "", "not to be"]).sum(axis=1).tolist() == [1, 0, 3]


def test_columns_are_named_after_their_ngrams():
    vectoriser = NgramVectoriser(words, (1, 2), min_df=1).fit(["to be", "or not"])
    columns = vectoriser.columns("To be, then")
    assert columns.index.tolist() == ["to", "be", "to be"]
    assert vectoriser.transform(["be"]).indices.tolist() == [columns["be"]]
    assert sorted(vectoriser.transform(["to be"]).indices) == sorted(columns)


def test_texts_with_nothing_in_common_give_one_empty_column():
    assert NgramVectoriser().fit_transform(["a", "b"]).toarray().tolist() == [[0], [0]]


@pytest.mark.parametrize("name", ["Lynn", "Łukasz", "Élodie", "Σοφία", "Иван", "Zoe\u0308"])
def test_a_shape_keeps_the_capital_in_any_script(name):
    assert shape(name) == "Aa"


@pytest.mark.parametrize("bayes", [BernoulliNB, MultinomialNB])
def test_the_log_count_ratio_is_that_of_naive_bayes(bayes):
    X = sparse.csr_array(np.random.default_rng(0).random((20, 6)) < 0.4, dtype=float)
    y = np.arange(20) % 2
    false, true = bayes(alpha=1).fit(X, y).feature_log_prob_
    weighting = LogCountRatio(multinomial=bayes is MultinomialNB).fit(X, y)
    assert weighting.ratio_ == pytest.approx(true - false)


def test_with_more_classes_the_highest_share_is_set_against_the_others():
    X = sparse.csr_array([[1.0, 1, 1], [1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]])
    weighting = LogCountRatio(alpha=0.5).fit(X, list("AABBCC"))  # 0.25 is added to each share
    assert np.exp(weighting.weights_) == pytest.approx([1.25 / 0.25, 0.75 / 0.5, 1])
