import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from stylo_utils import StyloError, load_corpus
from stylo_utils.experiments.spam.folds import shuffled
from stylo_utils.spam import (
    Concentrations,
    GuardedFilter,
    LocalConcentrations,
    SpamFilter,
    StreamFilter,
    good_word_attack,
    inputs,
    tokenise,
)
from stylo_utils.spam.attacks import ATTACKS
from stylo_utils.text import spam_tokens


def as_words(tokens):
    return [tokens.vocabulary[row].tolist() for row in tokens.tolist()]


@pytest.mark.parametrize("block", [1, 2, 9])
def test_tokens_do_not_depend_on_the_blocks(block, monkeypatch):
    monkeypatch.setattr(inputs, "BLOCK", block)
    texts = ["Win $5", "", "", " ", "plan, Zoë", "win the plan", "5"]
    tokens = tokenise(iter(texts))
    assert as_words(tokens) == [spam_tokens(text) for text in texts]
    assert tokens.vocabulary.tolist() == ["win", "$", "5", "plan", ",", "zoë", "the"]


@pytest.mark.parametrize(
    ("texts", "cause"), [("one", "not one string"), (["fine", None], "not text"), ([], "no mess")]
)
def test_anything_but_strings_is_refused(texts, cause):
    with pytest.raises(StyloError, match=cause):
        tokenise(texts)


@pytest.mark.parametrize(
    ("y", "cause"),
    [([0, 0], "of spam: 0"), ([1, 1], "of ham: 0"), ([0], "needs a label"), (["a", "b"], "label")],
)
def test_bad_labels_name_their_cause(y, cause):
    with pytest.raises(StyloError, match=cause):
        inputs.check_labels(y, 2)


@pytest.mark.parametrize("label_type", [bool, int])
@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(Concentrations(), SVC()),
        make_pipeline(LocalConcentrations(), SVC()),
        GuardedFilter(),
        SpamFilter(cost=2),
        StreamFilter(),
        StreamFilter("angle"),
    ],
)
def test_every_filter_can_be_cloned_and_scored(model, label_type):
    mail = load_corpus("practice-spam")[:400]
    scorers = ["accuracy", "f1", "roc_auc", "average_precision"]
    y = mail.spam.astype(label_type)
    found = cross_validate(clone(model), mail.text, y, cv=2, scoring=scorers, error_score="raise")
    assert min(found[f"test_{scorer}"].mean() for scorer in scorers) > 0.7


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_attack_adds_only_ham_words_and_keeps_the_spam_in_order(attack):
    attacked = as_words(good_word_attack(["x y z", "a b c " * 40, "", "z x"], [1, 0, 1, 1], attack))
    assert [[w for w in m if w not in "abc"] for m in attacked] == [list("xyz"), [], list("zx")]
    assert [len(m) - ATTACKS[attack] for m in attacked] == [3, 0, 2]


@pytest.mark.parametrize(
    ("ham", "attack", "cause"),
    [
        ("plan", "loud", "no attack 'loud'"),
        ("", "passage", "no word"),
        ("win", "chosen", "no word"),
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(ham, attack, cause):
    with pytest.raises(StyloError, match=cause):
        good_word_attack([ham, "win"], np.array([0, 1]), attack)


def test_shuffling_stays_within_each_message():
    tokens = tokenise(["a b c d e f g h", "", "i j k l m n"])
    assert as_words(shuffled(tokens)) != as_words(tokens)
    assert [sorted(words) for words in as_words(shuffled(tokens))] == as_words(tokens)
