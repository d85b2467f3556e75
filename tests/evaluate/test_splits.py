import numpy as np
import pandas as pd
import pytest

from stylo_utils import StyloError
from stylo_utils.evaluate.splits import by_date, paper_trial
from stylo_utils.text.tokens import wording


@pytest.mark.parametrize("corpus", ["practice", "enron"])
def test_no_test_message_or_duplicate_of_one_is_in_training(corpus, practice_mail, real_corpus):
    mail = real_corpus("enron", "ten") if corpus == "enron" else practice_mail
    shouted = mail.assign(text=mail.text.str.upper() + "!")
    mail = pd.concat([mail, shouted, shouted.assign(author="copycat")])
    trial = paper_trial(mail, mail.author.iloc[0])
    keys = wording(pd.Series(trial.texts))
    for train, test in trial.folds:
        assert not set(keys[train]) & set(keys[test])
        assert (trial.genuine[train] == 1).all()
        assert trial.genuine[test].sum() == 0
    assert sorted(np.concatenate([test for _, test in trial.folds])) == list(range(len(keys)))


def test_the_seed_fixes_the_trial(practice_mail):
    first, again, other = (paper_trial(practice_mail, "gus", seed).texts for seed in (0, 0, 1))
    assert first.tolist() == again.tolist() != other.tolist()


def test_too_few_messages_are_counted(practice_mail):
    with pytest.raises(StyloError, match="0 by 'nobody'"):
        paper_trial(practice_mail, "nobody")


def test_by_date_splits_each_author():
    mail = pd.DataFrame({"author": list("aaabbb"), "date": [3, 1, 2, 9, 8, 7]})
    early, late = by_date(mail)
    assert (early.date.tolist(), late.date.tolist()) == ([1, 2, 7, 8], [3, 9])
