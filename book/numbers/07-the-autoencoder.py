"""The numbers in the prose of chapter 7."""

from stylo_utils.evaluate import recorded

table = recorded("graph/models")
means = table[table.method == "autoencoder"].mean(numeric_only=True).map("{:.2f}".format)
NUMBERS = {
    "sensitivity": means.sensitivity,
    "specificity": means.specificity,
    "auc": means.auc,
    "narrow": f"{table.groupby('method').auc.mean()['narrow autoencoder']:.2f}",
}
