from math import log

import pytest

from stylo_utils import StyloError
from stylo_utils.text.graphs import WordGraphs
from stylo_utils.verify.representations import ICPM, PM, Binary, Frequency, Hadamard, Length, Tfidf
from stylo_utils.verify.selectors import FrequencySelector, GraphSelector, TfidfSelector

KNOWN = ["a b a. a c. d", "a b", "b"]
GRAPHS = WordGraphs().fit(KNOWN)
NAMES = GRAPHS.get_feature_names_out()
COUNTS = GRAPHS.transform(KNOWN)


@pytest.mark.parametrize(
    ("representation", "a", "d", "a_to_b"),
    [
        (Binary(), 1, 1, 1),
        (Frequency(), 3, 1, 1),
        (Tfidf(), 3 * log(3 / 2 + 1), log(3 / 1 + 1), log(3 / 2 + 1)),
        (Hadamard(), 3 * 4, 1 * 1, 1 * 2),
        (PM(), 3 / 6, 1 / 6, 1 / 4),
        (ICPM(), 2 / 3 + 1 / 2 - 2 / 3 * 1 / 2, 1, 1 / 3),
    ],
)
def test_representations_by_hand(representation, a, d, a_to_b):
    first = dict(zip(NAMES, representation.fit_transform(COUNTS).toarray()[0], strict=True))
    assert [first["a"], first["d"], first["a → b"]] == pytest.approx([a, d, a_to_b])


@pytest.mark.parametrize(
    ("representation", "value"), [(PM(), 1 / 4), (ICPM(), 1 / 4), (Length(), 4)]
)
def test_unselected_and_unseen_words_still_count_in_the_totals(representation, value):
    counts = GraphSelector(0.25, 0).fit(COUNTS).transform(GRAPHS.transform(["a b new word", "!"]))
    assert representation.fit_transform(counts).toarray().tolist() == [[pytest.approx(value)], [0]]


@pytest.mark.parametrize(
    ("selector", "kept"),
    [
        (FrequencySelector(), ["a", "b", "c"]),
        (FrequencySelector(links=True), ["a", "b", "c", "d", "a → a", "a → b"]),
        (GraphSelector(0.5, 0.25), ["a", "b", "a → b"]),
        (GraphSelector(1, 1, min_presence=0.9), ["b"]),
    ],
)
def test_selectors_by_hand(selector, kept):
    assert selector.fit(COUNTS).get_feature_names_out(NAMES).tolist() == kept


def test_tfidf_prefers_a_concentrated_word_to_a_scattered_one():
    counts = WordGraphs().fit_transform(["a. c. c. c. d. d. d", "a. b. b", "a"])
    assert FrequencySelector().fit(counts).columns_.tolist() == [0, 2, 3]
    assert TfidfSelector().fit(counts).columns_.tolist() == [1, 2, 3]  # 3 log 2 < 2 log 4


def test_a_selector_never_keeps_what_only_other_rows_hold():
    assert GraphSelector(1, 1).fit(COUNTS[[2]]).get_feature_names_out(NAMES).tolist() == ["b"]


@pytest.mark.parametrize(("shares", "cause"), [((2.5, 1), "0.025"), ((0, 0), "keeps no feature")])
def test_bad_shares_are_named(shares, cause):
    with pytest.raises(StyloError, match=cause):
        GraphSelector(*shares).fit(COUNTS)


@pytest.mark.parametrize("step", [GraphSelector(), Hadamard(), Tfidf()])
def test_counts_from_other_graphs_are_refused(step):
    with pytest.raises(ValueError, match="has 1 features"):
        step.fit(COUNTS).transform(WordGraphs().fit_transform(["a"]))
