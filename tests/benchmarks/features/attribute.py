"""Attribution of prose and of mail."""

from tests.benchmarks import inputs
from tests.benchmarks.features.feature import CHARACTER_SVM, OWN_WORDS, Feature

FOLDERS = """
from pathlib import Path
def read(folder):
    files = sorted(Path(folder).rglob('*.txt'))
    return [file.read_text('utf-8') for file in files], [file.parent.name for file in files]
"""
ATTRIBUTOR = """
from stylo_utils.attribute.attributor import Attributor
from stylo_utils.read import read_known, read_texts
def attribute(asked, known, method='auto'):
    known = read_known(known)
    return Attributor(method).fit(known.text, known.author).explain(read_texts(asked).text)
"""
DELTA = """
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
def corpus(folder):
    books = Corpus()
    for number, (text, author) in enumerate(zip(*read(folder))):
        books.add_book(author, str(number), text)
    books.tokenise(tokenise_remove_pronouns_en)
    return books
"""
FEATURES = {
    "attribute": Feature(
        inputs.novels, (500, 5000, 50_000), "words a text", "attribute asked --known known",
        (ATTRIBUTOR, "attribute('asked', 'known')"),
        "that SVM, on 26 known and 13 questioned texts",
        (FOLDERS + CHARACTER_SVM, "model.fit(*read('known')).predict(read('asked')[0])"),
    ),
    "attribute mail": Feature(
        inputs.enron, (100, 500, 5000), "messages", "attribute odd.mbox --known in.mbox",
        (ATTRIBUTOR + "import stylo_utils.attribute.svm", "attribute('odd.mbox', 'in.mbox')"),
        "that reader and that SVM",
        (
            OWN_WORDS + CHARACTER_SVM,
            "((_, text),), (who, texts) = own_words('odd.mbox'), zip(*own_words('in.mbox'))\n"
            "model.fit(texts, who).predict([text])",
        ),
    ),
    "Burrows' Delta": Feature(
        inputs.novels, (500, 5000, 50_000), "words a text",
        "attribute asked --known known --method burrows",
        (
            ATTRIBUTOR + "import stylo_utils.attribute.delta",
            "attribute('asked', 'known', 'burrows')",
        ),
        "faststylometry",
        (FOLDERS + DELTA, "calculate_burrows_delta(corpus('known'), corpus('asked'), 150)"),
    ),
}  # fmt: skip
