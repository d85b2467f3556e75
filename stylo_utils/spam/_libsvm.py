"""The hot spot of `StreamFilter`: an SVM on about a hundred messages, for every eight that arrive.

`SVC.fit` spends longer on checking so small an input than libsvm spends on solving it. This calls
scikit-learn's own binding of libsvm, as `SVC` does, and a test holds it to `SVC`'s answers.
"""

import numpy as np


def fit_svm(gram: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """`support_`, `dual_coef_` and `intercept_` of `SVC(kernel="precomputed").fit(gram, signs)`."""
    from sklearn.svm import _libsvm  # here, because it is private and nothing else should need it

    _libsvm.set_verbosity_wrap(0)
    support, _, _, coefficients, intercept, *_ = _libsvm.fit(
        np.ascontiguousarray(gram, float), signs.astype(float), kernel="precomputed", C=1.0
    )
    return support, -coefficients[0], -intercept[0]  # libsvm's scores favour the lower label
