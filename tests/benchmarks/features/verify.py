"""Our verifier."""

from tests.benchmarks import inputs
from tests.benchmarks.features.feature import CHARACTER_SVM, OWN_WORDS, Feature

FEATURES = {
    "verify": Feature(
        inputs.enron, (100, 500, 5000), "messages", "verify odd.mbox --mail in.mbox",
        (
            "from stylo_utils import read_mail; from stylo_utils.verify.inquiry import inquire",
            "list(inquire(read_mail('odd.mbox'), read_mail('in.mbox')))",
        ),
        "that reader, and a TF-IDF character 1-4-gram SVM, uncalibrated",
        (
            OWN_WORDS + CHARACTER_SVM,
            "((claimed, text),), (who, texts) = own_words('odd.mbox'), zip(*own_words('in.mbox'))\n"
            "model.fit(texts, [w == claimed for w in who]).decision_function([text])",
        ),
    ),
}  # fmt: skip
