"""The numbers in the prose of chapter 15."""

from stylo_utils.evaluate import recorded

mixed, runs = recorded("clustering/mixed"), recorded("clustering/intrusive")
pairs = recorded("clustering/pairs")
mean = pairs.groupby("method").accuracy.mean().map("{:.1%}".format)
NUMBERS = {
    "searched": mean["searched weights"],
    "equal": mean["equal weights"],
    "reported": mean["report's weights"],
    "coin": mean["coin toss"],
}

of_90 = (90 * mixed.groupby("method").accuracy.mean()).round(1)
right_k = (mixed.k == mixed.found).groupby(mixed.method).mean()
NUMBERS |= {
    "documents": mixed.problem.nunique(),
    "trivial": of_90["one author"],
    "ensemble": of_90["ensemble, k = 2"],
    "ours": of_90["ours"],
    "given": of_90["ours, k given"],
    "rule_k": f"{right_k.filter(like='k by').max():.0%}",
    "our_k": f"{right_k['ours']:.0%}",
}

of_80 = (80 * runs.groupby("method").accuracy.mean()).round(1)
alarms = runs.query("method == 'ours'").groupby("k").found.agg(lambda found: (found > 1).mean())
NUMBERS |= {
    "nobody": of_80["no intruder"],
    "clustered": of_80["ensemble"],
    "searched_runs": of_80["ours"],
    "caught": f"{alarms[2]:.0%}",
    "false_alarms": f"{alarms[1]:.0%}",
}
