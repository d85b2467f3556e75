"""The word-graph model beside a plain version: python -m tests.benchmarks.bench_graph"""

import time

import numpy as np
import pandas as pd

from stylo_utils import GraphVerifier, load_corpus
from stylo_utils.evaluate.grid import fold_scores
from stylo_utils.evaluate.results import record
from stylo_utils.evaluate.splits import paper_trial
from stylo_utils.experiments.graph.models import AUTOENCODER, TABLE_1, TABLE_2
from stylo_utils.text.graphs import WordGraphs
from stylo_utils.verify.autoencoder import LEARNING_RATE, tensorflow
from tests import plain

GRID = TABLE_1 | TABLE_2


def our_grid(trial):
    return fold_scores(trial, GRID, WordGraphs().fit_transform(trial.texts)).score.to_numpy() >= 0


def plain_grid(trial):
    messages = np.array([plain.Message(text) for text in trial.texts])
    folds = [plain.decisions(messages[train], messages[test], GRID) for train, test in trial.folds]
    return np.concatenate([found for fold in folds for found in fold.values()])


def our_verifier(trial):
    known, questioned = (trial.texts[rows] for rows in trial.folds[0])
    return GraphVerifier().fit(known).predict(questioned) > 0


def plain_verifier(trial):
    sides = ([plain.Message(text) for text in trial.texts[rows]] for rows in trial.folds[0])
    return plain.decisions(*sides)["graph + ICPM"]


def autoencoder_input(trial):
    selector, icpm, model = AUTOENCODER["autoencoder"]
    counts = WordGraphs().fit_transform(trial.texts[trial.folds[0][0]])
    return model, icpm.fit_transform(selector.fit_transform(counts)).toarray()


def our_autoencoder(job):
    model, X = job
    model.fit(X)


def plain_autoencoder(job):
    model, X = job
    network = model.build(X.shape[1])
    network.compile(tensorflow().keras.optimizers.Adam(LEARNING_RATE), "mse")
    network.fit(X, X, batch_size=model.batch_size, epochs=model.epochs, verbose=0)


def race(task, ours, theirs, jobs):
    seconds, same = np.zeros(2), []
    for job in jobs:
        results = []
        for side, function in enumerate((ours, theirs)):
            start = time.process_time()
            results.append(function(job))
            seconds[side] += (time.process_time() - start) / len(jobs)
        if results[0] is not None:
            same.extend(results[0] == results[1])
    agreement = np.mean(same) if same else np.nan
    return task, *seconds, seconds[1] / seconds[0], agreement


if __name__ == "__main__":
    mail = load_corpus("enron", "fifty")
    trials = [paper_trial(mail, author) for author in mail.author.unique()[::10]]
    rows = [
        race("Table 1-2 grid", our_grid, plain_grid, trials),
        race("GraphVerifier", our_verifier, plain_verifier, trials),
    ]
    jobs = [autoencoder_input(trial) for trial in trials]
    jobs[0][0].build(2)  # TensorFlow's start-up is charged to neither side
    rows.append(race("autoencoder", our_autoencoder, plain_autoencoder, jobs))
    columns = ["work", "our seconds", "plain seconds", "times as fast", "same decisions"]
    table = pd.DataFrame(rows, columns=columns)
    record("plain", {"word_graphs": table}, {"authors": len(trials), "clock": "CPU"})
    print(table.round(4).to_string(index=False))
