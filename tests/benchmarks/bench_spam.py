"""The spam filters against scikit-learn's TF-IDF pipeline, in CPU time and on the same text.

With `--ham DIR... --spam DIR...` it measures `stylo spam` on raw mail instead: the first half of
each folder's files, by name, are the examples, and the second half are judged.
"""

import pickle
import shutil
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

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
            f"{sizes[0]:.1f} MB, after {len(stream)} {sizes[-1]:.1f} MB, peak {max(sizes):.1f} MB"
        )


def halves(folders, target):
    """Copies of the first half of each folder's files, and of the second."""
    for number, folder in enumerate(folders):
        for which, files in enumerate(np.array_split(sorted(folder.iterdir()), 2)):
            (place := target / str(which) / str(number)).mkdir(parents=True)
            for file in files:
                shutil.copy(file, place)
    return target / "0", target / "1"


def read(ham, spam):
    sides = [[f"{m.subject}\n{m.body}" for m in read_messages(path)] for path in (ham, spam)]
    return sides[0] + sides[1], np.repeat([False, True], list(map(len, sides)))


def raw_mail(ham, spam):
    known, new = zip(ham, spam, strict=True)
    start = time.process_time()
    scores = np.array([row["score"] for row in filter_mail(new, *known, cost=1)])
    spent, (texts, truth) = time.process_time() - start, read(*new)
    found = {f"cost {c}": filter_measures(truth, scores - np.log10(c)) for c in (1, 20, 100)}
    rival = bag_of_words().fit(*read(*known)).decision_function(texts)
    print(f"{(~truth).sum()} ham and {truth.sum()} spam judged; {spent:.1f} s with the training")
    print(
        pd.DataFrame(found | {"TF-IDF SVM": filter_measures(truth, rival)}).T.round(3).to_string()
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--ham", nargs="+", type=Path)
    parser.add_argument("--spam", nargs="+", type=Path)
    args = parser.parse_args()
    if args.ham:
        with TemporaryDirectory() as scratch:
            raw_mail(
                halves(args.ham, Path(scratch, "ham")), halves(args.spam, Path(scratch, "spam"))
            )
    else:
        speed()
