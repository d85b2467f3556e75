import numpy as np
import pytest

from stylo_utils.calibration import Calibrator, mixture_lr


@pytest.mark.parametrize("others", [4000, 40_000])
def test_two_normals_give_their_true_ratio_whatever_the_class_sizes(others):
    y = np.repeat([True, False], [4000, others])
    scores = np.random.default_rng(0).normal(np.where(y, 1, -1))
    found = Calibrator().fit(scores, y).decision_function([-1, 0, 1])
    assert found == pytest.approx(np.array([-2, 0, 2]) / np.log(10), abs=0.05)


def test_a_mixture_by_hand():
    assert 10 ** mixture_lr(np.log10([3]), imitated=0.5, atypical=0.25) == pytest.approx(2.5 / 2)
