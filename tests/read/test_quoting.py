import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_utils.read.markup import html_text
from stylo_utils.read.quoting import own_words
from tests.read.quoting_cases import (
    ATTRIBUTIONS,
    HTML,
    LEGAL,
    LOOKALIKES,
    TEXT,
    as_html,
    as_text,
)

WORDS = ["On", "From", "to", "Monday", "2021", "10:30", "-", "wrote", "Bo", "é", "Thanks,", "it."]
LINES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)
TEXTS = st.lists(LINES | st.just(""), max_size=6).map(lambda x: "\n".join([*x, "Bo"]).strip())
PIECES = ["\n", "\n\n", "> ", ">", "On 3 May 2021 10:02 ", "wrote:", "To:", "From: ", "Subject:"]
PIECES += ["05/03/2001 10:02 AM", "\t", " ", "--", "<<", "a@b", "Sent by: ", "This message ", "x"]


@settings(max_examples=30)
@given(TEXTS, TEXTS)
def test_no_style_of_quoting_changes_the_own_words(own, theirs):
    for style in TEXT:
        assert own_words(as_text(style, own, theirs)) == own, style
    for style in HTML:
        assert own_words(html_text(as_html(style, own, theirs))) == own, style


@pytest.mark.parametrize("own", LOOKALIKES)
def test_what_only_looks_like_a_quote_stays(own):
    assert own_words(own) == own
    for style in TEXT:
        assert own_words(as_text(style, own, "Lunch?\n\nAnn")) == own, style


def test_a_quote_or_forward_with_nothing_added_is_empty():
    assert {own_words(as_text(style, "", "Lunch?")) for style in TEXT} == {""}
    assert {own_words(html_text(as_html(style, "", "Lunch?"))) for style in HTML} == {""}


def test_answers_between_quotes_are_kept():
    body = f"Hi.\n\n{ATTRIBUTIONS['gmail']}\n> When?\nAt ten.\n\n>> Old\n> Where?\n\nHere.\nBo"
    assert own_words(body) == "Hi.\n\nAt ten.\n\nHere.\nBo"


def test_a_sentence_directly_above_an_attribution_is_kept():
    for line in ATTRIBUTIONS.values():
        assert own_words(f"On 4 May 2021 we sign.\n{line}\n> When?") == "On 4 May 2021 we sign."


def test_footers_and_attachment_marks_go_and_the_signature_stays():
    body = f"Here. <<plan.doc>>\n[image: logo.png]\nBo Chen\n{LEGAL}"
    assert own_words(body) == "Here.\n\nBo Chen"


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_cutting_only_ever_removes(body):
    remaining = iter(body)
    assert all(character in remaining for character in "".join(own_words(body).split()))


@pytest.mark.parametrize(
    "unit",
    [
        *["a", " ", "-", "\n", "<<", "> a\nb\n", "To:\n", "On 3 May 2021 Ann wrote ", "a@"],
        *["On 3 May 2021, Ann wrote:\n> a\n", "On a:\n", "\t05/03/2001 10:02 AM\n", "schrieb "],
        *["This message\n\n", "Sent from my iPhone A A A A A A A\n"],
    ],
)
def test_time_is_linear(unit):
    def seconds(size):
        body = unit * (size // len(unit)) + ":\n> quote"
        start = time.process_time()
        own_words(body)
        return time.process_time() - start

    assert seconds(100_000) < 40 * seconds(10_000) + 0.1  # a square would be 100 times
