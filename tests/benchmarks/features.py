"""For `bench_all`: each command's input files, the same work from Python, and the usual recipe."""

import mailbox
from collections.abc import Callable
from email.message import EmailMessage
from typing import NamedTuple

from stylo_utils import load_corpus
from stylo_utils.corpora.prose import paragraphs


class Feature(NamedTuple):
    prepare: Callable  # (folder, amount)
    amounts: tuple[int, int, int]
    unit: str
    command: str
    ours: tuple[str, str]  # imports, then the timed code
    peer_name: str
    peer: tuple[str, str]


def write_mbox(path, authors, bodies):
    box = mailbox.mbox(path)
    for author, body in zip(authors, bodies, strict=True):
        message = EmailMessage()
        message["From"] = f"{author}@example.org"
        message.set_content(body)
        box.add(message)
    box.close()


def enron(folder, amount):
    mail = load_corpus("enron")
    mail = mail[mail.author.isin(mail.author.value_counts().index[: max(4, amount // 400)])]
    mail = mail.sample(amount + 1, random_state=7)
    write_mbox(folder / "in.mbox", mail.author[1:], mail.body[1:])
    write_mbox(folder / "odd.mbox", mail.author[:1], mail.body[:1])


def junk(folder, amount):
    mail = load_corpus("enron-spam").sample(amount + 100, random_state=7)
    known = mail[100:]
    parts = {"new": mail[:100], "ham": known[~known.spam], "spam": known[known.spam]}
    for name, part in parts.items():
        write_mbox(folder / f"{name}.mbox", part.mailbox, part.text)


def novels(folder, amount):
    for author, books in load_corpus("novels").groupby("author"):
        *known, asked = (" ".join(text.split(" ")[:amount]) for text in books.text)
        for path, text in {
            f"known/{author}/1.txt": known[0],
            f"known/{author}/2.txt": known[1],
            f"asked/{author}.txt": asked,
        }.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")


def mixed(folder, amount):
    books = load_corpus("novels").drop_duplicates("author").text[-3:]
    long = ([p for p in paragraphs(text) if len(p) > 200][20 : 20 + amount // 3] for text in books)
    text = "\n\n".join(p for turn in zip(*long, strict=True) for p in turn)
    (folder / "mixed.txt").write_text(text, encoding="utf-8")


MAILBOX = """
import email, email.policy, mailbox
def messages(path):
    policy = email.policy.default
    box = mailbox.mbox(path, lambda f: email.message_from_binary_file(f, policy=policy))
    return [(str(m["from"]), m.get_body().get_content()) for m in box]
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
from pathlib import Path
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
def svm(**options):
    return make_pipeline(TfidfVectorizer(sublinear_tf=True, **options), LinearSVC())
"""
FEATURES = {
    "read": Feature(
        enron, (100, 1000, 10_000), "messages", "read in.mbox --json",
        ("import pandas; from stylo_utils import read_mail", "read_mail('in.mbox')"),
        "mailbox, email and email-reply-parser", (OWN_WORDS, "own_words('in.mbox')"),
    ),
    "verify": Feature(
        enron, (100, 500, 5000), "messages", "verify odd.mbox --mail in.mbox",
        (
            "from stylo_utils import read_mail; from stylo_utils.verify.inquiry import inquire",
            "list(inquire(read_mail('odd.mbox'), read_mail('in.mbox')))",
        ),
        "that reader, and a TF-IDF character 1-4-gram SVM, uncalibrated",
        (
            OWN_WORDS + SVM,
            "((claimed, text),), (who, texts) = own_words('odd.mbox'), zip(*own_words('in.mbox'))\n"
            "model = svm(analyzer='char', ngram_range=(1, 4))\n"
            "model.fit(texts, [w == claimed for w in who]).decision_function([text])",
        ),
    ),
    "attribute": Feature(
        novels, (500, 5000, 50_000), "words a text", "attribute asked --known known",
        (
            "from stylo_utils.attribute.attributor import Attributor\n"
            "from stylo_utils.corpora.candidates import read_known, read_texts",
            "known = read_known(['known'])\n"
            "Attributor().fit(known.text, known.author).explain(read_texts('asked').text)",
        ),
        "a TF-IDF character 1-4-gram SVM",
        (
            SVM,
            "known, asked = (sorted(Path(f).rglob('*.txt')) for f in ('known', 'asked'))\n"
            "texts = [p.read_text('utf-8') for p in known + asked]\n"
            "model = svm(analyzer='char', ngram_range=(1, 4))\n"
            "model.fit(texts[:len(known)], [p.parent.name for p in known])\n"
            "model.predict(texts[len(known):])",
        ),
    ),
    "segment": Feature(
        mixed, (9, 30, 300), "paragraphs", "segment mixed.txt --authors 3",
        (
            "from stylo_utils.cluster.segmenter import Segmenter\n"
            "from stylo_utils.corpora.prose import paragraphs, read_prose",
            "Segmenter(3).fit(paragraphs(read_prose('mixed.txt')))",
        ),
        "k-means on TF-IDF character 1-4-grams",
        (
            SVM + "from sklearn.cluster import KMeans",
            "texts = Path('mixed.txt').read_text('utf-8').split('\\n\\n')\n"
            "vectors = TfidfVectorizer(analyzer='char', ngram_range=(1, 4)).fit_transform(texts)\n"
            "KMeans(3, n_init=10, random_state=0).fit(vectors)",
        ),
    ),
    "spam": Feature(
        junk, (100, 1000, 10_000), "examples", "spam new.mbox --ham ham.mbox --spam spam.mbox",
        (
            "from stylo_utils.spam.inbox import filter_mail",
            "list(filter_mail('new.mbox', 'ham.mbox', 'spam.mbox', 20))",
        ),
        "mailbox, email and a TF-IDF word SVM, uncalibrated",
        (
            MAILBOX + SVM,
            "files = 'ham.mbox', 'spam.mbox', 'new.mbox'\n"
            "ham, spam, new = ([body for _, body in messages(file)] for file in files)\n"
            "svm().fit(ham + spam, [0] * len(ham) + [1] * len(spam)).predict(new)",
        ),
    ),
}  # fmt: skip
