"""The uninterrupted filter (the paper's §3): a sliding window of SVMs that vote and keep learning.

Every message that a living classifier can refer to is among the last `window + 1` batches. So one
square table of the words that those messages share serves all classifiers and all three criteria.
A message's number, modulo the size of the table, is its slot there.
"""

from collections import deque
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix, sparray, spmatrix, vstack
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.svm import SVC

from stylo_utils.errors import StyloError
from stylo_utils.spam.terms import Messages, Terms, labels, tally, tokenise

WIDTH = 2**18
BLOCK = 1000  # messages tokenised at a time
MAX_SLOTS = 10_000  # messages in the table: 400 MB
CRITERIA = ("svm", "angle", "hamming")


def binary_vectors(X: Messages | csr_matrix) -> csr_matrix:
    """Which words each message has. Hashed, because a vocabulary would grow with the stream."""
    if isinstance(X, spmatrix | sparray):
        if X.shape[1] != WIDTH:
            raise StyloError("a matrix must come from binary_vectors; or pass the messages as text")
        return csr_matrix(X)
    texts = X if isinstance(X, Terms | str) else list(X)
    blocks = (tokenise(texts[i : i + BLOCK]) for i in range(0, len(texts) or 1, BLOCK))
    counts = (tally((b.hashes % WIDTH).astype(np.int32)[b.ids], b.starts, WIDTH) for b in blocks)
    return vstack([block.sign() for block in counts])


def affinity(criterion: str, shared: np.ndarray, size: ArrayLike, sizes: ArrayLike) -> np.ndarray:
    """Minus the Hamming distance, or the cosine of the included angle, from counts of words."""
    if criterion == "hamming":
        return 2 * shared - size - sizes
    return shared / np.sqrt(np.maximum(np.multiply(size, sizes), 1))


class Member:
    """One classifier of the window: an SVM, its detectors and its memory cells, all by slot."""

    def __init__(self, host: "StreamFilter", slots: np.ndarray) -> None:
        self.host = host
        self.hits = np.zeros(len(host.signs_), int)
        self.life = np.zeros(len(host.signs_), int)  # above 0 for a memory cell
        self.train(slots)
        if host.criterion != "svm":  # §3.3: the detectors first prove themselves on the batch
            for slot in slots:
                self.reward(self.nearest(slot), slot)

    def train(self, slots: np.ndarray) -> None:
        """Fit the SVM. Its support vectors become the detectors, and the rest is forgotten."""
        signs, self.kept = self.host.signs_[slots], list[int]()
        self.weights = np.zeros(len(self.hits))
        self.hits[self.life == 0] = 0  # the new detectors are naive
        if len(set(signs)) == 1:  # a batch with no spam, or nothing else: vote as it does
            self.support, self.bias = slots, signs[0]
        else:
            with config_context(assume_finite=True, skip_parameter_validation=True):
                svm = SVC(kernel="precomputed").fit(self.host.shared_[np.ix_(slots, slots)], signs)
            self.support, self.bias = slots[svm.support_], svm.intercept_[0]
            self.weights[self.support] = svm.dual_coef_[0]
        self.detectors = np.isin(np.arange(len(self.hits)), self.support) & (self.life == 0)

    def step(self, slot: int) -> float:
        """Vote on a message, -1 to 1, and only then learn from its label."""
        margin = self.weights @ self.host.shared_[slot] + self.bias
        vote = np.sign(margin)
        if self.host.criterion != "svm":
            nearest = self.nearest(slot)
            vote = np.sign(self.host.signs_[nearest].sum())
            self.life -= self.life > 0
            self.reward(nearest, slot)
        if margin * self.host.signs_[slot] < 1:  # it exceeds the margin
            self.kept.append(slot)
            if len(self.kept) == self.host.update_after:
                self.train(np.r_[self.support, self.kept])
        return vote

    def nearest(self, slot: int) -> np.ndarray:
        """The detectors and memory cells that bind a message best, other than itself."""
        cells = self.detectors | (self.life > 0)
        cells[slot] = False
        cells = cells.nonzero()[0]
        shared, sizes = self.host.shared_[slot][cells], self.host.sizes_
        binding = affinity(self.host.criterion, shared, sizes[slot], sizes[cells])
        return cells[binding == binding.max(initial=-np.inf)]

    def reward(self, nearest: np.ndarray, slot: int) -> None:
        """A right answer counts towards promotion, and renews a memory cell's life."""
        for cell in nearest:
            if self.host.signs_[cell] == self.host.signs_[slot]:
                self.hits[cell] += 1
                if self.hits[cell] >= self.host.promote_after:
                    self.detectors[cell], self.life[cell] = False, self.host.lifespan


class StreamFilter(BaseEstimator):
    """A majority vote of the `window` youngest classifiers; one is born after every `batch`."""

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

    def process(self, X: Messages | csr_matrix, y: ArrayLike) -> np.ndarray:
        """Continue the stream. Returns each message's mean vote before its label was seen.

        Above 0 is spam. A tie is 0, as is every message of the first batch.
        """
        X = binary_vectors(X)
        signs = np.where(labels(y, X.shape[0], fewest=0), 1, -1)
        if not hasattr(self, "members_"):
            self._start()
        elif self._started_with != (self.window, self.batch):
            raise StyloError("window and batch cannot change during a stream; call fit again")
        votes: list[float] = []
        while (done := len(votes)) < len(signs):
            chunk = slice(done, done + self.batch - self.seen_ % self.batch)
            slots = self._admit(X[chunk], signs[chunk])
            votes += [
                sum(m.step(s) for m in self.members_) / max(len(self.members_), 1) for s in slots
            ]
            if self.seen_ % self.batch == 0:  # the deque drops the oldest classifier
                self.members_.appendleft(Member(self, slots[-1] - np.arange(self.batch)[::-1]))
        return np.array(votes)

    def fit(self, X: Messages | csr_matrix, y: ArrayLike) -> Self:
        """Forget everything, and run through these messages in order."""
        X = binary_vectors(X)
        if len(labels(y, X.shape[0])) < self.batch:
            raise StyloError(f"too few examples: {X.shape[0]}, and a batch takes {self.batch}")
        self._start()
        self.process(X, y)
        return self

    def _start(self) -> None:
        if self.criterion not in CRITERIA:
            raise StyloError(f"no criterion {self.criterion!r}; there are: {', '.join(CRITERIA)}")
        if min(self.window, self.batch, self.update_after, self.promote_after, self.lifespan) < 1:
            raise StyloError("window, batch, update_after, promote_after and lifespan start at 1")
        size = (self.window + 1) * self.batch
        if size > MAX_SLOTS:
            raise StyloError(f"(window + 1) × batch is {size:,}; the limit is {MAX_SLOTS:,}")
        self._started_with = self.window, self.batch
        self.seen_, self.recent_ = 0, csr_matrix((0, WIDTH))
        self.signs_, self.sizes_ = np.zeros(size, int), np.zeros(size)
        self.shared_ = np.zeros((size, size), np.float32)  # exact, for counts up to WIDTH
        self.members_: deque[Member] = deque(maxlen=self.window)

    def _admit(self, X: csr_matrix, signs: np.ndarray) -> np.ndarray:
        """Give new messages the slots of the oldest, and fill in their rows and columns."""
        self.seen_ += len(signs)
        self.recent_ = vstack([self.recent_, X])[-len(self.signs_) :]
        slots = np.arange(self.seen_ - self.recent_.shape[0], self.seen_) % len(self.signs_)
        new, shared = slots[-len(signs) :], (self.recent_ @ X.T).toarray()
        self.shared_[np.ix_(slots, new)], self.shared_[np.ix_(new, slots)] = shared, shared.T
        self.signs_[new], self.sizes_[new] = signs, X.getnnz(axis=1)
        return new
