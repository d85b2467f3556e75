"""The numbers in the prose of chapter 3."""

from stylo_utils.evaluate import paired, recorded

table = recorded("graph/models").query("method in ['graph + ICPM', 'length only']")
aucs = table[table.method == "graph + ICPM"].auc
gap = paired(table, "method", "auc", against="length only").loc["graph + ICPM"]
NUMBERS = {
    "gain": f"{gap['mean']:.2f}",
    "higher": int(gap.higher_for),
    "below": int((aucs < 0.5).sum()),
    "above": int((aucs > 0.9).sum()),
}
