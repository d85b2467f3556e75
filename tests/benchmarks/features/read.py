"""Reading mailboxes. A message is wrong if its own words are; layout is not compared."""

import json
import re
from itertools import cycle, islice

import numpy as np
import pandas as pd

from stylo_utils import load_corpus
from stylo_utils.experiments import own_words_audit
from tests.benchmarks import inputs
from tests.benchmarks.features.feature import OWN_WORDS, Feature


def audited_enron():
    """The messages whose cleaning a model-labelled audit confirmed. They favour Stylo."""
    audit = own_words_audit()
    return load_corpus("enron").merge(audit).query("not (holds_others_words or lost_own_words)")


def words(text):
    return re.findall(r"[^\W_]+", text)


def enron(folder, amount):
    """The truth is known for the audited messages, which come first."""
    audited = audited_enron()
    mail = pd.concat([audited, load_corpus("enron").sample(amount, random_state=inputs.SEED)])
    inputs.write_mbox(folder / "in.mbox", inputs.letters(mail.author[:amount], mail.body[:amount]))
    (folder / "truth.json").write_text(json.dumps(audited.text.tolist()[:amount]))


def gmail(folder, amount):
    inputs.gmail(folder, amount)
    own = islice(cycle(load_corpus("practice-mail").text), amount)
    (folder / "truth.json").write_text(json.dumps(list(own)))


def wrong_words(folder, answers):
    truth = json.loads((folder / "truth.json").read_text())
    pairs = zip(truth, list(answers)[: len(truth)], strict=True)
    return np.mean([words(own) != words(found) for own, found in pairs])


READ = Feature(
    enron,
    (100, 1000, 10_000),
    "messages",
    "read in.mbox --json",
    ("import pandas; from stylo_utils import read_mail", "answers = read_mail('in.mbox').text"),
    "mailbox, fast-mail-parser and email-reply-parser",
    (OWN_WORDS, "answers = [text for _, text in own_words('in.mbox')]"),
    wrong_words,
)
FEATURES = {"read": READ, "read Gmail": READ._replace(prepare=gmail, peer_name="the same")}
