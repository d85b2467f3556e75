import pickle

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn import svm
from sklearn.base import clone
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.neighbors import KernelDensity
from sklearn.utils.estimator_checks import parametrize_with_checks

from stylo_utils import StyloError
from stylo_utils.verify import one_class
from stylo_utils.verify.autoencoder import LEARNING_RATE, Autoencoder, tensorflow, train
from stylo_utils.verify.classifiers import LengthControl, NaiveBayes, NearestNeighbour, Prototype
from stylo_utils.verify.svm import OneClassSVM, _kernel, nu_path

KNOWN = np.array([[1, 0], [1, 0], [1, 0], [0, 4], [0, 0]])
RANDOM = np.random.default_rng(0).random((100, 8)) ** 3


@pytest.mark.parametrize(
    ("model", "score"),
    [
        (Prototype(), 24 / 25 - 1),  # the prototype is (3, 4)
        (NearestNeighbour("any"), 4 / 5 - 1),
        (NearestNeighbour("all"), 0 - 1),
        (NaiveBayes(), 4 * np.log(4 / 9) + 3 * np.log(5 / 9)),
        (NaiveBayes(per_feature=True), (4 * np.log(4 / 9) + 3 * np.log(5 / 9)) / 7),
    ],
)
def test_scores_by_hand(model, score):
    assert model.fit(KNOWN).score_samples([[4, 3]]) == pytest.approx([score])


@pytest.mark.parametrize("model", [Prototype(), NearestNeighbour(), NaiveBayes(), OneClassSVM()])
def test_a_threshold_from_training_accepts_six_in_ten_new_messages(model):
    known, new = np.random.default_rng(1).random((2, 3000, 8)) ** 3
    assert np.mean(model.fit(known).predict(new) == 1) == pytest.approx(0.6, abs=0.05)


def known_differences(model):
    reasons = {"check_fit2d_1sample": "the refusal says 'messages', not 'samples'"}
    on_blobs = ["check_outliers_train", "check_outliers_fit_predict"]
    if isinstance(model, NearestNeighbour):
        reasons |= dict.fromkeys(on_blobs, "a known message is its own neighbour")
    if isinstance(model, NaiveBayes | LengthControl):
        reasons |= dict.fromkeys(on_blobs, "these checks ignore the tag positive_only")
    return reasons


@parametrize_with_checks(
    [Prototype(), NearestNeighbour(), NaiveBayes(), LengthControl(), OneClassSVM()],
    expected_failed_checks=known_differences,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("width", [20, one_class.DENSE_WIDTH + 1])
def test_neighbours_found_in_blocks_are_those_of_the_whole_square(width):
    rng = np.random.default_rng(0)
    X = csr_array(rng.random((1100, width)) * (rng.random((1100, width)) < 10 / width))
    np.testing.assert_allclose(one_class.dot_products(X, X), (X @ X.T).toarray())
    cosines = cosine_similarity(X) - 2 * np.eye(1100)
    expected = np.quantile(cosines.max(axis=1), 0.4) - 1
    assert NearestNeighbour().fit(X).offset_ == pytest.approx(expected)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e3])
def test_the_kernel_is_tanh_from_tiny_values_to_saturation(scale):
    X = (RANDOM - 0.3) * scale
    found = _kernel(csr_array(X), csr_array(X))
    np.testing.assert_allclose(found, np.tanh(X @ X.T / 8), rtol=1e-9)


def test_the_control_weighs_a_length_by_its_number_of_messages():
    lengths = np.array([[3], [3], [3], [9], [40]])
    expected = KernelDensity(bandwidth=0.3).fit(np.log1p(lengths)).score_samples(np.log1p(lengths))
    assert LengthControl().fit(lengths).score_samples(lengths) == pytest.approx(expected)


def test_the_control_prefers_the_usual_length():
    control = LengthControl().fit([[8], [9], [10], [11], [12]])
    assert control.predict([[1], [10], [100]]).tolist() == [-1, 1, -1]


@pytest.mark.parametrize("scale", [1, 1e-3])
def test_the_svm_is_libsvm_solved_tightly_however_small_the_kernel(scale):
    X = RANDOM * scale
    exact = svm.OneClassSVM(kernel="sigmoid", gamma="auto", nu=0.4, tol=1e-9 * scale**2).fit(X[:60])
    expected = exact.decision_function(X[60:])
    found = OneClassSVM().fit(X[:60]).decision_function(X[60:])
    assert np.array_equal(found >= 0, expected >= 0)
    assert np.corrcoef(found, expected)[0, 1] > 0.99999


def test_the_svm_ranks_nothing_when_blank_messages_bear_all_its_weight():
    X = np.r_[np.zeros((10, 8)), RANDOM[:90]]
    exact = svm.OneClassSVM(kernel="sigmoid", gamma="auto", nu=0.05, tol=1e-12).fit(X)
    assert np.ptp(exact.decision_function(RANDOM)) < 1e-6
    scores = OneClassSVM(0.05).fit(X).decision_function(RANDOM)
    assert np.ptp(scores) == 0 and scores[0] > 0
    assert np.ptp(OneClassSVM(0.11).fit(X).decision_function(RANDOM)) > 0.01


@pytest.mark.parametrize("model", [Prototype(), NearestNeighbour(), NaiveBayes(per_feature=True)])
def test_scores_that_are_equal_on_paper_tie(model):
    multiples = np.arange(1, 50)[:, None] * RANDOM[0]
    assert np.ptp(model.fit(RANDOM).score_samples(multiples)) == 0


def test_the_nu_path_is_one_svm_for_each_nu():
    path = nu_path(csr_array(RANDOM[:60]), csr_array(RANDOM[60:]), [0.2, 0.7])
    assert path[:, 1] == pytest.approx(
        OneClassSVM(0.7).fit(RANDOM[:60]).decision_function(RANDOM[60:])
    )


@pytest.mark.parametrize(
    ("model", "X", "cause"),
    [
        *[(OneClassSVM(nu), RANDOM, "ν") for nu in (0, 1, -0.1, 1.5, np.nan)],
        (OneClassSVM(), RANDOM[:2], "too few known messages: 2"),
        (OneClassSVM(), np.ones((one_class.MAX_PAIRWISE + 1, 1)), "too many"),
        (NearestNeighbour(), np.ones((one_class.MAX_PAIRWISE + 1, 1)), "too many"),
        (Prototype(sensitivity=0), RANDOM, "sensitivity"),
        (NearestNeighbour("most"), RANDOM, "within"),
        (Autoencoder(hidden=2), RANDOM, "hidden"),
    ],
)
def test_bad_input_is_named(model, X, cause):
    with pytest.raises(StyloError, match=cause):
        model.fit(X)


def test_the_compiled_loop_takes_the_steps_of_keras_fit():
    ours, theirs = Autoencoder().build(8), Autoencoder().build(8)
    losses = train(ours, RANDOM, np.tile(np.arange(100), (5, 1)), 32)
    theirs.compile(tensorflow().keras.optimizers.Adam(LEARNING_RATE), "mse")
    history = theirs.fit(RANDOM, RANDOM, 32, epochs=5, shuffle=False, verbose=0).history
    assert losses == pytest.approx(history["loss"], rel=1e-4)
    for found, expected in zip(ours.get_weights(), theirs.get_weights(), strict=True):
        assert found == pytest.approx(expected, abs=1e-4)


def test_the_autoencoder_is_fixed_by_its_seed_and_survives_pickling():
    model = Autoencoder(epochs=20).fit(RANDOM)
    scores = model.decision_function(RANDOM)
    assert np.mean(scores >= 0) == 0.75
    assert np.array_equal(scores, clone(model).fit(RANDOM).decision_function(RANDOM))
    assert np.array_equal(scores, pickle.loads(pickle.dumps(model)).decision_function(RANDOM))
    other = Autoencoder(epochs=20, random_state=1).fit(RANDOM)
    assert not np.allclose(scores, other.decision_function(RANDOM))
