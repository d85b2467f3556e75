"""The numbers in the prose of chapter 9."""

from stylo_utils.evaluate import recorded

folds = recorded("graph/tuning")
table = folds.groupby(["author", "method"], as_index=False)[["accuracy", "auc"]].mean()
means = table.groupby("method")[["accuracy", "auc"]].mean()
gain = (means - means.loc["the paper's setting"]).map("{:.3f}".format)
NUMBERS = {
    "honest": gain.accuracy["tuned on training mail"],
    "peeking": gain.accuracy["tuned on the test fold"],
    "auc_gain": gain.auc["tuned on training mail"],
}
