import pickle

import numpy as np
import pytest
from sklearn import config_context, svm
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from stylo_utils import GraphVerifier, StyloError
from stylo_utils.evaluate.grid import fold_scores, measure_folds
from stylo_utils.evaluate.splits import paper_trial
from stylo_utils.experiments.graph import models
from stylo_utils.text.graphs import WordGraphs
from tests import plain

GRID = models.TABLE_1 | models.TABLE_2


@pytest.fixture(scope="module")
def trial(practice_mail):
    return paper_trial(practice_mail, "ada")


def auc(trial):
    return measure_folds(fold_scores(trial, {"model": [GraphVerifier()]})).auc.item()


def test_a_planted_sign_off_is_found(trial):
    assert auc(trial) > 0.9
    weights = GraphVerifier().fit(trial.texts[trial.genuine > 0]).feature_weights()
    assert set(list(weights)[:2]) == {"ada", "thanks"}


def test_planted_phrases_are_selected(practice_mail):
    known = practice_mail.query("author == 'juno'").text
    assert {"actually", "you → chance"} <= GraphVerifier(nodes=0.1).fit(
        known
    ).feature_weights().keys()


def test_shuffled_labels_give_chance(practice_mail):
    shuffled = practice_mail.assign(
        author=np.random.default_rng(0).permutation(practice_mail.author)
    )
    aucs = [auc(paper_trial(shuffled, author)) for author in ("ada", "chen", "gus", "juno")]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.04)


def test_counting_all_messages_at_once_leaks_nothing_into_training(trial):
    shared = fold_scores(trial, GRID, WordGraphs().fit_transform(trial.texts))
    graphs = WordGraphs()
    apart = fold_scores(trial, {name: (graphs, *steps) for name, steps in GRID.items()})
    assert shared.score.to_numpy() == pytest.approx(apart.score.to_numpy(), abs=1e-6)


@pytest.mark.parametrize("corpus", ["practice", "enron"])
def test_the_grid_decides_as_the_plain_version_does(corpus, trial, real_corpus):
    if corpus == "enron":
        trial = paper_trial(real_corpus("enron", "ten"), "tholt-j")
    trial = trial._replace(folds=trial.folds[:1])
    ours = fold_scores(trial, GRID, WordGraphs().fit_transform(trial.texts))
    sides = ([plain.Message(text) for text in trial.texts[rows]] for rows in trial.folds[0])
    for method, expected in plain.decisions(*sides, GRID).items():
        assert np.mean((ours[ours.method == method].score >= 0) == expected) > 0.99, method


@pytest.mark.parametrize("name", GRID | models.SIMPLE_CLASSIFIERS | models.CONTROL)
def test_every_pipeline_survives_clone_and_pickle(name, trial):
    steps = (GRID | models.SIMPLE_CLASSIFIERS | models.CONTROL)[name]
    pipeline = clone(make_pipeline(WordGraphs(), *steps)).fit(trial.texts[:60])
    restored = pickle.loads(pickle.dumps(pipeline))
    questioned = trial.texts[-20:]
    assert np.array_equal(
        pipeline.decision_function(questioned), restored.decision_function(questioned)
    )


def test_grid_search_works_on_texts_and_on_counts(trial):
    options = {"scoring": "accuracy", "cv": trial.folds, "error_score": "raise"}
    on_texts = GridSearchCV(GraphVerifier(), {"nu": [0.15, 0.8]}, **options)
    pipeline = make_pipeline(*GRID[models.PAPERS_MODEL])
    on_counts = GridSearchCV(pipeline, {"oneclasssvm__nu": [0.15, 0.8]}, **options)
    on_texts.fit(trial.texts, trial.genuine)
    on_counts.fit(WordGraphs().fit_transform(trial.texts), trial.genuine)
    assert on_texts.best_params_ == {"nu": 0.15}
    assert on_counts.best_score_ == pytest.approx(on_texts.best_score_)


def test_a_questioned_message_without_words_is_scored(trial):
    assert GraphVerifier().fit(trial.texts[:60]).predict(["", "?!"]).tolist() == [-1, -1]


def test_nested_tuning_never_looks_at_the_test_fold(trial):
    def first_pick(texts):
        changed, counts = trial._replace(texts=texts), WordGraphs().fit_transform(texts)
        picks = models.tune(changed, counts, models.sweep(changed, counts)).query("fold == 0")
        return picks.set_index("method")[["size", "nu"]].apply(tuple, axis=1)

    test, swapped = trial.folds[0][1], trial.texts.copy()
    swapped[test] = swapped[test[::-1]]
    before, after = first_pick(trial.texts), first_pick(swapped)
    assert before["tuned on training mail"] == after["tuned on training mail"]
    assert before["tuned on the test fold"] != after["tuned on the test fold"]


@pytest.mark.parametrize("name", models.TABLE_2)
def test_scikit_learns_own_svm_takes_every_representation(name, trial):
    pipeline = clone(make_pipeline(WordGraphs(), *GRID[name][:2], svm.OneClassSVM()))
    assert set(pipeline.fit(trial.texts[:60]).predict(trial.texts[:60])) == {-1, 1}


def test_too_many_messages_are_refused_before_any_is_read():
    with pytest.raises(StyloError, match="too many known messages: 10,001"):
        GraphVerifier().fit([""] * 10_001)  # reading them would find "no words"


def test_a_score_depends_on_neither_the_other_questioned_messages_nor_an_earlier_fit(trial):
    model, questioned = GraphVerifier().fit(trial.texts[:60]), list(trial.texts[-11:])
    expected = np.tile(model.decision_function(questioned), 100)
    refitted = GraphVerifier().fit(questioned).fit(trial.texts[:60])
    assert refitted.decision_function(iter(questioned * 100)) == pytest.approx(expected)


def test_scikit_learns_setting_for_pandas_output_changes_nothing(trial):
    known = trial.texts[:60]
    with config_context(transform_output="pandas"):
        found = GraphVerifier().fit(known).decision_function(known)
    assert np.array_equal(found, GraphVerifier().fit(known).decision_function(known))
