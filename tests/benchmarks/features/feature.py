"""What a row of `bench_all` is, and the programs that several peers share."""

from collections.abc import Callable
from typing import NamedTuple


class Feature(NamedTuple):
    prepare: Callable  # (folder, amount)
    amounts: tuple[int, int, int]
    unit: str
    command: str | None
    ours: tuple[str, str]  # imports, then the timed code
    peer_name: str
    peer: tuple[str, str]
    # (folder, answers) -> the share that are wrong. Both timed programs must then set `answers`.
    error: Callable | None = None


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
TABLE = "import pandas as pd; table = pd.read_parquet('in.parquet')\n"
