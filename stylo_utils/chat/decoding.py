"""Finding the likeliest sequence of labels, when each label depends on those before it."""

import numpy as np


def beam_search(scores: np.ndarray, transitions: np.ndarray, width: int) -> list[int]:
    """The likeliest labels that survive when only the best few beginnings are kept at each step.

    A label's probability is the softmax of its message's score plus the transition scores.

    Parameters
    ----------
    scores : ndarray
        `scores[t, c]` is what message t itself says for class c.
    transitions : ndarray
        `transitions[d, b, c]` is what the label b, d + 1 messages earlier, adds for class c. The
        last b stands for "before the first message".
    width : int
        The number of beginnings kept. At 1 the search is greedy.

    Examples
    --------
    The first message favours 0, but after a 1 another 1 is nearly certain:

    >>> scores = np.log([[0.6, 0.4], [0.5, 0.5]])
    >>> transitions = np.array([[[0, 0], [0, 5], [0, 0]]])
    >>> beam_search(scores, transitions, width=1), beam_search(scores, transitions, width=2)
    ([0, 0], [1, 1])

    References
    ----------
    Ratnaparkhi (1996). A maximum entropy model for part-of-speech tagging.
    """
    return search_together(scores, transitions, width, [np.arange(len(scores))]).tolist()


def search_together(
    scores: np.ndarray, transitions: np.ndarray, width: int, conversations: list[np.ndarray]
) -> np.ndarray:
    """`beam_search` in all the conversations at once, each given as its rows of `scores`.

    The arrays' axes are: conversation, hypothesis (a beginning that is kept), and class or lag.
    """
    n_lags, n_classes = len(transitions), scores.shape[1]
    # With the longest first, the conversations that reach step t are always the first few.
    rows_at: list[list[int]] = [[] for _ in range(max(map(len, conversations)))]
    for members in sorted(conversations, key=len, reverse=True):
        for t, row in enumerate(members.tolist()):
            rows_at[t].append(row)

    history = np.full((len(conversations), 1, n_lags), n_classes)  # the latest label comes first
    log_probability = np.zeros((len(conversations), 1))
    back_pointers = []
    for rows in rows_at:
        n = len(rows)
        logits = scores[rows, None] + transitions[np.arange(n_lags), history[:n]].sum(axis=2)
        log_softmax = logits - np.logaddexp.reduce(logits, axis=2, keepdims=True)
        # Extend each hypothesis by each class, and keep the best.
        extended = (log_probability[:n, :, None] + log_softmax).reshape(n, -1)
        best = np.argsort(-extended, kind="stable")[:, :width]
        parent, label = np.divmod(best, n_classes)
        conversation = np.arange(n)[:, None]
        log_probability = extended[conversation, best]
        history = np.dstack([label, history[conversation, parent]])[..., :n_lags]
        back_pointers.append((rows, parent, label))

    labels = np.empty(len(scores), dtype=int)
    winner = np.zeros(len(conversations), dtype=int)  # at a conversation's end, the first
    for rows, parent, label in reversed(back_pointers):
        chosen = np.arange(len(rows)), winner[: len(rows)]
        labels[rows] = label[chosen]
        winner[: len(rows)] = parent[chosen]
    return labels
