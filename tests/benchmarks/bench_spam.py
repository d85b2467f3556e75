"""The spam filters against scikit-learn's TF-IDF pipeline, in CPU time and on the same text.

With `--ham DIR... --spam DIR...` it measures `stylo spam` on raw mail instead: the first half of
each folder's files, by name, are the examples, and the second half are judged.
"""

import pickle
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

from stylo_utils import load_corpus
from stylo_utils.corpora.mail import read_messages
from stylo_utils.experiments._spam_folds import FEATURES, filter_measures
from stylo_utils.spam.guarded import GuardedFilter
from stylo_utils.spam.inbox import filter_mail
from stylo_utils.spam.stream import CRITERIA, StreamFilter


def bag_of_words():
    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC())


def seconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def fit_and_predict(model, mail):
    known, new = mail[mail.part < 10], mail[mail.part == 10]
    return model.fit(known.text.tolist(), known.spam).predict(new.text.tolist())


def speed():
    mail = pd.concat(map(load_corpus, ["enron-spam", "ling-spam", "pu"]))
    models = {name: make_pipeline(features, SVC()) for name, features in FEATURES.items()}
    models |= {"guarded": GuardedFilter(), "TF-IDF SVM": bag_of_words()}
    for box in ("enron1", "ling", "pu3"):
        own = mail[mail.mailbox == box]
        runs = [{n: seconds(fit_and_predict, m, own) for n, m in models.items()} for _ in range(3)]
        best = pd.DataFrame(runs).min()
        print(
            box, *(f"{n} {s:.2f} s ({best.iloc[-1] / s:.1f}x)" for n, s in best.items()), sep=" | "
        )

    stream = mail[mail.mailbox.str.startswith("enron")]
    for criterion in CRITERIA:
        model, spent, sizes = StreamFilter(criterion), 0, []
        for start in range(0, len(stream), 600):
            chunk = stream[start : start + 600]
            spent += seconds(model.process, chunk.text, chunk.spam)
            sizes.append(len(pickle.dumps(model)) / 1e6)
        print(
            f"{criterion}: {len(stream) / spent:.0f} messages a second; state after 600 messages "
            f"{sizes[0]:.1f} MB, after {len(stream)} {sizes[-1]:.1f} MB, at most {max(sizes):.1f} MB"
        )


def raw_mail(ham, spam):
    def half(folders, which):
        files = (np.array_split(sorted(folder.iterdir()), 2)[which] for folder in folders)
        return list(np.concatenate(list(files)))

    def read(which):
        sides = [list(read_messages(half(folders, which))) for folders in (ham, spam)]
        texts = [f"{m.subject}\n{m.body}" for side in sides for m in side]
        return texts, np.repeat([False, True], list(map(len, sides)))

    start = time.process_time()
    rows = filter_mail(half(ham, 1) + half(spam, 1), half(ham, 0), half(spam, 0), 1)
    scores = np.array([row["score"] for row in rows])
    spent, (texts, truth) = time.process_time() - start, read(1)
    found = {f"cost {c}": filter_measures(truth, scores - np.log10(c)) for c in (1, 20, 100)}
    rival = bag_of_words().fit(*read(0)).decision_function(texts)
    print(f"{(~truth).sum()} ham and {truth.sum()} spam judged; {spent:.1f} s with the training")
    print(
        pd.DataFrame(found | {"TF-IDF SVM": filter_measures(truth, rival)}).T.round(3).to_string()
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--ham", nargs="+", type=Path)
    parser.add_argument("--spam", nargs="+", type=Path)
    args = parser.parse_args()
    raw_mail(args.ham, args.spam) if args.ham else speed()
