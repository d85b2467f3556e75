"""The runs behind `attribution`'s tables."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from stylo_utils.attribute.attributor import Attributor
from stylo_utils.attribute.base import means
from stylo_utils.attribute.lineup import Lineup
from stylo_utils.attribute.svm import CharacterSVM
from stylo_utils.attribute.vote_veto import CONFIGURATIONS, VoteVeto
from stylo_utils.corpora.load import load_corpus
from stylo_utils.errors import StyloError
from stylo_utils.evaluate.jobs import run_jobs
from stylo_utils.evaluate.pan_problems import problems
from stylo_utils.evaluate.splits import by_date
from stylo_utils.text.chunks import pieces
from stylo_utils.text.frame import unsigned
from stylo_utils.text.information import information_gain
from stylo_utils.text.parsing import english, parse_statistics
from stylo_utils.text.statistics import basic_statistics
from stylo_utils.text.tokens import wording

FAST: dict[str, Callable] = {
    "Burrows' Delta": partial(Attributor, "burrows"),
    "cosine Delta": partial(Attributor, "cosine"),
    "default": Attributor,
}
RIVALS = {"character SVM": CharacterSVM, **FAST}


def tables(
    few: int, many: int, slow_rounds: int, rounds: int
) -> Iterator[tuple[str, pd.DataFrame]]:
    """`few` and `many` are messages an author. Every job is handed its texts."""
    mail, books, papers = load_corpus("enron", "fifty"), *map(load_corpus, ["novels", "federalist"])
    others = load_corpus("enron").query("author not in @mail.author").text[::3]
    known, asked = unsigned_mail(mail, few)
    jobs = {
        "gain": (gains, known, books),
        "enron": (enron, known, asked, others),
        "enron_large": (enron_large, *unsigned_mail(mail, many)),
        "enron_open": (enron_open, known, asked),
        "whole_novels": (whole_novels, books),
        "federalist": (federalist, papers),
    }
    yield from zip(jobs, run_jobs("tables", call, jobs.values()), strict=True)
    # The essays are the report's "texts from different data sets".
    solved = ((*p, papers.text if p[0] < slow_rounds else None) for p in problems(books, rounds))
    yield "novels", pd.concat(run_jobs("novels", _solve, solved))


def unsigned_mail(mail: pd.DataFrame, most: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Up to `most` random messages an author, without sign-offs or repeats, split by date."""
    mail = mail.sample(frac=1, random_state=0).groupby("author").head(2 * most)
    mail = mail.assign(text=mail.text.map(unsigned))
    said = wording(mail.text)
    return by_date(mail[(said != "") & ~said.duplicated()].groupby("author").head(most))


def ensemble_answers(model: VoteVeto, texts: pd.Series) -> dict[str, np.ndarray]:
    """Whom each space names alone, and each way of combining the spaces."""
    spaces = model.probabilities(texts)
    stack = LogisticRegression(solver="newton-cg")
    stack.fit(np.hstack(list(model.held_out_.values())), model.authors_)
    scores = {
        **{f"{name} alone": p for name, p in spaces.items()},
        **{f"vote and veto: {c}": sum(model.ballots(spaces, c).values()) for c in CONFIGURATIONS},
        "averaging": sum(spaces.values()),
        "stacking": stack.predict_proba(np.hstack(list(spaces.values()))),
    }
    return {name: model.classes_[np.argmax(score, axis=1)] for name, score in scores.items()}


def gains(mail: pd.DataFrame, books: pd.DataFrame) -> pd.DataFrame:
    """The report's Table 1. A row is a message or a whole novel, parsed in eight places."""
    if english() is None:
        raise StyloError("this experiment needs spaCy's English model, which cannot be had")
    tables = []
    for corpus, texts in (("mail", mail), ("novels", books)):
        cut = pieces(texts.text)
        spaces = {"basic statistics": basic_statistics(texts.text)} | {
            name: pd.DataFrame(means(table.to_numpy(), cut.index), columns=table.columns)
            for name, table in parse_statistics(list(cut), keep=True).items()
        }
        shuffles = [texts.author.sample(frac=1, random_state=seed) for seed in range(3)]
        for space, table in spaces.items():
            gain = information_gain(table, texts.author).rename_axis("feature")
            chance = sum(information_gain(table, authors) for authors in shuffles) / len(shuffles)
            ranked = gain.to_frame("gain").assign(chance=chance, rank=range(1, len(gain) + 1))
            tables.append(ranked.reset_index().assign(corpus=corpus, space=space))
    return pd.concat(tables)[["corpus", "space", "rank", "feature", "gain", "chance"]]


def enron(known: pd.DataFrame, asked: pd.DataFrame, others: pd.Series) -> pd.DataFrame:
    model = VoteVeto(outside=others, keep_parses=True).fit(known.text, known.author)
    return _by_author(ensemble_answers(model, asked.text) | _answers(RIVALS, known, asked), asked)


def enron_large(known: pd.DataFrame, asked: pd.DataFrame) -> pd.DataFrame:
    methods = {"character SVM": CharacterSVM, "default": Attributor}
    return _by_author(_answers(methods, known, asked), asked)


def enron_open(known: pd.DataFrame, asked: pd.DataFrame) -> pd.DataFrame:
    """Every second author is a candidate, and the rest are strangers."""
    known = known[known.author.isin(sorted(set(known.author))[::2])]
    named = Attributor(open_set=True).fit(known.text, known.author).predict(asked.text)
    writer = np.where(asked.author.isin(known.author), "candidate", "stranger")
    answer = np.select([pd.isna(named), named == asked.author], ["none", "true author"], "other")
    return (
        pd.DataFrame({"writer": writer, "answer": answer}).value_counts().sort_index().reset_index()
    )


def whole_novels(books: pd.DataFrame) -> pd.DataFrame:
    """All 13 authors, with each book questioned once."""
    turn, tables = books.groupby("author").cumcount(), []
    for held in (turn == number for number in range(3)):
        answers = _answers(FAST, books[~held], books[held])
        tables.append(books[held][["author", "title"]].assign(**answers))
    return pd.concat(tables).sort_index()


def federalist(papers: pd.DataFrame) -> pd.DataFrame:
    """Hamilton or Madison? Each method is first checked on the undisputed papers."""
    known = papers[papers.author.isin(["Hamilton", "Madison"])]
    asked = papers[papers.author == "disputed"]
    rows = []
    for name, method in (RIVALS | {"vote and veto: terms": VoteVeto}).items():
        folds, scoring = StratifiedKFold(3), "balanced_accuracy"
        check = cross_val_score(method(), known.text, known.author, cv=folds, scoring=scoring)
        hamilton, madison = method().fit(known.text, known.author).decision_function(asked.text).T
        lean = {"method": name, "checked": check.mean(), "toward_madison": madison - hamilton}
        rows.append(asked[["title"]].assign(**lean))
    return pd.concat(rows)


def _solve(
    number: int, shape: str, known: pd.DataFrame, asked: pd.DataFrame, essays: pd.Series | None
) -> pd.DataFrame:
    """One problem, closed and open. Without `essays`, only the fast methods run."""
    inside, truth = asked[asked.candidate], asked.author.where(asked.candidate, "other")
    shut = ["Burrows' Delta"] if essays is None else ["character SVM", "Burrows' Delta"]
    closed, opened = _answers({name: RIVALS[name] for name in shut}, known, inside), {}
    for name, method in (("cosine Delta", "cosine"), ("default", "auto")):
        answers = Lineup(known.text, known.author, None, method, True).answers(list(asked.text))
        closed[name], opened[name] = (
            answers.nearest[asked.candidate],
            answers.author.fillna("other"),
        )
    opened["always none"] = np.full(len(asked), "other")
    if essays is not None:
        model = VoteVeto(outside=essays, keep_parses=True).fit(known.text, known.author)
        closed |= ensemble_answers(model, inside.text)
        model.fit([*known.text, *essays[:4]], [*known.author, *["other"] * 4])
        opened |= {k: v for k, v in ensemble_answers(model, asked.text).items() if "veto" in k}
    rows = [
        (number, shape, task, method, (named == right).sum(), len(right))
        for task, answers, right in (("closed", closed, inside.author), ("open", opened, truth))
        for method, named in answers.items()
    ]
    return pd.DataFrame(rows, columns=["round", "shape", "task", "method", "right", "of"])


def _answers(methods: dict, known: pd.DataFrame, asked: pd.DataFrame) -> dict[str, np.ndarray]:
    return {
        k: make().fit(known.text, known.author).predict(asked.text) for k, make in methods.items()
    }


def _by_author(answers: dict[str, np.ndarray], asked: pd.DataFrame) -> pd.DataFrame:
    right = pd.DataFrame(answers).eq(asked.author.to_numpy(), axis=0)
    table = right.groupby(asked.author.to_numpy()).mean().rename_axis("author").reset_index()
    return table.melt("author", var_name="method", value_name="accuracy")
