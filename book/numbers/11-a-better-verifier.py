"""The numbers in the prose of chapter 11."""

from stylo_utils.evaluate import recorded

table = recorded("verifier/methods")
eer = table.groupby(["method", "condition"]).eer.mean().map("{:.0%}".format)
calibration = recorded("verifier/calibration").set_index(["author", "condition"])
pooled = calibration.loc["all"]
each = calibration.drop("all").xs("as sent", level="condition").mean()
together = recorded("verifier/together")
NUMBERS = {
    "unsigned": eer["Verifier", "unsigned"],
    "alone": eer["Verifier, no reference", "unsigned"],
    "theirs": eer["the paper's model", "unsigned"],
    "cllr": f"{pooled.cllr['as sent']:.2f}",
    "min_cllr": f"{pooled.min_cllr['as sent']:.2f}",
    "author_gap": f"{each.cllr - each.min_cllr:.2f}",
    "false_alarms": f"{pooled.genuine_inconsistent['as sent']:.1%}",
    "misses": f"{pooled.other_consistent['forged']:.1%}",
    "confirmed": f"{pooled.genuine_consistent['as sent']:.0%}",
    "caught": f"{pooled.other_inconsistent['forged']:.0%}",
    "five": f"{together.query('messages == 5').groupby('condition').eer.mean()['unsigned']:.1%}",
}
