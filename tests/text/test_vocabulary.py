from math import isfinite, log

import pytest

from stylo_utils.text import richness


def test_measures_match_values_worked_by_hand():
    # Nine words, four different: "a" and "rose" three times, "is" twice, "red" once.
    found = richness(["a", "rose", "is", "a", "rose", "is", "a", "red", "rose"])
    assert found == pytest.approx({
        "type-token ratio": 4 / 9,
        "hapax legomena": 1 / 9,
        "dis legomena": 1 / 9,
        "Yule's K": 10_000 * (1 + 4 + 9 + 9 - 9) / 81,
        "Simpson's D": 2 * (3 / 9) * (2 / 8) + (2 / 9) * (1 / 8),
        "Brunet's W": 9 ** (1 / 4**0.165),
        "Sichel's S": 1 / 4,
        "Honoré's H": 100 * log(9) / (1 - 1 / 4),
    })  # fmt: skip


def test_a_text_without_repeats_has_finite_measures():
    assert all(map(isfinite, richness(["each", "word", "once"]).values()))


def test_no_words_give_zeros():
    assert set(richness([]).values()) == {0}
