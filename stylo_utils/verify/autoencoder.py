"""The paper's three-layer autoencoder (§3.4, §4.3.3), in Keras."""

import os
from typing import Any

import numpy as np
from scipy import sparse

from stylo_utils.errors import StyloError
from stylo_utils.verify.one_class import OneClass, threshold

LEARNING_RATE = 0.01


class Autoencoder(OneClass):
    """Scores minus the squared error with which a narrow network rebuilds the message.

    Features lie between 0 and 1. `hidden` is the bottleneck's width as a share of their number.
    """

    def __init__(
        self,
        hidden: float = 0.25,
        epochs: int = 200,
        batch_size: int = 32,
        sensitivity: float = 0.75,
        random_state: int = 0,
    ):
        self.hidden = hidden
        self.epochs = epochs
        self.batch_size = batch_size
        self.sensitivity = sensitivity
        self.random_state = random_state

    def build(self, features: int) -> Any:
        """The untrained Keras network."""
        keras = tensorflow().keras
        widths = max(1, round(self.hidden * features)), features
        seeds = (keras.initializers.GlorotUniform(2 * self.random_state + i) for i in (1, 2))
        layers = [
            keras.layers.Dense(width, "sigmoid", kernel_initializer=seed)
            for width, seed in zip(widths, seeds, strict=True)
        ]
        return keras.Sequential([keras.Input((features,)), *layers])

    def _fit(self, X: sparse.csr_array) -> None:
        if not 0 < self.hidden < 1 or min(self.epochs, self.batch_size) < 1:
            raise StyloError("hidden is a share below 1, and epochs and batch_size are at least 1")
        rng = np.random.default_rng(self.random_state)
        orders = rng.permuted(np.tile(np.arange(X.shape[0]), (self.epochs, 1)), axis=1)
        self.network_ = self.build(X.shape[1])
        self.loss_curve_ = train(self.network_, X.toarray(), orders, self.batch_size)
        self.offset_ = threshold(self._score(X), self.sensitivity)

    def _score(self, X: sparse.csr_array) -> np.ndarray:
        dense = X.toarray()
        return -np.mean((self.network_(dense).numpy() - dense) ** 2, axis=1)


def train(network: Any, X: np.ndarray, orders: np.ndarray, batch_size: int) -> np.ndarray:
    """Adam on the mean squared error, one epoch for each row of `orders`; returns epoch losses.

    These are the steps of `network.fit`, compiled as one loop: with so small a network, `fit`
    spends nearly all of its time between the steps.
    """
    tf = tensorflow()
    optimizer = tf.keras.optimizers.Adam(LEARNING_RATE)
    optimizer.build(network.trainable_variables)
    # Compiled batches all have one size, so an epoch's last is filled with rows of weight zero.
    padded = np.pad(orders, [(0, 0), (0, -len(X) % batch_size)], constant_values=-1)
    batches = padded.reshape(-1, batch_size).astype(np.int32)

    def step(data: Any, rows: Any) -> Any:
        batch, real = tf.gather(data, tf.maximum(rows, 0)), tf.cast(rows >= 0, tf.float32)
        with tf.GradientTape() as tape:
            total = tf.reduce_sum(real * tf.reduce_mean(tf.square(network(batch) - batch), axis=1))
            loss = total / tf.reduce_sum(real)
        optimizer.apply(tape.gradient(loss, network.trainable_variables))
        return total

    def loop(data: Any, schedule: Any) -> Any:
        return tf.map_fn(lambda rows: step(data, rows), schedule, fn_output_signature=tf.float32)

    inputs = tf.constant(X, tf.float32), tf.constant(batches)
    compiled = tf.function(loop, jit_compile=True, autograph=False).get_concrete_function(*inputs)
    return compiled(*inputs).numpy().reshape(len(orders), -1).sum(axis=1) / len(X)


def tensorflow() -> Any:
    """TensorFlow, imported when first needed and without its start-up notices."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    os.environ["KERAS_BACKEND"] = "tensorflow"  # whatever the user's keras.json says
    import tensorflow

    if (backend := tensorflow.keras.backend.backend()) != "tensorflow":
        raise StyloError(f"Keras was started on {backend}; set KERAS_BACKEND=tensorflow first")
    return tensorflow
