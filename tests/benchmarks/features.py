"""For `bench_all`: each feature's command, the same work from Python, and the best peer we know."""

from collections.abc import Callable
from typing import NamedTuple

from tests.benchmarks import inputs


class Feature(NamedTuple):
    prepare: Callable  # (folder, amount)
    amounts: tuple[int, int, int]
    unit: str
    command: str | None
    ours: tuple[str, str]  # imports, then the timed code
    peer_name: str
    peer: tuple[str, str]


# The parser is written in Rust. The standard library's takes two to twenty times as long.
MAILBOX = """
import mailbox
from fast_mail_parser import parse_email
def messages(path):
    box = mailbox.mbox(path)
    parsed = (parse_email(box.get_bytes(key)) for key in box.keys())
    return [(m.headers["From"][0], "".join(m.text_plain)) for m in parsed]
"""
OWN_WORDS = (
    MAILBOX
    + """
from email_reply_parser import EmailReplyParser
def own_words(path):
    return [(who, EmailReplyParser.parse_reply(body)) for who, body in messages(path)]
"""
)
SVM = """
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
def svm(model=LinearSVC(), **options):
    return make_pipeline(TfidfVectorizer(sublinear_tf=True, **options), model)
"""
CHARACTER_SVM = SVM + "model = svm(analyzer='char', ngram_range=(1, 4))\n"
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
TABLE = "import pandas as pd; table = pd.read_parquet('in.parquet')\n"
WEIGHTS = "import numpy as np; clusterings, weights = np.load('in.npz').values()\n"
CHATS = (
    "import pandas as pd; known, asked = map(pd.read_parquet, ('known.parquet', 'asked.parquet'))\n"
)
CRF = r"""
import re
from sklearn_crfsuite import CRF
def sequences(table):
    for _, chat in table.groupby('conversation'):
        opens = chat.author == chat.author.iloc[0]
        yield [[*re.findall(r'\w+', t.lower()), f'opens={o}'] for t, o in zip(chat.text, opens)]
"""
ONLINE = """
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
"""
READ = Feature(
    inputs.enron,
    (100, 1000, 10_000),
    "messages",
    "read in.mbox --json",
    ("import pandas; from stylo_utils import read_mail", "read_mail('in.mbox')"),
    "mailbox, fast-mail-parser and email-reply-parser",
    (OWN_WORDS, "own_words('in.mbox')"),
)
FEATURES = {
    "read": READ,
    "read Gmail": READ._replace(prepare=inputs.gmail, peer_name="the same"),
    "verify": Feature(
        inputs.enron, (100, 500, 5000), "messages", "verify odd.mbox --mail in.mbox",
        (
            "from stylo_utils import read_mail; from stylo_utils.verify.inquiry import inquire",
            "list(inquire(read_mail('odd.mbox'), read_mail('in.mbox')))",
        ),
        "that reader, and a TF-IDF character 1-4-gram SVM, uncalibrated",
        (
            OWN_WORDS + CHARACTER_SVM,
            "((claimed, text),), (who, texts) = own_words('odd.mbox'), zip(*own_words('in.mbox'))\n"
            "model.fit(texts, [w == claimed for w in who]).decision_function([text])",
        ),
    ),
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
    "segment": Feature(
        inputs.mixed, (9, 30, 300), "paragraphs", "segment mixed.txt --authors 3",
        (
            "from stylo_utils.cluster.segmenter import Segmenter\n"
            "from stylo_utils.read import paragraphs, read_prose",
            "Segmenter(3).fit(paragraphs(read_prose('mixed.txt')))",
        ),
        "k-means on TF-IDF character 1-4-grams",
        (
            "from sklearn.cluster import KMeans\n"
            "from sklearn.feature_extraction.text import TfidfVectorizer",
            "texts = open('mixed.txt', encoding='utf-8').read().split('\\n\\n')\n"
            "vectors = TfidfVectorizer(analyzer='char', ngram_range=(1, 4)).fit_transform(texts)\n"
            "KMeans(3, n_init=10, random_state=0).fit(vectors)",
        ),
    ),
    "spam": Feature(
        inputs.junk, (100, 1000, 10_000), "examples",
        "spam new.mbox --ham ham.mbox --spam spam.mbox",
        (
            "from stylo_utils.spam.inbox import filter_mail",
            "list(filter_mail('new.mbox', 'ham.mbox', 'spam.mbox', 20))",
        ),
        "mailbox, fast-mail-parser and a calibrated TF-IDF word SVM",
        (
            MAILBOX + SVM + "from sklearn.calibration import CalibratedClassifierCV",
            "files = 'ham.mbox', 'spam.mbox', 'new.mbox'\n"
            "ham, spam, new = ([body for _, body in messages(file)] for file in files)\n"
            "model = svm(CalibratedClassifierCV(LinearSVC()))\n"
            "model.fit(ham + spam, [0] * len(ham) + [1] * len(spam)).predict_proba(new)",
        ),
    ),
    "word graphs": Feature(
        inputs.one_author, (25, 250, 2500), "known, as many asked", None,
        (
            TABLE + "from stylo_utils import GraphVerifier",
            "GraphVerifier().fit(table.known).predict(table.asked)",
        ),
        "the same model from networkx graphs and scikit-learn's OneClassSVM",
        (
            TABLE + "from tests import plain",
            "plain.decisions(*([plain.Message(text) for text in table[side]] for side in table))",
        ),
    ),
    "consensus": Feature(
        inputs.clusterings, (50, 500, 5000), "settings", None,
        (
            WEIGHTS + "from stylo_utils.cluster.consensus import consensus",
            "consensus(clusterings, weights)",
        ),
        "one KMeans for each setting of the weights",
        (
            WEIGHTS + "from sklearn.cluster import KMeans",
            "members = np.hstack(list(np.eye(2)[clusterings]))\n"
            "[KMeans(2, n_init=1).fit(members * row) for row in np.repeat(weights, 2, axis=1)]",
        ),
    ),
    "chat": Feature(
        inputs.chats, (300, 1700, 17_000), "messages", None,
        (
            CHATS + "from stylo_utils.chat.labellers import MaxentLabeller",
            "MaxentLabeller().fit(known, known.label).predict(asked)",
        ),
        "sklearn-crfsuite on words, stopped after 100 iterations",
        (
            CHATS + CRF,
            "labels = [list(chat) for _, chat in known.label.groupby(known.conversation)]\n"
            "model = CRF(c2=0.005, max_iterations=100, all_possible_transitions=True)\n"
            "model.fit(list(sequences(known)), labels).predict(list(sequences(asked)))",
        ),
    ),
    "concentrations": Feature(
        inputs.stream, (500, 1500, 15_000), "messages", None,
        (
            TABLE + SVM + "from sklearn.svm import SVC\n"
            "from stylo_utils.spam.concentration import LocalConcentrations",
            "model = make_pipeline(LocalConcentrations(), SVC())\n"
            "model.fit(table.text[::2], table.spam[::2]).predict(table.text[1::2])",
        ),
        "a TF-IDF word SVM",
        (TABLE + SVM, "svm().fit(table.text[::2], table.spam[::2]).predict(table.text[1::2])"),
    ),
    "stream": Feature(
        inputs.stream, (300, 3000, 30_000), "messages", None,
        (
            TABLE + "from stylo_utils.spam.stream import StreamFilter",
            "StreamFilter().process(table.text, table.spam)",
        ),
        "hashed words and one SGD classifier, which learns 60 messages at a time",
        (
            TABLE + ONLINE,
            "X = HashingVectorizer(n_features=2**18).transform(table.text)\n"
            "model = SGDClassifier()\n"
            "for first in range(0, len(table), 60):\n"
            "    batch = slice(first, first + 60)\n"
            "    if first: model.predict(X[batch])\n"
            "    model.partial_fit(X[batch], table.spam[batch], classes=[False, True])",
        ),
    ),
}  # fmt: skip
