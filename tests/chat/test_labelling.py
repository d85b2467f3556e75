import pickle
import sys
from importlib.util import find_spec
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import gmean
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_validate
from sklearn.preprocessing import MultiLabelBinarizer

from stylo_utils import StyloError, load_corpus
from stylo_utils.chat import CrfLabeller, MaxentLabeller, beam_search
from stylo_utils.chat.features import message_features
from stylo_utils.chat.labels import CLASSES, five_classes, repair, suspected_people

BY_LETTER = {name[0]: name for name in CLASSES}
LABELLERS = [MaxentLabeller, CrfLabeller] if find_spec("sklearn_crfsuite") else [MaxentLabeller]


def spelled(letters):
    return [BY_LETTER[letter] for letter in letters]


def chat(authors, flagged=(), conversation="c", text="hello"):
    table = pd.DataFrame({"conversation": conversation, "author": list(authors), "text": text})
    return table.assign(flagged=table.index.isin(flagged))


@pytest.fixture(scope="module")
def split():
    chats = load_corpus("practice-chat")
    return chats[chats.group <= 8], chats[chats.group > 8]


@pytest.fixture(scope="module")
def model(split):
    return MaxentLabeller().fit(split[0], five_classes(split[0]))


def test_the_two_chats_of_the_reports_figure():
    assert five_classes(chat("abaababba"), suspects=["b"]).tolist() == spelled("nsnnsnssn")
    assert five_classes(chat("abaababbaa", [4, 6])).tolist() == spelled("nsnntrffrr")


def test_a_trigger_makes_its_writer_a_suspect_in_other_chats():
    chats = pd.concat([chat("ab", [1]), chat("bc", conversation="d")])
    assert five_classes(chats).tolist() == spelled("ntsn")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ntrtt", "ntrff"),  # i
        ("nsnff", "nstff"),  # ii
        ("snsnrs", "sntnrs"),  # iii
        ("snfr", "stfr"),  # ii leaves iii nothing to do
        ("str", "str"),
        ("fn", "fn"),
        ("nrs", "nrs"),
        ("nsn", "nsn"),
        ("", ""),
    ],
)
def test_repair_rules_by_hand(before, after):
    assert repair(spelled(before)) == spelled(after)


@pytest.mark.parametrize(
    ("authors", "labels", "people"),
    [
        ("aba", "nnn", ""),
        ("aba", "nsn", "b"),
        ("aba", "nnr", "b"),
        ("abc", "nnr", ""),
        ("abc", "trf", "ac"),
    ],
)
def test_from_messages_to_people(authors, labels, people):
    assert suspected_people(chat(authors), spelled(labels)) == set(people)


def test_features_by_hand():
    found = message_features(chat("abcb", text=["Tonight?", "tonite", "42", ""]))
    busy = {"isLastAuthor", "isMostVerboseAuthor", "isFewerAuthors"}
    assert list(map(set, found)) == [
        {"TNT", "isInitialAuthor"},
        {"TNT", "hasTermFromPrevious"} | busy,
        {"42"},
        busy,
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_beam_equals_exhaustive_search(seed):
    rng = np.random.default_rng(seed)
    scores, transitions = rng.normal(size=(6, 3)), rng.normal(size=(4, 4, 3))

    def probability(path):
        padded, total = [3] * 4 + list(path), 1.0
        for t, label in enumerate(path):
            odds = np.exp(scores[t] + sum(transitions[d, padded[t + 3 - d]] for d in range(4)))
            total *= odds[label] / odds.sum()
        return total

    best = max(product(range(3), repeat=6), key=probability)
    assert beam_search(scores, transitions, width=3**6) == list(best)


def test_a_beam_recovers_where_greedy_choice_fails():
    scores = np.log([[0.6, 0.4], [0.5, 0.5]])
    transitions = np.array([[[0, 0], [0, 5], [0, 0]]])  # after label 1, label 1 is nearly certain
    assert (beam_search(scores, transitions, 1), beam_search(scores, transitions, 2)) == (
        [0, 0],
        [1, 1],
    )


def test_the_labeller_maximises_scikit_learns_own_probabilities(model, split):
    short = split[1][split[1].flagged.shift(-1, fill_value=False).cummax()][:3]
    paths = list(product(model.classes_, repeat=3))
    copies = pd.concat(short.assign(conversation=n) for n in range(len(paths)))
    proba = model.conditional_proba(copies, labels := np.concatenate(paths))
    own = proba.to_numpy()[range(len(labels)), proba.columns.get_indexer(labels)]
    wide = MaxentLabeller(beam=125, repairs=False).fit(split[0], five_classes(split[0]))
    assert tuple(wide.predict(short)) == paths[own.reshape(-1, 3).prod(axis=1).argmax()]


@pytest.mark.parametrize("labeller", LABELLERS)
def test_sequence_models_find_the_planted_pattern_in_unseen_speakers(labeller, split):
    train, test = split
    assert not set(train.author) & set(test.author)
    truth, labels = five_classes(test), five_classes(train)
    later = np.isin(truth, ["follow-up", "reaction"])
    models = MaxentLabeller(history=0).fit(train, labels), labeller().fit(train, labels)
    alone, in_sequence = ((m.predict(test) == truth)[later].mean() for m in models)
    assert alone < 0.5 and in_sequence > 0.8


def test_the_model_is_a_converged_logistic_regression_on_named_features(split):
    chats, labels = split[0][:600], five_classes(split[0])[:600]
    earlier = pd.Series(labels).groupby(chats.conversation.to_numpy()).shift
    lags = zip(earlier(1).fillna("none") + " 1", earlier(2).fillna("none") + " 2", strict=True)
    rows = [[*own, *past, "bias"] for own, past in zip(message_features(chats), lags, strict=True)]
    X = MultiLabelBinarizer().fit_transform(rows)
    X = X[:, X.sum(axis=0) > 1]
    X = X / (X.sum(axis=0) / gmean(X.sum(axis=0))) ** 0.25
    exact = LogisticRegression(solver="newton-cg", tol=1e-9, fit_intercept=False).fit(
        X, labels, np.full(600, 10)
    )
    model = MaxentLabeller(history=2, C=10).fit(chats, labels)
    found = model.conditional_proba(chats, labels).to_numpy()
    assert found == pytest.approx(exact.predict_proba(X), abs=0.02)


def test_a_feature_that_one_message_has_is_dropped():
    model = MaxentLabeller().fit(chat("aba", text=["yes", "yes", "no"]), spelled("nsn"))
    assert "AS" in model.coef_.index and "N" not in model.coef_.index


@pytest.mark.parametrize("history", [0, 4])
def test_messages_without_words_get_labels(history):
    chats, labels = chat("abab", text=["", "?", "", "!"]), spelled("nsns")
    assert MaxentLabeller(history).fit(chats, labels).predict(chats).tolist() == labels


@pytest.mark.parametrize("labeller", LABELLERS)
def test_a_labeller_can_be_cross_validated(labeller, split):
    chats = split[0][:1200]
    scores = cross_validate(
        labeller(),
        chats,
        five_classes(chats),
        groups=chats.conversation,
        cv=GroupKFold(2),
        scoring=["accuracy", "f1_macro"],
        error_score="raise",
    )
    assert scores["test_accuracy"].min() > 0.5 and scores["test_f1_macro"].min() > 0.2


def test_a_missing_crf_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn_crfsuite", None)
    with pytest.raises(StyloError, match="needs sklearn-crfsuite"):
        CrfLabeller().fit(chat("ab"), spelled("ns"))


def test_interleaved_conversations_get_the_same_labels(model, split):
    test = split[1][:200]
    mixed = test.sort_values("line", kind="stable")
    assert pd.Series(model.predict(mixed), mixed.index).sort_index().tolist() == list(
        model.predict(test)
    )


@pytest.mark.parametrize("labeller", LABELLERS)
def test_two_classes_are_enough(labeller):
    chats, labels = chat("abab", text=["yes", "no", "yes", "no"]), spelled("nsns")
    assert labeller().fit(chats, labels).predict(chats).tolist() == labels


@pytest.mark.parametrize(
    ("chats", "labels", "cause"),
    [
        (chat("ab"), "n", "2 messages have 1 labels"),
        (chat("ab"), "nn", "two classes"),
        (chat("ab").drop(columns="text"), "ns", "column 'text'"),
        (chat("ab", text=[1, 2]), "ns", "message 0 is int"),
    ],
)
def test_bad_training_data_is_named(chats, labels, cause):
    with pytest.raises(StyloError, match=cause):
        MaxentLabeller().fit(chats, spelled(labels))


def test_conversations_searched_together_get_the_labels_that_each_gets_alone(model, split):
    test = split[1][:300]
    alone = [model.predict(rows) for _, rows in test.groupby("conversation", sort=False)]
    assert len(set(map(len, alone))) > 1
    assert model.predict(test).tolist() == np.concatenate(alone).tolist()


@pytest.mark.parametrize("labeller", LABELLERS)
def test_a_labeller_is_a_scikit_learn_estimator(labeller):
    chats, labels = chat("abab", text=["yes", "no", "yes", "no"]), spelled("nsns")
    model = labeller().fit(chats, spelled("trfr")).fit(chats, pd.Series(labels, [9, 8, 7, 6]))
    assert pickle.loads(pickle.dumps(model)).score(chats, labels) == 1
    with pytest.raises(NotFittedError):
        clone(model).predict(chats)
    for bad in [0, 1, 0, 1], ["normal", None, "suspect", 1]:
        with pytest.raises(StyloError, match="name of a class"):
            model.fit(chats, bad)
    with pytest.raises(StyloError, match="C must"):
        model.set_params(C=0).fit(chats, labels)
