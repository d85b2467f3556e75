"""The numbers in the prose of chapter 6."""

from stylo_utils.evaluate import recorded

table = recorded("graph/models")
auc = table.groupby("method").auc.mean().map("{:.2f}".format)
NUMBERS = {
    "before": auc["prototype"],
    "after": auc["prototype on ICPM"],
    "svm": auc["graph + ICPM"],
    "bayes": auc["naive Bayes per feature"],
}
