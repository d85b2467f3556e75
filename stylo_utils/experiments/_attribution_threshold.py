"""Fits `attribute.whitened.THRESHOLDS`, on the halves of the novels that are for development."""

from itertools import product

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from stylo_utils.attribute import WhitenedDelta
from stylo_utils.evaluate.pan_problems import Shape, problem

CANDIDATES = (2, 3, 5, 8, 10)
WORDS = (500, 1500, 4000, 10_000, 30_000)  # in each text
ROUNDS = 8
PRIOR_ODDS = 2  # texts by candidates for each by a stranger, about as in PAN 2012's problems


def threshold(books: pd.DataFrame) -> pd.DataFrame:
    """Whitened Delta's threshold for open attribution, at the shortest and the longest length."""
    books = books.assign(text=[text[: len(text) // 2] for text in books.text])
    settings = product(range(ROUNDS), CANDIDATES, WORDS)
    return even_odds(pd.concat(_trials(books, *setting) for setting in settings))


def even_odds(trials: pd.DataFrame) -> pd.DataFrame:
    """The score at which a candidate and a stranger are equally likely, as a line in log length.

    It is the decision boundary of a logistic regression on the score and the log length.
    """
    X = np.column_stack([trials.score, np.log10(trials.words)])
    spread = X.std(axis=0)  # on a common scale, the penalty on the weights hardly matters
    weights = np.where(trials.candidate, PRIOR_ODDS, 1)
    regression = LogisticRegression(solver="newton-cholesky")
    regression.fit(X / spread, trials.candidate, sample_weight=weights)
    by_score, by_length = regression.coef_[0] / spread
    ends = np.array([min(WORDS), max(WORDS)])
    boundary = -(regression.intercept_[0] + by_length * np.log10(ends)) / by_score
    return pd.DataFrame({"words": ends, "threshold": boundary})


def _trials(books: pd.DataFrame, number: int, candidates: int, words: int) -> pd.DataFrame:
    """The best score for each text of one problem, half of whose texts are by strangers."""
    shape = Shape(candidates, questioned=1, strangers=candidates, words=(words, words + 1))
    known, asked = problem(books, shape, np.random.default_rng([number, candidates, words]))
    model = WhitenedDelta().fit(known.text, known.author)
    scores = model.author_scores(asked.text)
    nearest = scores.argmax(axis=1)
    trials = asked.assign(score=scores.max(axis=1), words=model.compared_words(asked.text, nearest))
    # If the wrong candidate is nearest, no threshold gives the right answer.
    decisive = ~asked.candidate | (model.classes_[nearest] == asked.author)
    return trials.loc[decisive, ["score", "words", "candidate"]]
