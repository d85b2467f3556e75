"""The numbers in the prose of chapter 2."""

from stylo_utils.evaluate import recorded

sizes = recorded("graph/sizes").set_index("author")
auc = recorded("graph/kinds").groupby("method").auc.mean()
NUMBERS = {
    "nodes": f"{sizes.nodes['blair-l']:,}",
    "links": f"{sizes.links['blair-l']:,}",
    "function": round(sizes.function_words_in_top_25.mean()),
    "low": f"{auc.min():.2f}",
    "high": f"{auc.max():.2f}",
}
