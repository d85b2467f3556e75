"""Paragraphs and chat."""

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
    for _, chat in table.groupby('conversation'):
        opens = chat.author == chat.author.iloc[0]
        yield [[*re.findall(r'\w+', t.lower()), f'opens={o}'] for t, o in zip(chat.text, opens)]
"""
FEATURES = {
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
}  # fmt: skip
