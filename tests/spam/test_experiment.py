import numpy as np
import pandas as pd
import pytest

from stylo_utils import load_corpus
from stylo_utils.evaluate.results import recorded
from stylo_utils.experiments.spam import DEVELOPMENT, error_rates
from stylo_utils.experiments.spam.folds import compare, filter_measures
from stylo_utils.experiments.spam.streams import follow


def test_measures_by_hand():
    found = filter_measures(np.array([0, 0, 1, 1, 1], bool), np.array([-1, 1, 2, 0.5, 0]))
    assert list(found.values()) == pytest.approx([1, 1, 2, 3 / 5, 2 / 3, 2 / 3, 1 / 3, 1 / 3])


def test_every_filter_learns_real_labels_and_none_learns_random_ones():
    mail = load_corpus("practice-spam")[:300].assign(part=np.arange(300) % 2)
    noise = mail.assign(spam=np.random.default_rng(0).random(300) < 0.5)
    assert pd.DataFrame(compare(mail)).accuracy.min() > 0.75
    assert pd.DataFrame(compare(noise)).accuracy.max() < 0.6


def test_no_stream_learner_sees_a_label_before_it_answers():
    mail = load_corpus("practice-spam")[:840]
    noise = mail.assign(spam=np.random.default_rng(0).random(840) < 0.5)
    assert error_rates(pd.DataFrame(follow(noise))).min() > 0.4


def test_the_default_handicap_is_the_one_that_the_development_mailboxes_choose():
    table = recorded("spam/filters")
    development = table[table.mailbox.isin(DEVELOPMENT)]
    errors = development.groupby("filter")[["passage", "scattered", "chosen"]].sum()
    dial = errors.loc[["handicap 0", "handicap 0.25", "guarded", "handicap 0.75", "handicap 1"]]
    halved = (dial <= errors.loc["TF-IDF SVM"] / 2).all(axis=1)
    assert dial[halved].index[-1] == "guarded"
