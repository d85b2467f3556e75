import pickle

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from stylo_utils import StyloError, load_corpus
from stylo_utils.spam import StreamFilter, binary_vectors
from stylo_utils.spam._libsvm import fit_svm
from stylo_utils.spam.stream import CRITERIA

FIRST = ["plan memo", "win cash"], [0, 1]


@pytest.fixture(scope="module")
def stream():
    mail = load_corpus("practice-spam")[:600]
    return binary_vectors(mail.text), mail.spam.to_numpy()


def dense(X):
    return X[:, np.unique(X.indices)].toarray()


def test_the_direct_call_of_libsvm_gives_what_svc_gives(stream, capfd):
    X, signs = stream[0][:100], np.where(stream[1][:100], 1, -1)
    gram = (X @ X.T).toarray()
    support, weights, bias = fit_svm(gram, signs)
    assert not capfd.readouterr().out
    svc = SVC(kernel="precomputed").fit(gram, signs)
    assert support.tolist() == svc.support_.tolist()
    assert [*weights, bias] == pytest.approx([*svc.dual_coef_[0], *svc.intercept_])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_predicting_gives_the_next_vote_and_learns_nothing(stream, criterion):
    X, spam = stream
    model = StreamFilter(criterion, window=2, batch=20, update_after=10).fit(X[:90], spam[:90])
    for row in range(90, 130):
        predicted = model.decision_function(X[row:200])
        assert predicted[0] == model.process(X[[row]], spam[[row]])


def test_the_first_classifier_is_a_linear_svm_on_the_first_batch(stream):
    X, spam = dense(stream[0][:120]), stream[1][:120]
    votes = StreamFilter(update_after=999).process(stream[0][:120], spam)
    reference = SVC(kernel="linear").fit(X[:60], spam[:60])
    assert not votes[:60].any()
    assert (votes[60:] > 0).tolist() == reference.predict(X[60:]).tolist()


@pytest.mark.parametrize(("criterion", "metric"), [("angle", "cosine"), ("hamming", "hamming")])
def test_detectors_are_the_support_vectors_and_the_nearest_vote(stream, criterion, metric):
    X, spam = dense(stream[0][:120]), stream[1][:120]
    model = StreamFilter(criterion, update_after=999, promote_after=np.inf)
    support = SVC(kernel="linear").fit(X[:60], spam[:60]).support_
    distances = cdist(X[60:], X[support], metric)
    nearest = np.isclose(distances, distances.min(axis=1, keepdims=True))
    expected = np.sign(nearest @ (2 * spam[support] - 1))
    assert model.process(stream[0][:120], spam)[60:].tolist() == expected.tolist()


def test_only_messages_that_exceed_the_margin_cause_an_update():
    model = StreamFilter(batch=6, update_after=2).fit(FIRST[0] * 3, FIRST[1] * 3)
    (member,) = model.members_
    model.process(["win cash"], [1])  # on the margin, exactly
    assert member.kept == []
    model.process(["win loan"], [1])  # margin 0.5
    assert member.kept == [7]
    assert model.process(["loan", "loan"], [1, 1]).tolist() == [0, 1]
    assert 8 in member.support


def test_the_window_slides_and_the_majority_decides():
    model = StreamFilter(window=3, batch=2, update_after=99).fit(FIRST[0] * 3, FIRST[1] * 3)
    votes = model.process(FIRST[0] * 4, [1, 0] * 4)  # the reader's taste reverses
    assert votes[::2] == pytest.approx([-1, -1 / 3, 1 / 3, 1])
    assert len(model.members_) == 3


def test_a_detector_is_promoted_renewed_and_dies():
    model = StreamFilter("angle", 9, batch=2, update_after=99, promote_after=2, lifespan=3)
    (member,) = model.fit(*FIRST).members_
    history = []
    for text in ["win", "win", "plan", "win", "plan", "plan", "plan"]:
        model.process([text], [text == "win"])
        history.append((bool(member.detectors[1]), member.life[1]))
    assert history == [(True, 0), *((False, life) for life in (3, 2, 3, 2, 1, 0))]
    assert member.nearest_to(2).tolist() == [0]  # only the ham cell is left to bind "win"


def test_a_memory_cell_outlives_its_place_among_the_support_vectors():
    model = StreamFilter("angle", 9, batch=2, update_after=99, promote_after=1).fit(*FIRST)
    (member,) = model.members_
    model.process(["win", "plan"], [1, 0])
    member.train(np.array([0, 3]))
    assert 1 not in member.support
    assert member.nearest_to(2).tolist() == [1]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_vote_depends_on_neither_later_labels_nor_its_own_nor_the_chunks(stream, criterion):
    X, spam = stream[0][:200], stream[1][:200]
    whole = StreamFilter(criterion, window=2, batch=20, update_after=10).process(X, spam)
    lied = np.r_[spam[:150], ~spam[150:]]
    model = StreamFilter(criterion, window=2, batch=20, update_after=10)
    pieces = np.concatenate(
        [model.process(X[i : i + 7], lied[i : i + 7]) for i in range(0, 200, 7)]
    )
    assert pieces[:151].tolist() == whole[:151].tolist()
    assert pieces[151:].tolist() != whole[151:].tolist()


def test_memory_does_not_grow(stream):
    model = StreamFilter().fit(*stream)
    before = len(pickle.dumps(model))
    model.process(*stream)
    assert len(pickle.dumps(model)) < 1.01 * before


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_run_of_one_class_and_empty_messages_do_not_stop_it(criterion):
    votes = StreamFilter(criterion, batch=2).process(["win", "", "", "win"], [1, 1, 1, 1])
    assert votes.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (StreamFilter(), [0, 1], "a batch takes 60"),
        (StreamFilter(batch=2), [0, 0], "of spam: 0"),
        (StreamFilter("euclid", batch=2), [0, 1], "no criterion"),
        (StreamFilter(window=0, batch=2), [0, 1], "start at 1"),
        (StreamFilter(window=5000, batch=2), [0, 1], "is 10,002; the limit"),
    ],
)
def test_refusals(model, y, cause):
    with pytest.raises(StyloError, match=cause):
        model.fit(FIRST[0], y)


def test_the_settings_cannot_change_during_a_stream():
    model = StreamFilter(batch=2).fit(*FIRST).set_params(window=9)
    with pytest.raises(StyloError, match="cannot change"):
        model.process(*FIRST)
    assert model.fit(*FIRST).process(*FIRST).tolist() == [-1, 1]


def test_a_matrix_must_be_one_of_binary_vectors():
    X, y = csr_array(binary_vectors(FIRST[0])), FIRST[1]
    assert StreamFilter(batch=2).fit(X, y).process(*FIRST).tolist() == [-1, 1]
    with pytest.raises(StyloError, match="binary_vectors"):
        StreamFilter(batch=2).fit(X[:, :99], y)
