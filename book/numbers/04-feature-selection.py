"""The numbers in the prose of chapter 4."""

from stylo_utils.evaluate import recorded

table = recorded("graph/models")
accuracy = table.groupby("method").accuracy.mean()
NUMBERS = {
    "selector": f"{abs(accuracy['graph + ICPM'] - accuracy['frequency + ICPM']):.3f}",
    "representation": f"{accuracy['graph + ICPM'] - accuracy['graph + frequency']:.3f}",
}
