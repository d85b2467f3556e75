import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from stylo_utils.attribute.vote_veto import Rules, VoteVeto, text_folds
from stylo_utils.errors import StyloError


@pytest.mark.parametrize(
    ("p", "precision", "recall", "added"),
    [
        (0.6, 0.8, 0.0, 0.54),  # a vote
        (0.6, 0.5, 0.9, 0),  # precision must exceed its threshold,
        (0.3, 0.8, 0.9, 0),  # and so must the probability
        (0.005, 0.0, 0.4, -0.398),  # a veto
        (0.005, 0.9, 0.3, 0),
        (0.01, 0.9, 0.9, 0),
    ],
)
def test_one_ballot_by_hand(p, precision, recall, added):
    assert Rules(wr=0.4).ballot(*np.array([p, precision, recall])) == pytest.approx(added)


def test_a_veto_overturns_the_first_space_whose_own_record_is_ignored():
    model = VoteVeto("stats")
    spaces = ["token statistics", "basic statistics", "grammar statistics"]
    model.precision_ = pd.DataFrame([[0, 0.9, 0.1], [0, 0.9, 0.1]], columns=spaces)
    model.recall_ = pd.DataFrame([[0, 0.1, 0.9], [0, 0.1, 0.9]], columns=spaces)
    p = dict(zip(spaces, np.array([[[0.8, 0.2]], [[0.6, 0.4]], [[0.0, 1.0]]]), strict=True))
    assert_allclose(sum(model.ballots(p).values()), [[0.8 + 0.54 - 0.9, 0.2 + 0.36]])


def test_a_text_stays_in_one_fold_unless_it_is_its_authors_only_one():
    folds = text_folds([0, 0, 1, 1, 1, 2, 2, 2], np.array([0, 0, 0, 0, 0, 1, 1, 1]))
    assert folds.tolist() == [0, 0, 1, 1, 1, 0, 1, 2]
    assert np.bincount(text_folds(range(30), np.zeros(30))).tolist() == [3] * 10


def test_only_the_space_that_sees_the_planted_signature_is_trusted(practice_mail, no_parser):
    mail = practice_mail.query("author in ['ada', 'chen']").groupby("author").head(40)
    model = VoteVeto().fit(mail.text, mail.author)
    assert model.left_out_ == ["token statistics", "grammar statistics"]
    assert model.precision_["intro and outro"].min() > 0.8
    assert model.recall_["slang"].mean() == 0.5  # neither uses any
    assert model.predict(["We need the plan.\n\nChen"]).tolist() == ["chen"]


def test_the_record_is_out_of_fold(practice_mail, no_parser):
    texts = practice_mail.text[:60]  # one writer, so the labels below mean nothing
    model = VoteVeto("stats").fit(texts, np.random.default_rng(0).permutation(60) % 3)
    assert model.recall_.mean().max() < 0.55


def test_an_unknown_configuration_is_refused():
    with pytest.raises(StyloError, match="terms, stylo, stats"):
        VoteVeto("words").fit(["a", "b"], ["A", "B"])
