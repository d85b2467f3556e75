import numpy as np
import pytest
from sklearn.base import clone

from stylo_utils import StyloError, load_corpus
from stylo_utils.spam.guarded import SLOTS, GuardedFilter, words_and_pairs
from stylo_utils.spam.padding import padded
from stylo_utils.spam.terms import tokenise


@pytest.fixture(scope="module")
def mail():
    return load_corpus("practice-spam")[:900]


@pytest.fixture(scope="module")
def model(mail):
    return GuardedFilter().fit(mail.text[:600], mail.spam[:600])


def test_pairs_are_ordered_and_stay_within_a_message():
    X = words_and_pairs(["a b", "", "b a", "a b"])
    assert (X @ X.T).toarray()[0].tolist() == [4, 0, 2, 4]


def test_a_feature_is_weighed_by_its_log_ratio():
    model = GuardedFilter(pairs=False).fit(["a", "a b", "b", "b", "c"], [0, 0, 1, 1, 1])
    assert (model.columns_ < SLOTS).all()
    # "c" is in one message only. Smoothed, a and b are 3 : 2 in ham and 1 : 3 in spam.
    assert sorted(model.experts_[0][0]) == pytest.approx(np.log([0.75 / 0.4, 0.6 / 0.25]))


def test_the_guard_catches_padded_spam_that_the_plain_svm_misses(mail, model):
    assert model.score(mail.text[600:], mail.spam[600:]) > 0.9
    attacked = padded(tokenise(mail.text[600:]), mail.spam[600:].to_numpy(), "scattered")
    plain = clone(model).set_params(handicap=None).fit(mail.text[:600], mail.spam[:600])
    assert model.predict(attacked).mean() > plain.predict(attacked).mean() + 0.1


def test_a_message_with_no_known_word_is_not_spam(model):
    assert model.decision_function(["", "qqq zzz"]).tolist() == [0, 0]


def test_a_score_does_not_depend_on_the_other_messages(mail, model):
    assert model.decision_function(mail.text[700:701]) == model.decision_function(mail.text)[700]


@pytest.mark.parametrize(
    ("y", "cause"), [([0, 0, 0, 1], "examples of spam: 1"), ([0, 0, 1, 1], "no word occurs in two")]
)
def test_refusals(y, cause):
    with pytest.raises(StyloError, match=cause):
        GuardedFilter().fit(list("abcd"), y)
