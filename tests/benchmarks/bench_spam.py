"""The errors of `stylo spam` on folders of raw mail, beside scikit-learn's TF-IDF pipeline.

The first half of each folder's files, by name, are the examples, and the second half are judged.
"""

import shutil
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from stylo_utils.experiments.spam.folds import filter_measures
from stylo_utils.read import read_messages
from stylo_utils.spam import filter_mail


def bag_of_words():
    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC())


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
    parser.add_argument("--ham", nargs="+", type=Path, required=True)
    parser.add_argument("--spam", nargs="+", type=Path, required=True)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        raw_mail(halves(args.ham, Path(scratch, "ham")), halves(args.spam, Path(scratch, "spam")))
