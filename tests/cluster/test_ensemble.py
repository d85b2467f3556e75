from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from stylo_utils import StyloError
from stylo_utils.cluster.ensemble import RULES, EnsembleClusterer
from stylo_utils.cluster.matching import matched_accuracy
from stylo_utils.cluster.spaces import SPACES, seven_spaces
from stylo_utils.cluster.weighted_kmeans import (
    BATCH,
    _kmeans_plus_plus,
    _lloyd,
    all_weights,
    consensus,
)

TERSE = [f"I ran. I hid {n}. I won! Did I? I did." for n in ("it", "me", "us", "it all")]
WORDY = [
    f"Notwithstanding the {noun}, the consideration of the administration was proceeding."
    for noun in ("opposition", "situation", "declaration", "resolution")
]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=12))
def test_matching_equals_brute_force(pairs):
    best = max(sum(a == names[c] for a, c in pairs) for names in permutations(range(4)))
    assert matched_accuracy(*zip(*pairs, strict=True)) == pytest.approx(best / len(pairs))


def test_spaces_count_what_the_report_lists():
    spaces = seven_spaces(["the word", "walking 7!"])
    assert tuple(spaces) == SPACES
    counted = {name: (matrix > 0).sum(axis=1).tolist() for name, matrix in spaces.items()}
    assert counted["characters"] == [7, 9]
    assert counted["bigrams"] == [5, 6]  # th he wo or rd: none crosses the space
    assert counted["trigrams"] == [3, 5]
    assert counted["stop words"] == [1, 0]
    assert counted["suffixes"] == [0, 1]
    assert spaces["richness"].mean(axis=0) == pytest.approx(0, abs=1e-9)


def test_the_grid_holds_every_setting_once():
    grid = all_weights()
    assert len(np.unique(grid, axis=0)) == len(grid) == 78_125
    assert (grid.min(), grid.max()) == (1, 5)


@pytest.mark.parametrize("k", [2, 3, 4])
def test_consensus_equals_scikit_learn_from_the_same_seeds(k):
    rng = np.random.default_rng(k)
    members = np.hstack(list(np.eye(k)[rng.integers(k, size=(7, 30))]))
    weights = np.repeat(rng.uniform(1, 5, (20, 7)), k, axis=1)  # fractions, so that nothing ties
    seeds = _kmeans_plus_plus(members, weights**2, rng.random(k))
    # Nudging the seeds parts the paragraphs that differ from two of them in the same spaces.
    seeds = seeds + rng.normal(0, 1e-3, seeds.shape)
    for row, labels in enumerate(_lloyd(members, weights**2, seeds)):
        model = KMeans(k, init=seeds[:, row] * weights[row], n_init=1, tol=0)
        assert labels.tolist() == model.fit_predict(members * weights[row]).tolist()


def test_seeds_are_drawn_by_squared_distance():
    members = np.array([[0, 0], [1, 0], [1, 1.0]])  # at 0, 1 and 1 + 9 from the first
    draws = np.linspace(0, 1, 110, endpoint=False) + 1e-6
    seconds = [
        _kmeans_plus_plus(members, np.array([[1, 9.0]]), np.array([0, d]))[1, 0].sum()
        for d in draws
    ]
    assert np.bincount(np.array(seconds, dtype=int)).tolist() == [0, 10, 100]


def test_a_setting_gives_the_same_labels_alone_and_among_others():
    clusterings = np.random.default_rng(0).integers(2, size=(7, 30))
    grid = all_weights()[: 2 * BATCH + 5]
    together = consensus(clusterings, grid, seed=3)
    for row in range(0, len(grid), 205):
        assert consensus(clusterings, grid[row], seed=3)[0].tolist() == together[row].tolist()


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_finds_two_plainly_different_writers(rule):
    assert EnsembleClusterer(rule=rule).fit_predict(TERSE + WORDY).tolist() == [0] * 4 + [1] * 4


def test_the_smaller_cluster_is_the_intruder():
    model = EnsembleClusterer(intruder=True).fit(TERSE[:2] + WORDY)
    assert model.labels_.tolist() == [1, 1, 0, 0, 0, 0]
    assert model.explain().spaces.str.contains("characters").all()


def test_identical_paragraphs_have_one_author():
    assert not EnsembleClusterer().fit_predict(["Hm"] * 5).any()


@pytest.mark.parametrize(
    ("options", "cause"), [({"rule": "luck"}, "no rule"), ({"weights": [1, 2]}, "seven")]
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(StyloError, match=cause):
        EnsembleClusterer(**options).fit(TERSE)


def test_too_many_paragraphs_are_refused():
    with pytest.raises(StyloError, match="2001 paragraphs.*at most 2000"):
        EnsembleClusterer().fit(["Hm."] * 2001)
