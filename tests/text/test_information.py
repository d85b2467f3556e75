import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics import mutual_info_score

from stylo_utils.text import information_gain


def test_information_gain_by_hand():
    table = pd.DataFrame({"half": [0, 0, 1, 1], "all": [1, 2, 3, 4], "none": [7, 7, 7, 7]})
    gains = information_gain(table, list("ABCD"))
    assert list(gains.items()) == [("all", 2), ("half", 1), ("none", 0)]


def test_information_gain_is_mutual_information():
    random = np.random.default_rng(0)
    counts, classes = random.poisson(0.7, (60, 5)), random.choice(list("ABC"), 60)
    of_presence = [mutual_info_score(classes, column > 0) for column in counts.T]
    assert_allclose(information_gain(sparse.csr_array(counts), classes) * np.log(2), of_presence)

    table = pd.DataFrame(random.random((60, 5)))
    of_quartiles = [mutual_info_score(classes, pd.qcut(table[c], 4, labels=False)) for c in table]
    assert_allclose(information_gain(table, classes).sort_index() * np.log(2), of_quartiles)
