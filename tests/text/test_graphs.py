import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_utils import StyloError
from stylo_utils.text.graphs import KINDS, WordGraphs, word_graph
from tests import plain

texts = st.lists(st.sampled_from(["a", "b", "c", "d.", "é", "?"]), max_size=14).map(" ".join)
mailboxes = st.lists(texts, max_size=5).map(lambda found: ["a b", *found])
reach = st.sampled_from([-1, 1, 2, 5])
TEXT = "a b a b c. c"


@given(mailboxes, reach)
def test_the_merged_graph_is_what_networkx_builds(messages, n):
    graph = word_graph(messages, n=n)
    found = {(word,): count for word, count in graph.nodes(data="frequency")}
    found |= {(a, b): count for a, b, count in graph.edges(data="frequency")}
    assert found == plain.Author([plain.Message(text, n) for text in messages]).frequency


@given(mailboxes, st.lists(texts.map(lambda text: text.replace("c", "new")), min_size=1), reach)
def test_new_messages_are_counted_as_networkx_counts_them(known, questioned, n):
    graphs = WordGraphs(n=n).fit(known)
    features = [tuple(name.split(" → ")) for name in graphs.get_feature_names_out()]
    expected = [[plain.Message(text, n).counts[f] for f in features] for text in questioned]
    assert graphs.transform(questioned).by_message.toarray().tolist() == expected


@pytest.mark.parametrize(
    ("kind", "links"),
    [
        ("simple", {"ab": {}, "ba": {}, "bc": {}}),
        ("standard", dict.fromkeys(["ab", "ba", "bc"], {"section": "body"})),
        ("frequency", {"ab": {"frequency": 2}, "ba": {"frequency": 1}, "bc": {"frequency": 1}}),
        ("n-simple distance", dict.fromkeys(["aa", "ab", "ac", "ba", "bb", "bc"], {})),
    ],
)
def test_each_kind_by_hand(kind, links):
    assert {a + b: labels for a, b, labels in word_graph(TEXT, kind, 2).edges(data=True)} == links


def test_the_n_distance_graph_has_a_link_for_each_distance():
    graph = word_graph(TEXT, "n-distance", 3)
    assert sorted(link["distance"] for link in graph["a"]["b"].values()) == [1, 3]


def test_a_graph_without_frequencies_counts_a_feature_once_a_message():
    counts = WordGraphs("simple").fit_transform([TEXT, "a b"])
    assert counts.frequency.tolist() == [2, 2, 1, 2, 1, 1]  # a, b, c, ab, ba, bc


@given(mailboxes, reach)
def test_the_limit_counts_the_links_that_are_made(messages, n):
    graphs = WordGraphs(n=n)
    links = graphs.fit_transform(messages).totals[:, 1].sum()
    graphs._read(messages, links)
    with pytest.raises(StyloError, match="too much text"):
        graphs._read(messages, links - 1)


def test_messages_of_one_word_have_no_links():
    graphs = WordGraphs().fit(["a", "b. a"])
    assert graphs.get_feature_names_out().tolist() == ["a", "b"]
    assert graphs.transform(["b a c"]).by_message.toarray().tolist() == [[1, 1]]


def test_picking_messages_keeps_their_sentences_together():
    counts = WordGraphs().fit_transform(["a. b", "", "b c. a"])
    expected = counts.by_message.toarray()[[2, 1, 0, 2]]
    assert np.array_equal(counts[[2, 1, 0, 2]].by_message.toarray(), expected)


@pytest.mark.parametrize(
    ("graphs", "messages", "cause"),
    [
        (WordGraphs(), ["...", ""], "no words"),
        (WordGraphs("fancy"), ["a"], "no graph is called 'fancy'"),
        (WordGraphs(n=0), ["a"], "n must be"),
    ],
)
def test_bad_input_is_named(graphs, messages, cause):
    with pytest.raises(StyloError, match=cause):
        graphs.fit(messages)


@pytest.mark.parametrize("kind", KINDS)
def test_the_size_of_a_block_changes_no_count(kind, monkeypatch):
    def counted():
        graphs = WordGraphs(kind, 3)
        sides = graphs.fit_transform([TEXT, "", "c a. a b. d"]), graphs.transform(["e. b a", TEXT])
        return [side.by_sentence.toarray().tolist() for side in sides]

    whole = counted()
    monkeypatch.setattr("stylo_utils.text.graphs.BLOCK", 2)
    assert counted() == whole


def test_too_much_text_is_refused_before_it_is_all_read():
    messages = ["word " * 15_000] * 10_000  # 100 sentences of 11,175 links each
    with pytest.raises(StyloError, match="the first 45 messages have over 50,000,000 links"):
        WordGraphs().fit(messages)
