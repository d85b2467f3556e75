"""The word-graph paper's model."""

import numpy as np
import pandas as pd

from stylo_utils import load_corpus
from tests.benchmarks.features.feature import TABLE, Feature
from tests.benchmarks.inputs import SEED


def one_author(folder, amount):
    """Known messages, and as many to ask about: half by the same author, half by others."""
    mail, genuine = load_corpus("enron"), amount // 2
    is_own = mail.author == mail.author.value_counts().index[0]
    known = mail.text[is_own].sample(amount, random_state=SEED)
    # With replacement, as no mailbox is large enough for the largest size.
    own = mail.text[is_own].drop(known.index).sample(genuine, replace=True, random_state=SEED)
    others = mail.text[~is_own].sample(amount - genuine, random_state=SEED)
    table = pd.DataFrame({"known": list(known), "asked": [*own, *others]})
    table.assign(genuine=table.index < genuine).to_parquet(folder / "in.parquet")


def misjudged(folder, accepted):
    return np.mean(accepted != pd.read_parquet(folder / "in.parquet").genuine)


FEATURES = {
    "word graphs": Feature(
        one_author, (25, 250, 2500), "known, as many asked", None,
        (
            TABLE + "from stylo_utils import GraphVerifier",
            "answers = GraphVerifier().fit(table.known).predict(table.asked) == 1",
        ),
        "the same model from networkx graphs and scikit-learn's OneClassSVM",
        (
            TABLE + "from tests import plain",
            "known = [plain.Message(text) for text in table.known]\n"
            "asked = [plain.Message(text) for text in table.asked]\n"
            "answers = plain.decisions(known, asked)['graph + ICPM']",
        ),
        misjudged,
    ),
}  # fmt: skip
