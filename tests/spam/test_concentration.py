import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from stylo_utils import StyloError, load_corpus
from stylo_utils.spam import SELECTORS, Concentrations, LocalConcentrations, tokenise
from stylo_utils.spam.concentration import proclivity

TEXTS = ["re the plan plan memo", "re plan cash", "re the cash win", "re win win cash pills"]
SPAM = np.array([False, False, True, True])


def by_word(formula):
    terms = tokenise(TEXTS)
    return dict(zip(terms.vocabulary, formula(terms, SPAM), strict=True))


def libraries(model):
    return set(model.self_library_.to_pylist()), set(model.non_self_library_.to_pylist())


def test_proclivity_by_hand():
    assert by_word(proclivity) == {
        "re": 0, "the": 0, "plan": 1, "memo": 0.5, "cash": -0.5, "win": -1, "pills": -0.5,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("information gain", [1, 0, 1 - 0.75 * (np.log2(3) - 2 / 3)]),
        ("document frequency", [2, 2, 3]),
        ("term frequency variance", [2 * 1.5**2, 0, 2 * 0.5**2]),
    ],
)
def test_selectors_by_hand(selector, expected):
    found = by_word(SELECTORS[selector])
    assert [found[word] for word in ("plan", "the", "cash")] == pytest.approx(expected)


def test_libraries_are_the_two_ends_of_the_queue_without_trivial_words():
    texts = [f"subject {text}" for text in TEXTS]  # in every message, and not a stop word
    model = Concentrations(0.4, 0.6).fit(texts, SPAM)
    assert libraries(model) == ({"plan", "memo"}, {"win", "cash", "pills"})
    assert model.transform(["plan plan win cash new", ""]).tolist() == [[0.25, 0.5], [0, 0]]


@pytest.mark.parametrize(
    ("settings", "text", "expected"),
    [
        ((2, None), "plan memo win new cash", [1, 0, 0, 2 / 3]),
        ((3, None), "win", [0, 0, 0, 0, 0, 1]),
        ((2, 2), "plan win cash cash memo", [0.5, 0.5, 0, 1]),  # "memo" is past the last window
        ((3, 2), "plan memo win", [1, 0, 0, 1, 1, 0]),
        ((2, 150), "plan new", [0.5, 0, 0.5, 0]),
        ((2, None), "", [0] * 4),
        ((2, 150), "", [0] * 4),
    ],
)
def test_windows_by_hand(settings, text, expected):
    model = LocalConcentrations(*settings, share=1).fit(TEXTS, SPAM)
    assert model.transform(["pills", text])[1] == pytest.approx(expected)


def test_detector_sets_come_from_the_selected_terms():
    assert libraries(LocalConcentrations(share=0.3).fit(TEXTS, SPAM)) == ({"plan"}, {"win"})


@pytest.mark.parametrize("model", [Concentrations(), LocalConcentrations()])
def test_tokenising_the_test_fold_alongside_leaks_nothing(model):
    mail = load_corpus("practice-spam")[:300]
    together = libraries(model.fit(tokenise(mail.text)[150:], mail.spam[150:]))
    assert together == libraries(model.fit(mail.text[150:], mail.spam[150:]))


def test_it_works_in_a_grid_search():
    mail = load_corpus("practice-spam")[:400]
    grid = {"localconcentrations__windows": [1, 3]}
    search = GridSearchCV(make_pipeline(LocalConcentrations(), SVC()), grid, cv=2)
    assert search.fit(mail.text, mail.spam).best_score_ > 0.85


@pytest.mark.parametrize(
    ("model", "texts", "cause"),
    [
        (Concentrations(0.6, 0.6), TEXTS, "add up to 1"),
        (Concentrations(), ["", "the", "", "a"], "libraries are empty"),
        (LocalConcentrations(selector="luck"), TEXTS, "no selector 'luck'"),
        (LocalConcentrations(length=0), TEXTS, "length must be 1 or more"),
    ],
)
def test_refusals(model, texts, cause):
    with pytest.raises(StyloError, match=cause):
        model.fit(texts, SPAM)
