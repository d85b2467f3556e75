import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_utils import StyloError
from stylo_utils.spam.padding import ATTACKS, padded, shuffled
from stylo_utils.spam.terms import labels, tokenise


def spelt(terms):
    words = terms.vocabulary.take(terms.ids).to_pylist()
    return [words[a:b] for a, b in zip(terms.starts, terms.starts[1:], strict=False)]


@given(st.lists(st.text("aZ9 \n\t$!'éİ中\x00\x7f") | st.text(), max_size=5))
def test_tokens_agree_with_a_regular_expression(texts):
    token = re.compile(r"[a-z0-9\x80-\U0010ffff]+|[^\x00-\x20]")
    assert spelt(tokenise(texts)) == [token.findall(text.lower()) for text in texts]


def test_a_slice_keeps_its_messages_and_counts_them():
    terms = tokenise(["a b a", "", "c a"])[[2, 1, 0]]
    assert spelt(terms) == [["c", "a"], [], ["a", "b", "a"]]
    assert terms.counts.toarray().tolist() == [[1, 0, 1], [0, 0, 0], [2, 1, 0]]
    assert spelt(terms)[2] == ["a", "b", "a"]  # counting must not sort the terms in place


@pytest.mark.parametrize("texts", ["one string", ["fine", None]])
def test_anything_but_strings_is_refused(texts):
    with pytest.raises(StyloError, match="sequence of strings"):
        tokenise(texts)


@pytest.mark.parametrize(
    ("y", "cause"),
    [([0, 0], "of spam: 0"), ([1, 1], "of ham: 0"), ([0], "needs a label"), (["a", "b"], "label")],
)
def test_bad_labels_name_their_cause(y, cause):
    with pytest.raises(StyloError, match=cause):
        labels(y, 2)


@pytest.mark.parametrize("attack", ATTACKS)
def test_padding_adds_only_ham_words_and_keeps_the_spam_in_order(attack):
    terms = tokenise(["x y z", "a b c " * 40, "", "z x"])
    attacked = spelt(padded(terms, np.array([True, False, True, True]), attack))
    assert [[w for w in m if w not in "abc"] for m in attacked] == [list("xyz"), [], list("zx")]
    assert [len(m) - ATTACKS[attack] for m in attacked] == [3, 0, 2]


def test_shuffling_stays_within_each_message():
    terms = tokenise(["a b c d e f g h", "", "i j k l m n"])
    assert spelt(shuffled(terms)) != spelt(terms)
    assert [sorted(words) for words in spelt(shuffled(terms))] == spelt(terms)
