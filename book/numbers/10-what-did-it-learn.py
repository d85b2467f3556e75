"""The numbers in the prose of chapter 10."""

import pandas as pd

from stylo_utils import DATA
from stylo_utils.evaluate import mean_interval, recorded

protocols, conditions = recorded("signoff/protocols"), recorded("signoff/conditions")
usual = protocols.query("protocol == 'random folds' and method == 'graph + ICPM'")
authors = recorded("signoff/weights").merge(usual)
paper = pd.read_csv(DATA / "papers" / "word-graph-table-3.csv")
precision = paper.sensitivity / (paper.sensitivity + 1 - paper.specificity)
paper["F1"] = 2 / (1 / precision + 1 / paper.sensitivity)
paper["with specificity"] = 2 / (1 / precision + 1 / paper.specificity)


def interval(values, form="{:.2f}"):
    mean, low, high = map(form.format, mean_interval(values))
    return f"{mean} ({low} to {high})"


signers, rest = (authors[authors.heaviest_is_sign_off == side] for side in (True, False))
best = authors.nlargest(10, "accuracy")
NUMBERS = {
    "signers": len(signers),
    "rest": len(rest),
    "signers_specificity": interval(signers.specificity),
    "rest_specificity": interval(rest.specificity),
    "weight": interval(signers.weight_on_sign_off, "{:.0%}"),
    "share": f"{signers.features_in_sign_off.mean():.1%}",
    "best_sign": f"{best.signs.mean():.0%}",
    "all_sign": f"{authors.signs.mean():.0%}",
}

by_condition = conditions.set_index("condition")
bare = protocols.query("protocol == 'sign-offs never seen' and method == 'graph + ICPM'")
NUMBERS |= {
    "sent": interval(by_condition.auc["as sent"]),
    "unsigned": interval(by_condition.auc["unsigned"]),
    "forged": interval(by_condition.auc["forged"]),
    "bare": interval(bare.auc),
}

four = paper[paper.classifier != "autoencoder"]
NUMBERS |= {
    "cells": len(four),
    "matching": int(((four.printed_f1 - four["with specificity"]).abs() <= 0.01).sum()),
    "real_f1": f"{paper[paper.classifier == 'one-class SVM'].F1.mean():.2f}",
    "our_f1": f"{best.f1.mean():.2f}",
}
