"""The spam filters."""

from tests.benchmarks import inputs
from tests.benchmarks.features.feature import MAILBOX, SVM, TABLE, Feature

ONLINE = """
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import SGDClassifier
"""
FEATURES = {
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
