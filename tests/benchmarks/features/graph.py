"""The word-graph paper's model."""

from tests.benchmarks import inputs
from tests.benchmarks.features.feature import TABLE, Feature

FEATURES = {
    "word graphs": Feature(
        inputs.one_author, (25, 250, 2500), "known, as many asked", None,
        (
            TABLE + "from stylo_utils import GraphVerifier",
            "GraphVerifier().fit(table.known).predict(table.asked)",
        ),
        "the same model from networkx graphs and scikit-learn's OneClassSVM",
        (
            TABLE + "from tests import plain",
            "plain.decisions(*([plain.Message(text) for text in table[side]] for side in table))",
        ),
    ),
}  # fmt: skip
