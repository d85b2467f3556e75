"""The numbers in the prose of chapter 5."""

from stylo_utils.evaluate import recorded

table = recorded("graph/models")
icpm = table[table.method == "graph + ICPM"]
specificity = icpm.specificity
NUMBERS = {
    "best": f"{icpm.nlargest(10, 'accuracy').specificity.mean():.3f}",
    "mean": f"{specificity.mean():.2f}",
    "high": int((specificity >= 0.9).sum()),
    "low": int((specificity < 0.5).sum()),
}
