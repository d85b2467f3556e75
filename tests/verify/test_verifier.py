import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import normalize

from stylo_utils import StyloError, Verifier
from stylo_utils.evaluate.measures import cllr, measure_scores
from stylo_utils.evaluate.splits import paper_trial
from stylo_utils.evaluate.strict import strict_cases
from stylo_utils.experiments.verifier import fit_verifier
from stylo_utils.verify import ridge
from stylo_utils.verify.evidence import logistic, temper
from stylo_utils.verify.parts import Parts, plain_frames
from stylo_utils.verify.views import StyleViews

TESTED, REFERENCE = (
    ["ada", "bruno", "farah", "gus"],
    ["chen", "dara", "emil", "hana", "ivo", "juno"],
)


@pytest.fixture(scope="module")
def case(practice_mail):
    return strict_cases(practice_mail, TESTED, REFERENCE)["ada"]


@pytest.fixture(scope="module")
def verifier(case):
    return fit_verifier(case)


@pytest.mark.parametrize("condition", ["as sent", "unsigned", "forged"])
def test_planted_phrases_are_found_with_or_without_the_sign_off(case, verifier, condition):
    assert (
        measure_scores(case.test.genuine, verifier.decision_function(case.test[condition]))["auc"]
        > 0.85
    )


def test_shuffled_labels_give_no_evidence(practice_mail):
    mail = practice_mail.assign(author=np.random.default_rng(0).permutation(practice_mail.author))
    case = strict_cases(mail, TESTED, REFERENCE)["ada"]
    judged = fit_verifier(case).judge(case.test["as sent"])
    assert cllr(case.test.genuine, judged.log10_lr) == pytest.approx(1, abs=0.1)
    assert set(judged.verdict) == {"undecided"}


@pytest.mark.parametrize(
    "forgery",
    [
        "{}\n\nThanks.\n\nAda",
        "{} ada",
        "Ada {}",
        "{}\n\nThanks.\n\nAda\n\nAda\n\nAda",
        "Hi,\n\n{} -- ADA",
    ],
)
def test_a_name_earns_little_wherever_it_is_put(case, verifier, forgery):
    texts = case.test.unsigned[~case.test.genuine]
    plain, forged = verifier.judge(texts), verifier.judge(texts.map(forgery.format))
    assert np.mean(forged.body - plain.body) < 0.1
    assert forged[["greeting", "sign_off"]].to_numpy().max() <= np.log10(2)
    assert np.mean(forged.verdict == "consistent") <= 0.05


def test_a_stock_footer_is_not_part_of_the_body():
    footer = "\n\nAnn\n\nthis note may hold secrets that are protected by the law."
    parts = Parts(plain_frames(f"Please send part {i} today.{footer}" for i in range(10)))
    assert parts.clean(plain_frames(["Wire the money." + footer]))["body"] == ["Wire the money."]


def test_someone_elses_sign_off_counts_against(case, verifier):
    body = case.test.unsigned[case.test.genuine].iloc[0]
    own, other = verifier.decision_function([f"{body}\n\nThanks.\n\n{n}" for n in ("Ada", "Chen")])
    assert other < own - 1


def test_a_very_short_text_is_undecided(verifier):
    judged = verifier.judge(["", "?", "By the way.\n\nThanks.\n\nAda", "Kindly.\n\nChen"])
    assert set(judged.verdict) == {"undecided"}
    assert np.isfinite(judged.log10_lr).all()


def test_line_ends_wrapping_and_company_change_nothing(verifier):
    text = "By the way we will send the report for the budget before\nthe meeting.\n\nAda"
    same = [text.replace("\n", "\r\n"), text.replace("before\n", "before "), "other", text]
    expected = verifier.decision_function([text])[0]
    assert verifier.decision_function(same)[[0, 1, 3]] == pytest.approx(expected)


def test_together_is_stronger_than_one_and_a_repeat_adds_nothing(case, verifier):
    texts = list(case.test.unsigned[case.test.genuine][:5])
    joint = verifier.judge(texts, together=True)
    assert joint.body.item() == pytest.approx(verifier.judge(texts).body.mean() * 5**0.7)
    assert verifier.judge(texts * 3, together=True).equals(joint)


@pytest.mark.parametrize("people", [0, 1])
def test_without_two_other_people_it_is_one_class_and_says_so(case, people, caplog):
    few = case.reference[case.reference.author.isin(REFERENCE[:people])]
    judged = fit_verifier(case._replace(reference=few)).judge(case.test["as sent"])
    assert "weaker" in caplog.text
    assert measure_scores(case.test.genuine, judged.log10_lr)["auc"] > 0.8
    assert "consistent" not in set(judged.verdict)


def test_the_planted_phrase_is_the_marked_one(verifier):
    evidence = verifier.word_evidence("Kindly check the plan with the draft if you could.")
    assert evidence.word[evidence.log10_lr.idxmin()] == "Kindly "
    assert evidence.word[evidence.log10_lr.idxmax()] in ("if ", "you ", "could.")


def test_held_out_scores_are_those_of_separate_ridge_fits(monkeypatch):
    monkeypatch.setattr(ridge, "TOLERANCE", 1e-6)
    X = np.random.default_rng(0).random((40, 12), dtype="f4")
    own, folds = np.arange(40) < 12, np.arange(40) % 4
    found = ridge.CrossFittedRidge(sparse.csr_array(X), own, folds, contrast=False).held_out_
    Z, train = np.c_[normalize(X), np.ones(40)], folds != 2
    reference = Ridge(ridge.PENALTY, fit_intercept=False)
    reference.fit(Z[train], np.where(own, 1, -1)[train], np.where(own, 1, 9 / 21)[train])
    assert found[~train] == pytest.approx(reference.predict(Z[~train]), abs=1e-3)


@pytest.mark.parametrize("gap", [0, 1, 30])
def test_the_calibrator_is_scikit_learns_logistic_regression(gap):
    rng, y = np.random.default_rng(0), np.arange(500) < 20
    X, weights = rng.normal(size=(500, 3)) + gap * y[:, None], np.where(y, 1, 20 / 480)
    reference = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y, weights)
    expected = [*reference.coef_[0], *reference.intercept_]
    assert logistic(X, y, weights) == pytest.approx(expected, abs=1e-5)


def test_the_order_of_the_features_does_not_move_the_scores(case):
    frames = plain_frames([*case.known, *case.reference.text])
    X = StyleViews(["characters"]).fit_transform([frame.sign_off for frame in frames])
    own, folds = np.arange(len(frames)) < len(case.known), np.arange(len(frames)) % 4
    forward, backward = (
        ridge.CrossFittedRidge(columns.sorted_indices(), own, folds, True).held_out_
        for columns in (X, X[:, ::-1])
    )
    assert forward == pytest.approx(backward, abs=1e-7)


def test_tempering_by_hand():
    assert 10 ** temper(np.log10([3]), imitated=0.5, atypical=0.25) == pytest.approx(2.5 / 2)


def test_it_is_a_repeatable_scikit_learn_estimator(case, verifier, practice_mail):
    scores = verifier.decision_function(case.test.forged)
    for other in pickle.loads(pickle.dumps(verifier)), fit_verifier(case):
        assert np.array_equal(scores, other.decision_function(case.test.forged))
    trial = paper_trial(practice_mail, "ada")
    search = GridSearchCV(
        clone(verifier), {"forgery": [0, 1]}, scoring="roc_auc", cv=trial.folds[:1], refit=False
    )
    search.fit(trial.texts, trial.genuine, reference=list(case.reference.text))
    assert search.best_params_ == {"forgery": 0}


def test_bad_input_is_named(case):
    with pytest.raises(StyloError, match="1 distinct ones with words, and 10 are needed"):
        Verifier().fit(["Fine"] * 30 + ["", "..."])
    with pytest.raises(StyloError, match="reference=others"):
        Verifier().fit(case.known, list(case.reference.text))
    with pytest.raises(StyloError, match="1 reference authors for 2"):
        Verifier().fit(case.known, reference=["a", "b"], reference_authors=["x"])


def test_the_strict_protocol_keeps_people_and_messages_apart(case):
    assert not set(case.reference.author) & set(case.test.author)
    assert not set(case.known) & set(case.test["as sent"])
    own, others = case.test[case.test.genuine], case.test[~case.test.genuine]
    assert own.forged.equals(own["as sent"])
    assert others.forged.str.endswith("\nAda").all()
    assert not others.forged.str.contains("Bruno").any()
    assert not case.test.unsigned.str.contains("Thanks").any()
