import os
import subprocess
import sys

import pytest

from stylo_utils import StyloError
from stylo_utils.verify.autoencoder import tensorflow


def test_keras_starts_on_tensorflow_whatever_the_user_prefers():
    code = "from stylo_utils.verify.autoencoder import tensorflow as tf\n"
    code += "print(tf().keras.backend.backend())"
    environment = os.environ | {"KERAS_BACKEND": "jax"}
    started = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert started.strip() == "tensorflow"


def test_keras_already_on_another_backend_is_named(monkeypatch):
    monkeypatch.setattr(tensorflow().keras.backend, "backend", lambda: "torch")
    with pytest.raises(StyloError, match="started on torch"):
        tensorflow()
