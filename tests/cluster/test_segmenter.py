import numpy as np
import pytest
from sklearn.base import clone

from stylo_utils import StyloError, load_corpus
from stylo_utils.cluster.cues import pair_cues
from stylo_utils.cluster.ensemble import EnsembleClusterer
from stylo_utils.cluster.matching import matched_accuracy
from stylo_utils.cluster.odds import candidate_runs, run_cues
from stylo_utils.cluster.problems import Shelf
from stylo_utils.cluster.segmenter import Segmenter
from stylo_utils.cluster.training import learn_weights


@pytest.fixture(scope="module")
def prose():
    return load_corpus("practice-prose")


@pytest.fixture
def shelf(prose):
    return Shelf(prose)


def test_shared_names_chain_paragraphs_into_a_cast():
    cues = pair_cues(
        ["We met Zoë.", "Zoë saw Bram.", "Bram's dog on Monday.", "Ask Ivo on Monday."]
    )
    assert cues["names: shared"][0, 1:] == pytest.approx([np.log(2), 0, 0])
    assert cues["names: one cast"][0].tolist() == [True, True, True, False]


def test_a_capitalised_common_word_is_no_name():
    assert not pair_cues(["the Bank shut", "a Bank or a bank"])["names: shared"].any()


def test_the_narrator_is_judged_outside_quotation_marks():
    texts = [
        "I left my hat.",
        "I sold my car.",
        '"I lost my way," Al said.',
        "“I met my son,” Bo said.",
    ]
    first_person = pair_cues(texts)["narrator: first person"]
    assert first_person[0, 1] > 0 > max(first_person[0, 2], first_person[0, 3])


def test_typography_counts_only_where_the_document_varies():
    varied = pair_cues(["don't", "won't", "can’t", "never"])["typography: conventions"]
    assert varied[0, 1:] == pytest.approx([2 / 9, -4 / 9, 0])
    assert not pair_cues(["don't", "won't", "never"])["typography: conventions"].any()


def test_candidates_are_none_and_every_run_of_under_half():
    runs = ["".join(map(str, row)) for row in candidate_runs(5).astype(int)]
    assert runs == "00000 10000 01000 00100 00010 00001 11000 01100 00110 00011".split()  # noqa: SIM905


def test_run_cues_equal_means_taken_one_run_at_a_time():
    odds = np.random.default_rng(0).normal(size=(7, 7))
    odds += odds.T
    usual, found = odds[np.triu_indices(7, 1)].mean(), run_cues({}, odds)["run: across"]
    slow = [odds[run][:, ~run].mean() - usual for run in candidate_runs(7)[1:].astype(bool)]
    assert found == pytest.approx([0, *slow])


def test_problems_have_the_shapes_of_pan(shelf):
    texts, authors = shelf.mixed(4, "whole book")
    assert len(set(texts)) == 30 and np.bincount(authors, minlength=4).min() >= 3
    problems = [shelf.intrusive("one passage") for _ in range(30)]
    assert {len(texts) for texts, _ in problems} == {20}
    assert all((candidate_runs(20) == authors).all(axis=1).any() for _, authors in problems)
    assert 0 < sum(authors.any() for _, authors in problems) < 30


def test_planted_authors_are_found_and_counted(shelf):
    for k in (2, 3, 4):
        texts, authors = shelf.mixed(k, "whole book")
        labels = Segmenter().fit_predict(texts)
        assert len(set(labels)) == k and matched_accuracy(authors, labels) > 0.9


def test_planted_intruders_are_found_and_none_is_an_answer(shelf):
    problems = [shelf.intrusive("one passage") for _ in range(12)]
    answers = np.array([Segmenter(intruder=True).fit_predict(texts) for texts, _ in problems])
    truths = np.array([authors for _, authors in problems])
    assert (answers == truths).mean() > 0.95 > (truths == 0).mean()
    assert not answers[~truths.any(axis=1)].any(axis=1).all()


def test_one_cast_throughout_is_one_author():
    texts = [f"Then Quill {verb}." for verb in ("ran", "sat", "slept", "woke", "ate", "left")]
    assert not Segmenter().fit_predict(texts).any()


def test_the_order_of_shuffled_paragraphs_does_not_matter(shelf):
    texts, _ = shelf.mixed(3, "whole book")
    forward, backward = (Segmenter(3).fit(t).same_author_ for t in (texts, texts[::-1]))
    assert forward == pytest.approx(backward[::-1, ::-1])


def test_weights_can_be_learned_and_used(prose):
    train, test = Shelf(prose[:18]), Shelf(prose[18:])
    mixed = [train.mixed(2, "whole book", size=12) for _ in range(12)]
    weights = learn_weights(mixed, [train.intrusive("whole book", size=10) for _ in range(20)])
    texts, authors = test.mixed(2, "whole book", size=12)
    assert matched_accuracy(authors, clone(Segmenter(2, weights=weights)).fit_predict(texts)) > 0.9
    texts, authors = test.shuffled(list(test.books)[:2], [7, 3], "long", "whole book", run=7)
    assert Segmenter(intruder=True, weights=weights).fit_predict(texts).tolist() == authors.tolist()


def test_a_long_document_is_judged_in_passages_and_says_so(shelf, caplog):
    texts = [text for author in ("Elm", "Oak", "Elm") for text in shelf.books[author][0][0]]
    model = Segmenter(2).fit(texts)
    assert model.labels_.tolist() == [0] * 100 + [1] * 100 + [0] * 100
    assert len(model.explain()) == 300 and "within 5 paragraphs" in caplog.text


def test_the_explanation_names_the_cue_and_the_words():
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
    shelf = Shelf(real_corpus("novels").query("author in ['Forster', 'Haggard', 'Morris']"), seed=9)
    mixed = [shelf.mixed(2 + i % 2, "one passage") for i in range(10)]
    assert np.mean([matched_accuracy(y, Segmenter().fit_predict(x)) for x, y in mixed]) > 70 / 90
    intrusive = [shelf.intrusive("one passage") for _ in range(10)]
    assert np.mean([Segmenter(intruder=True).fit_predict(x) == y for x, y in intrusive]) > 74 / 80
