import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_utils.text.frame import split_frame, unsigned


@pytest.mark.parametrize(
    "parts",
    [
        ("Tom,\n\n", "It is signed.", "\n\nThanks,\nAnn"),
        ("Tom, ", "is it signed?", "  Thanks. Ann"),
        ("Dear Dr. Lee,\n", "It is signed.", "\n\nKind regards,\n\nAnn Roe\nBuyer\n555-123-4567"),
        ("", "It is signed.", "  --Ann"),
        ("", "it is signed", "\n\nann"),
        ("", "It is signed.", "\nAR"),
        ("", "Es ist fertig.", "\n\nViele Grüße\nÄnne"),
        ("", "Yes, it is signed.", ""),
        ("", "Thanks for signing it.", ""),
        ("", "Please give it to Mr. Lee", ""),
        ("", "Please invite:\nAnn Roe\nTom Lee", ""),
        ("", "We went through the whole of the contract this morning and it looks\ngood", ""),
    ],
)
def test_the_frame_is_found(parts):
    assert split_frame("".join(parts)) == parts


def test_unsigned_keeps_the_greeting():
    assert unsigned("Tom,\n\nIt is signed.\n\nAnn") == "Tom,\n\nIt is signed."


@given(st.lists(st.sampled_from(["Hi", "Ann", "thanks", ",", ".", " ", "\n", "x1234", "é"])))
def test_the_parts_join_up_to_the_text(pieces):
    assert "".join(split_frame("".join(pieces))) == "".join(pieces)
