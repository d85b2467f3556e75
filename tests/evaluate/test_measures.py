import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from stylo_utils import StyloError
from stylo_utils.evaluate.intervals import mean_interval, paired
from stylo_utils.evaluate.measures import cllr, equal_error_rate, measure_scores, min_cllr


def test_by_hand():
    found = measure_scores([1, 1, 1, 1, 0, 0, 0, 0], [4, 3, 0, -2, 2, 1, -3, -4])
    expected = {"sensitivity": 3 / 4, "specificity": 1 / 2, "accuracy": 5 / 8, "f1": 2 / 3}
    assert found == pytest.approx(expected | {"auc": 3 / 4, "eer": 1 / 2})


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), max_size=30))
def test_against_scikit_learn_with_ties(pairs):
    genuine, scores = np.array([(1, 0), (0, 0), *pairs]).T
    found = measure_scores(genuine, scores)
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(genuine, scores))
    assert found["f1"] == pytest.approx(metrics.f1_score(genuine, scores >= 0))


@pytest.mark.parametrize(
    ("scores", "rate"), [([3, 2, 1, 0], 0), ([1] * 4, 0.5), ([2, 1, 1, 0], 0.25)]
)
def test_equal_error_rate(scores, rate):
    assert equal_error_rate([1, 1, -1, -1], scores) == pytest.approx(rate)


def test_cllr_by_hand():
    assert cllr([1, 0], [0, 0]) == pytest.approx(1)
    assert cllr([1, 0, 0], np.log10([3, 1 / 3, 1 / 3])) == pytest.approx(np.log2(4 / 3))
    assert min_cllr([1, 0], [9, 8]) == 0
    assert min_cllr([1, 1, 0, 0], [2, 1, 1, 0]) == pytest.approx(0.5)


def test_one_class_alone_cannot_be_measured():
    with pytest.raises(StyloError, match="both"):
        measure_scores([1, 1], [0, 1])


def test_the_interval_agrees_with_scipy():
    values = np.random.default_rng(0).exponential(size=50)
    expected = stats.bootstrap([values], np.mean, method="percentile", random_state=1)
    assert mean_interval(values)[["low", "high"]].tolist() == pytest.approx(
        list(expected.confidence_interval), abs=0.02
    )


def test_pairing_removes_what_authors_share():
    table = pd.DataFrame({"author": list("xyyx"), "method": list("aabb"), "auc": [1, 5, 6, 2]})
    assert paired(table, "method", "auc", "a").loc["b"].tolist() == [1, 1, 1, 2, 2]
