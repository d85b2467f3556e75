"""Reading mailboxes."""

from tests.benchmarks import inputs
from tests.benchmarks.features.feature import OWN_WORDS, Feature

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
}  # fmt: skip
