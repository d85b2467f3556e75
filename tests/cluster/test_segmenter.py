import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score, get_scorer

from stylo_utils import StyloError, load_corpus
from stylo_utils.cluster import (
    EnsembleClusterer,
    ProblemSampler,
    Segmenter,
    candidate_runs,
    learn_weights,
    learned_weights,
    matched_accuracy,
    pair_features,
)
from stylo_utils.cluster.linkage import best_cut
from stylo_utils.cluster.runs import run_features
from stylo_utils.cluster.training import _fit_conditional_logit, _fit_threshold
from stylo_utils.evaluate import recorded


@pytest.fixture(scope="module")
def prose():
    return load_corpus("practice-prose")


@pytest.fixture
def sampler(prose):
    return ProblemSampler(prose)


def test_shared_names_chain_paragraphs_together():
    features = pair_features(
        ["We met Zoë.", "Zoë saw Bram.", "Bram's dog on Monday.", "Ask Ivo on Monday."]
    )
    assert features["names: shared"][0, 1:] == pytest.approx([np.log(2), 0, 0])
    assert features["names: connected"][0].tolist() == [True, True, True, False]


def test_wording_is_the_cosine_of_tfidf_vectors():
    common, rare = np.log(4 / 2), np.log(4 / 1)  # of three paragraphs, two or one hold the word
    twice = (1 + np.log(2)) * common
    cosine = twice * common / np.hypot(twice, rare) / np.hypot(common, rare)
    words = pair_features(["tea tea jam", "tea bun", "egg"])["wording: words"]
    assert words[0, 1:] == pytest.approx([cosine - cosine / 3, -cosine / 3])


def test_a_capitalised_common_word_is_no_name():
    assert not pair_features(["the Bank shut", "a Bank or a bank"])["names: shared"].any()


def test_the_narrator_is_judged_outside_quotation_marks():
    texts = [
        "I left my hat.",
        "I sold my car.",
        '"I lost my way," Al said.',
        "“I met my son,” Bo said.",
    ]
    first_person = pair_features(texts)["narrator: first person"]
    assert first_person[0, 1] > 0 > max(first_person[0, 2], first_person[0, 3])


def test_typography_counts_only_where_the_document_varies():
    varied = pair_features(["don't", "won't", "can’t", "never"])["typography: conventions"]
    assert varied[0, 1:] == pytest.approx([2 / 9, -4 / 9, 0])
    assert not pair_features(["don't", "won't", "never"])["typography: conventions"].any()


def test_candidates_are_none_and_every_run_of_under_half():
    runs = ["".join(map(str, row)) for row in candidate_runs(5).astype(int)]
    assert runs == "00000 10000 01000 00100 00010 00001 11000 01100 00110 00011".split()  # noqa: SIM905


def test_run_features_equal_means_taken_one_run_at_a_time():
    odds = np.random.default_rng(0).normal(size=(7, 7))
    odds += odds.T
    usual, found = odds[np.triu_indices(7, 1)].mean(), run_features({}, odds)["run: to the host"]
    slow = [odds[run][:, ~run].mean() - usual for run in candidate_runs(7)[1:].astype(bool)]
    assert found == pytest.approx([0, *slow])


def test_problems_have_the_shapes_of_pan(sampler):
    texts, authors = sampler.mixed(4, "whole book")
    assert len(set(texts)) == 30 and np.bincount(authors, minlength=4).min() >= 3
    problems = [sampler.intrusive("one passage") for _ in range(30)]
    assert {len(texts) for texts, _ in problems} == {20}
    assert all((candidate_runs(20) == authors).all(axis=1).any() for _, authors in problems)
    assert 0 < sum(authors.any() for _, authors in problems) < 30


def test_planted_authors_are_found_and_counted(sampler):
    for k in (2, 3, 4):
        texts, authors = sampler.mixed(k, "whole book")
        labels = Segmenter().fit_predict(texts)
        assert len(set(labels)) == k and matched_accuracy(authors, labels) > 0.9


def test_planted_intruders_are_found_and_none_is_an_answer(sampler):
    problems = [sampler.intrusive("one passage") for _ in range(12)]
    answers = np.array([Segmenter(intruder=True).fit_predict(texts) for texts, _ in problems])
    truths = np.array([authors for _, authors in problems])
    assert (answers == truths).mean() > 0.95 > (truths == 0).mean()
    assert not answers[~truths.any(axis=1)].any(axis=1).all()


def test_one_name_throughout_is_one_author():
    texts = [f"Then Quill {verb}." for verb in ("ran", "sat", "slept", "woke", "ate", "left")]
    assert not Segmenter().fit_predict(texts).any()


def test_the_order_of_shuffled_paragraphs_does_not_matter(sampler):
    texts, _ = sampler.mixed(3, "whole book")
    forward, backward = (Segmenter(3).fit(t).same_author_ for t in (texts, texts[::-1]))
    assert forward == pytest.approx(backward[::-1, ::-1])


def test_weights_can_be_learned_and_used(prose):
    train, test = ProblemSampler(prose[:18]), ProblemSampler(prose[18:])
    mixed = [train.mixed(2, "whole book", size=12) for _ in range(12)]
    weights = learn_weights(mixed, [train.intrusive("whole book", size=10) for _ in range(20)])
    texts, authors = test.mixed(2, "whole book", size=12)
    assert matched_accuracy(authors, clone(Segmenter(2, weights=weights)).fit_predict(texts)) > 0.9
    texts, authors = test.shuffled(list(test.books)[:2], [7, 3], "long", "whole book", run=7)
    assert Segmenter(intruder=True, weights=weights).fit_predict(texts).tolist() == authors.tolist()


def test_the_shipped_weights_are_those_that_training_was_recorded_to_give():
    trained = recorded("clustering/training").set_index(["stage", "feature"])["trained again"]
    assert learned_weights().to_dict() == pytest.approx(trained.to_dict(), abs=1e-3)


def test_changing_a_copy_of_the_weights_leaves_the_defaults_alone():
    weights = learned_weights()
    weights[:] = 0
    assert learned_weights().all()


def test_training_refuses_an_intruder_who_has_two_runs():
    texts = ["One.", "Two.", "Three.", "Four.", "Five."]
    with pytest.raises(StyloError, match="one run"):
        learn_weights([(texts, [0, 0, 1, 1, 1])], [(texts, [1, 0, 1, 0, 0])])


def test_a_conditional_logit_between_two_candidates_is_logistic_regression():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 2))
    y = (X[:, 0] + rng.normal(size=60) > 0).astype(int)
    candidates = [pd.DataFrame([[0, 0], row]) for row in X]
    scale = pd.concat(candidates).std().to_numpy() + 1e-3
    model = LogisticRegression(fit_intercept=False, tol=1e-8).fit(X / scale, y, np.full(60, 0.5))
    found = _fit_conditional_logit(candidates, y.tolist())
    assert found.tolist() == pytest.approx(model.coef_[0] / scale, abs=1e-4)


def test_the_threshold_decides_how_many_authors_there_are_and_is_fitted():
    same_author = np.array([[1, 0.35, 0], [0.35, 1, 0], [0, 0, 1]])
    assert best_cut(same_author, 0.3).tolist() == [0, 0, 1]
    assert best_cut(same_author, 0.4).tolist() == [0, 1, 2]
    assert _fit_threshold([same_author], [[0, 0, 1]]).threshold < 0.35
    assert _fit_threshold([same_author], [[0, 1, 2]]).threshold > 0.35


@pytest.mark.parametrize("method", [Segmenter, EnsembleClusterer])
def test_a_clusterer_can_be_cloned_and_scored_on_another_document(method, sampler):
    (first, _), (second, authors) = (sampler.mixed(2, "whole book", size=n) for n in (8, 10))
    model = method(2).fit(first)
    score = get_scorer("adjusted_rand_score")(model, second, authors)
    assert score == adjusted_rand_score(authors, method(2).fit_predict(second))
    assert len(model.labels_) == 8
    with pytest.raises(NotFittedError):
        clone(model).explain()


def test_a_long_document_is_judged_in_passages_and_says_so(sampler, caplog):
    texts = [text for author in ("Elm", "Oak", "Elm") for text in sampler.books[author][0][0]]
    model = Segmenter(2).fit(texts)
    assert model.labels_.tolist() == [0] * 100 + [1] * 100 + [0] * 100
    assert len(model.explain()) == 300 and "within 5 paragraphs" in caplog.text


def test_the_explanation_names_the_feature_and_the_words():
    texts = [
        f"They saw {name} {verb}." for name in ("Quill", "Marsh") for verb in ("go", "sit", "eat")
    ]
    table = Segmenter(2).fit(texts).explain()
    assert table.author.tolist() == [0, 0, 0, 1, 1, 1]
    assert set(table.cue) <= {"names", "wording"} and table.support.between(0.5, 1).all()
    assert table.marks.tolist() == ["Quill"] * 3 + ["Marsh"] * 3


@pytest.mark.parametrize("method", [Segmenter, EnsembleClusterer])
@pytest.mark.parametrize("options", [{}, {"n_authors": 2}, {"intruder": True}])
@pytest.mark.parametrize(
    "texts", [["a", "", "* * *"], ["Same."] * 4, ["你好。", "再见。", "谢谢。"]]
)
@pytest.mark.filterwarnings("error")
def test_odd_paragraphs_get_an_answer(method, options, texts):
    table = method(**options).fit(texts).explain()
    assert len(table) == len(texts) and table.notna().all(axis=None)


@pytest.mark.parametrize("method", [Segmenter, EnsembleClusterer])
@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        ([], {}, "empty"),
        ("one string", {}, "not one string"),
        (["One."], {}, "at least 2"),
        (["One.", "Two."], {"intruder": True}, "at least 3"),
        (["One.", "Two."], {"n_authors": 3}, r"fewer paragraphs \(2\) than authors \(3\)"),
        (["One.", "Two."], {"n_authors": 1}, "from 2 to"),
        (["One.", "Two."], {"n_authors": 2, "intruder": True}, "not both"),
        (["1", "2"], {}, "no words"),
    ],
)
def test_bad_input_is_named(method, texts, options, cause):
    with pytest.raises(StyloError, match=cause):
        method(**options).fit(texts)


def test_real_novelists_whom_the_weights_never_saw(real_corpus):
    sampler = ProblemSampler(
        real_corpus("novels").query("author in ['Forster', 'Haggard', 'Morris']"), seed=9
    )
    mixed = [sampler.mixed(2 + i % 2, "one passage") for i in range(10)]
    assert np.mean([matched_accuracy(y, Segmenter().fit_predict(x)) for x, y in mixed]) > 70 / 90
    intrusive = [sampler.intrusive("one passage") for _ in range(10)]
    assert np.mean([Segmenter(intruder=True).fit_predict(x) == y for x, y in intrusive]) > 74 / 80
