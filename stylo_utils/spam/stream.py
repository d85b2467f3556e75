"""The uninterrupted filter (the immune-filter paper's §3): a sliding window of SVMs that vote.

Every message that a living classifier can refer to is among the last `window + 1` batches. So one
table of the words that those messages share, a Gram matrix, serves every classifier and criterion.
"""

from collections import deque
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted

from stylo_utils.errors import StyloError
from stylo_utils.spam._libsvm import fit_svm
from stylo_utils.spam.inputs import Messages, check_labels, tokenise
from stylo_utils.text import NgramVectoriser, spam_tokens

BITS = 18
MAX_SLOTS = 10_000  # messages in the Gram matrix: 400 MB
CRITERIA = ("svm", "angle", "hamming")


def binary_vectors(X: Messages | sparse.csr_array) -> sparse.csr_array:
    """Which words each message holds. They are hashed, as a vocabulary would grow with the stream.

    Parameters
    ----------
    X : sequence of str, or Tokens
        The messages. A matrix that this function made is returned as it is.

    Examples
    --------
    >>> vectors = binary_vectors(["win win cash", "win"])
    >>> vectors.shape, (vectors @ vectors.T).toarray().tolist()
    ((2, 262144), [[2.0, 1.0], [1.0, 1.0]])
    """
    if isinstance(X, sparse.spmatrix | sparse.sparray):
        if X.shape[1] != 2**BITS:
            raise StyloError("a matrix must come from binary_vectors; or pass the messages as text")
        return sparse.csr_array(X)
    return NgramVectoriser(spam_tokens, (1, 1), min_df=0, bits=BITS).fit_transform(tokenise(X))


def affinity(criterion: str, shared: np.ndarray, size: ArrayLike, sizes: ArrayLike) -> np.ndarray:
    """How well detectors bind a message: higher is nearer.

    Parameters
    ----------
    criterion : {"hamming", "angle"}
        For minus the Hamming distance, or for the cosine of the included angle.
    shared : array-like
        How many words each detector shares with the message.
    size : int
        How many different words the message has.
    sizes : array-like
        How many each detector has.

    Examples
    --------
    >>> affinity("hamming", 1, 1, 4), float(affinity("angle", 1, 1, 4))
    (-3, 0.5)
    """
    if criterion == "hamming":
        return 2 * shared - size - sizes
    return shared / np.sqrt(np.maximum(np.multiply(size, sizes), 1))


class RecentMail:
    """The latest messages, in a ring buffer: a message's slot is its number modulo `slots`."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self.seen = 0
        self.vectors = sparse.csr_array((0, 2**BITS), dtype=np.float32)  # the oldest first
        self.signs = np.zeros(slots, int)  # 1 for spam and -1 for ham
        self.gram = np.zeros((slots, slots), np.float32)  # the words that two messages share
        self.sizes = np.zeros(slots)  # the different words in each message

    def latest(self, count: int) -> np.ndarray:
        """The slots of the last `count` messages."""
        return np.arange(self.seen - count, self.seen) % self.slots

    def shared(self, vectors: sparse.csr_array) -> np.ndarray:
        """How many words each of these messages shares with the message in each slot."""
        shared = np.zeros((vectors.shape[0], self.slots), np.float32)
        shared[:, self.latest(self.vectors.shape[0])] = (vectors @ self.vectors.T).toarray()
        return shared

    def add(self, vectors: sparse.csr_array, spam: np.ndarray) -> np.ndarray:
        """Put new messages in the slots of the oldest, and return those slots."""
        self.seen += len(spam)
        self.vectors = sparse.vstack([self.vectors, vectors])[-self.slots :]
        new, shared = self.latest(len(spam)), self.shared(vectors)
        self.gram[new], self.gram[:, new] = shared, shared.T
        self.signs[new], self.sizes[new] = np.where(spam, 1, -1), self.gram[new, new]
        return new


class Member:
    """One classifier of the window: an SVM, its detectors and its memory cells, all by slot."""

    def __init__(self, settings: "StreamFilter", mail: RecentMail, slots: np.ndarray) -> None:
        self.settings, self.mail = settings, mail
        self.hits = np.zeros(mail.slots, int)  # each cell's right answers
        self.life = np.zeros(mail.slots, int)  # above 0 for a memory cell
        self.train(slots)
        if settings.criterion != "svm":  # §3.3: the detectors first prove themselves on the batch
            for slot in slots:
                self.reward(self.nearest_to(slot), slot)

    def train(self, slots: np.ndarray) -> None:
        """Fit the SVM. Its support vectors become the detectors, and the rest is forgotten."""
        signs = self.mail.signs[slots]
        self.kept: list[int] = []  # messages that have exceeded the margin since then
        self.weights = np.zeros(self.mail.slots)
        if (signs == signs[0]).all():  # a batch with no spam, or nothing else: vote as it does
            self.support, self.bias = slots, signs[0]
        else:
            support, weights, self.bias = fit_svm(self.mail.gram[slots][:, slots], signs)
            self.support = slots[support]
            self.weights[self.support] = weights
        self.hits[self.life == 0] = 0  # the new detectors are naive
        self.detectors = np.zeros(self.mail.slots, bool)
        self.detectors[self.support] = self.life[self.support] == 0

    def process(self, slots: np.ndarray) -> list[float]:
        """Vote on each message, -1 to 1, and only then learn from its label."""
        votes: list[float] = []
        while len(waiting := slots[len(votes) :]):
            # The SVM stays as it is until the next update, so it scores all up to there at once.
            scores = self.mail.gram[waiting] @ self.weights + self.bias
            room = self.settings.update_after - len(self.kept)
            exceeding = np.flatnonzero(scores * self.mail.signs[waiting] < 1)[:room]
            self.kept += waiting[exceeding].tolist()
            update = len(exceeding) == room
            end = exceeding[-1] + 1 if update else len(waiting)
            if self.settings.criterion == "svm":
                votes += np.sign(scores[:end]).tolist()
            else:
                votes += [self.detect(slot) for slot in waiting[:end]]
            if update:
                self.train(np.concatenate([self.support, self.kept]))
        return votes

    def vote(self, shared: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Vote on messages from outside the stream, and learn nothing."""
        if self.settings.criterion == "svm":
            return np.sign(shared @ self.weights + self.bias)
        return np.sign([self.mail.signs[cells].sum() for cells in map(self.nearest, shared, sizes)])

    def detect(self, slot: int) -> float:
        """The vote of the cells nearest to a message. Then they age, and are rewarded if right."""
        nearest = self.nearest_to(slot)
        self.life[self.life > 0] -= 1
        self.reward(nearest, slot)
        return np.sign(self.mail.signs[nearest].sum())

    def nearest_to(self, slot: int) -> np.ndarray:
        """The cells that bind a message of the stream best, other than itself."""
        return self.nearest(self.mail.gram[slot], self.mail.sizes[slot], itself=slot)

    def nearest(self, shared: np.ndarray, size: float, itself: int = -1) -> np.ndarray:
        """The detectors and memory cells with the highest affinity. Several may tie."""
        cells = np.flatnonzero(self.detectors | (self.life > 0))
        cells = cells[cells != itself]
        binding = affinity(self.settings.criterion, shared[cells], size, self.mail.sizes[cells])
        return cells[binding == binding.max(initial=-np.inf)]

    def reward(self, nearest: np.ndarray, slot: int) -> None:
        """A right answer counts towards promotion, and renews a memory cell's life."""
        for cell in nearest:
            if self.mail.signs[cell] == self.mail.signs[slot]:
                self.hits[cell] += 1
                if self.hits[cell] >= self.settings.promote_after:
                    self.detectors[cell], self.life[cell] = False, self.settings.lifespan


class StreamFilter(ClassifierMixin, BaseEstimator):
    """A filter that keeps learning: a majority vote of the youngest few linear SVMs.

    After each batch a new SVM is trained on that batch alone, and the oldest leaves. Each is
    updated from its support vectors and the messages that have exceeded its margin.

    Parameters
    ----------
    criterion : {"svm", "angle", "hamming"}, default "svm"
        A classifier votes by its SVM's score, or with its nearest detector or memory cell. The
        detectors are its support vectors.
    window : int, default 5
        How many classifiers vote.
    batch : int, default 60
        How many messages a new classifier is trained on.
    update_after : int, default 30
        A classifier is updated when this many messages have exceeded its margin.
    promote_after : int, default 5
        A detector becomes a memory cell after this many right answers.
    lifespan : int, default 60
        A memory cell lives for this many messages after its last right answer.

    Examples
    --------
    >>> model = StreamFilter(batch=2)
    >>> model.process(["plan memo", "win cash", "win now", "the plan"], [0, 1, 1, 0]).tolist()
    [0.0, 0.0, 1.0, -1.0]
    >>> model.predict(["win big"]).tolist()
    [True]

    References
    ----------
    Ruan and Tan (2007). Intelligent detection approaches for spam.
    """

    def __init__(
        self,
        criterion: str = "svm",
        window: int = 5,
        batch: int = 60,
        update_after: int = 30,
        promote_after: float = 5,
        lifespan: int = 60,
    ) -> None:
        self.criterion = criterion
        self.window = window
        self.batch = batch
        self.update_after = update_after
        self.promote_after = promote_after
        self.lifespan = lifespan

    def fit(self, X: Messages | sparse.csr_array, y: ArrayLike) -> Self:
        """Forget everything, and run through these messages in order. `y` is 1 for spam."""
        vectors = binary_vectors(X)
        spam = check_labels(y, vectors.shape[0])
        if len(spam) < self.batch:
            raise StyloError(f"too few examples: {len(spam)}, and a batch takes {self.batch}")
        self._start()
        self.process(vectors, spam)
        return self

    def process(self, X: Messages | sparse.csr_array, y: ArrayLike) -> np.ndarray:
        """Continue the stream. Returns each message's mean vote before its label was seen.

        Above 0 is spam. A tie is 0, as is every message of the first batch.
        """
        vectors = binary_vectors(X)
        spam = check_labels(y, vectors.shape[0], fewest=0)
        if not hasattr(self, "members_"):
            self._start()
        elif self.get_params() != self._started_with:
            raise StyloError("the settings cannot change during a stream; call fit again")
        votes, done = np.zeros(len(spam)), 0
        while done < len(spam):
            rest_of_batch = slice(done, done + self.batch - self.mail_.seen % self.batch)
            slots = self.mail_.add(vectors[rest_of_batch], spam[rest_of_batch])
            if self.members_:
                votes[rest_of_batch] = np.mean([m.process(slots) for m in self.members_], axis=0)
            if self.mail_.seen % self.batch == 0:  # the deque drops the oldest classifier
                self.members_.appendleft(Member(self, self.mail_, self.mail_.latest(self.batch)))
            done += len(slots)
        return votes

    def decision_function(self, X: Messages | sparse.csr_array) -> np.ndarray:
        """The window's mean vote on each message, from -1 to 1. Nothing is learnt."""
        check_is_fitted(self)
        vectors = binary_vectors(X)
        votes = np.zeros(vectors.shape[0])
        for rows in gen_batches(len(votes), 1000):  # `shared` is dense
            shared, sizes = self.mail_.shared(vectors[rows]), vectors[rows].sum(axis=1)
            for member in self.members_:
                votes[rows] += member.vote(shared, sizes)
        return votes / max(len(self.members_), 1)

    def predict(self, X: Messages | sparse.csr_array) -> np.ndarray:
        """True where the majority votes for spam."""
        return self.decision_function(X) > 0

    def _start(self) -> None:
        if self.criterion not in CRITERIA:
            raise StyloError(f"no criterion {self.criterion!r}; there are: {', '.join(CRITERIA)}")
        if min(self.window, self.batch, self.update_after, self.promote_after, self.lifespan) < 1:
            raise StyloError("window, batch, update_after, promote_after and lifespan start at 1")
        slots = (self.window + 1) * self.batch
        if slots > MAX_SLOTS:
            raise StyloError(f"(window + 1) × batch is {slots:,}; the limit is {MAX_SLOTS:,}")
        self._started_with = self.get_params()
        self.classes_ = np.array([False, True])
        self.mail_ = RecentMail(slots)
        self.members_: deque[Member] = deque(maxlen=self.window)
