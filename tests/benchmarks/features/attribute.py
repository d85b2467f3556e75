"""Attribution of prose and of mail."""

import numpy as np
import pandas as pd

from stylo_utils import load_corpus
from tests.benchmarks import inputs
from tests.benchmarks.features.feature import OWN_WORDS, SVM, Feature

PASSAGES = 4  # questioned, from one book by each author


def novels(folder, amount):
    """Passages of so many words: from the end of two books an author, and spread over a third."""
    truth = []
    for author, books in load_corpus("novels").groupby("author"):
        asked, *known = (text.split(" ") for text in books.text)
        passages = {f"known/{author}/{n}.txt": words[-amount:] for n, words in enumerate(known)}
        for start in np.linspace(0, max(len(asked) - amount, 0), PASSAGES, dtype=int):
            passages[f"asked/{len(truth):03}.txt"] = asked[start : start + amount]
            truth.append(author)
        for path, words in passages.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(" ".join(words), encoding="utf-8")
    pd.to_pickle(truth, folder / "truth")


def mail(folder, amount):
    """Known messages by an author for each 400, and a tenth as many questioned, or 100."""
    sent = load_corpus("enron")
    sent = sent[sent.author.isin(sent.author.value_counts().index[: max(4, amount // 400)])]
    sent = sent.sample(amount + max(amount // 10, 100), random_state=inputs.SEED)
    for name, part in (("in.mbox", sent[:amount]), ("asked.mbox", sent[amount:])):
        inputs.write_mbox(folder / name, inputs.letters(part.author, part.body))
    pd.to_pickle([f"{author}@example.org" for author in sent.author[amount:]], folder / "truth")


def error(folder, answers):
    truth = pd.read_pickle(folder / "truth")
    return np.mean([named != author for named, author in zip(answers, truth, strict=True)])


FOLDERS = """
from pathlib import Path
def read(folder):
    files = sorted(Path(folder).rglob('*.txt'))
    return [file.read_text('utf-8') for file in files], [file.parent.name for file in files]
"""
# As `evaluate.character_svm`, but without Stylo's imports.
CHARACTER_SVM = SVM + "model = svm(analyzer='char', ngram_range=(1, 4), lowercase=False)\n"
ATTRIBUTOR = """
from stylo_utils.attribute import Attributor
from stylo_utils.read import read_known, read_texts
def attribute(asked, known, method='auto'):
    known = read_known(known)
    return Attributor(method).fit(known.text, known.author).predict(read_texts(asked).text)
"""
DELTA = """
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
def corpus(folder):
    books = Corpus()
    for number, (text, author) in enumerate(zip(*read(folder))):
        books.add_book(author, f'{number:03}', text)
    books.tokenise(tokenise_remove_pronouns_en)
    return books
"""
FEATURES = {
    "attribute": Feature(
        novels, (500, 5000, 50_000), "words a text", "attribute asked --known known",
        (ATTRIBUTOR, "answers = attribute('asked', 'known')"),
        "a character SVM, on 26 known and 52 questioned texts",
        (FOLDERS + CHARACTER_SVM, "answers = model.fit(*read('known')).predict(read('asked')[0])"),
        error,
    ),
    "attribute mail": Feature(
        mail, (100, 500, 5000), "messages", "attribute asked.mbox --known in.mbox",
        (ATTRIBUTOR, "answers = attribute('asked.mbox', 'in.mbox')"),
        "that reader and that SVM",
        (
            OWN_WORDS + CHARACTER_SVM,
            "who, texts = zip(*own_words('in.mbox'))\n"
            "answers = model.fit(texts, who).predict([t for _, t in own_words('asked.mbox')])",
        ),
        error,
    ),
    "Burrows' Delta": Feature(
        novels, (500, 5000, 50_000), "words a text",
        "attribute asked --known known --method burrows",
        (ATTRIBUTOR, "answers = attribute('asked', 'known', 'burrows')"),
        "faststylometry",
        (
            FOLDERS + DELTA,
            "deltas = calculate_burrows_delta(corpus('known'), corpus('asked'), 150)\n"
            "answers = deltas.idxmin().sort_index().tolist()",
        ),
        error,
    ),
}  # fmt: skip
