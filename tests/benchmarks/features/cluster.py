"""Paragraphs and chat."""

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from stylo_utils.cluster import matched_accuracy
from tests.benchmarks import inputs
from tests.benchmarks.features.feature import Feature

WEIGHTS = "import numpy as np; clusterings, weights = np.load('in.npz').values()\n"
CHATS = (
    "import pandas as pd; known, asked = map(pd.read_parquet, ('known.parquet', 'asked.parquet'))\n"
)
CRF = r"""
import re
from sklearn_crfsuite import CRF
def sequences(table):
    for _, chat in table.groupby('conversation', sort=False):
        opens = chat.author == chat.author.iloc[0]
        yield [[*re.findall(r'\w+', t.lower()), f'opens={o}'] for t, o in zip(chat.text, opens)]
"""


def wrong_paragraphs(folder, answers):
    """The share that is wrong, in one row of labels or on average over many."""
    authors = np.load(folder / "authors.npy")
    return 1 - np.mean([matched_accuracy(authors, labels) for labels in np.atleast_2d(answers)])


def missed_classes(folder, answers):
    """One less the mean F1 of the classes. Always giving the commonest class scores about 0.9."""
    return 1 - f1_score(pd.read_parquet(folder / "asked.parquet").label, answers, average="macro")


FEATURES = {
    "segment": Feature(
        inputs.mixed, (9, 30, 300), "paragraphs", "segment mixed.txt --authors 3",
        (
            "from stylo_utils.cluster import Segmenter\n"
            "from stylo_utils.read import paragraphs, read_prose",
            "answers = Segmenter(3).fit_predict(paragraphs(read_prose('mixed.txt')))",
        ),
        "k-means on TF-IDF character 1-4-grams",
        (
            "from sklearn.cluster import KMeans\n"
            "from sklearn.feature_extraction.text import TfidfVectorizer",
            "texts = open('mixed.txt', encoding='utf-8').read().split('\\n\\n')\n"
            "vectors = TfidfVectorizer(analyzer='char', ngram_range=(1, 4)).fit_transform(texts)\n"
            "answers = KMeans(3, n_init=10, random_state=0).fit_predict(vectors)",
        ),
        wrong_paragraphs,
    ),
    "consensus": Feature(
        inputs.clusterings, (50, 500, 5000), "settings", None,
        (
            WEIGHTS + "from stylo_utils.cluster import consensus",
            "answers = consensus(clusterings, weights)",
        ),
        "one KMeans for each setting of the weights",
        (
            WEIGHTS + "from sklearn.cluster import KMeans",
            "members = np.hstack(list(np.eye(2)[clusterings]))\n"
            "model = KMeans(2, n_init=1, random_state=0)\n"
            "answers = [model.fit_predict(members * row) for row in weights.repeat(2, axis=1)]",
        ),
        wrong_paragraphs,
    ),
    "chat": Feature(
        inputs.chats, (300, 1600, 16_000), "messages", None,
        (
            CHATS + "from stylo_utils.chat import MaxentLabeller",
            "answers = MaxentLabeller().fit(known, known.label).predict(asked)",
        ),
        "sklearn-crfsuite on words, stopped after 100 iterations",
        (
            CHATS + CRF,
            "labels = [list(c) for _, c in known.label.groupby(known.conversation, sort=False)]\n"
            "model = CRF(c2=0.005, max_iterations=100, all_possible_transitions=True)\n"
            "model.fit(list(sequences(known)), labels)\n"
            "answers = [y for chat in sequences(asked) for y in model.predict_single(chat)]",
        ),
        missed_classes,
    ),
}  # fmt: skip
