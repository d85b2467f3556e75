"""The standard method that ours must beat."""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC


def character_svm(class_weight: str | None = None) -> Pipeline:
    """TF-IDF of character 1- to 4-grams under a linear SVM, all from scikit-learn.

    It keeps case, which did better on the development mailboxes.

    Parameters
    ----------
    class_weight : "balanced", optional
        Gives each class the same weight, however many texts it has.

    Examples
    --------
    >>> model = character_svm().fit(["Well, I go.", "u no!!"], ["Ann", "Bo"])
    >>> model.predict(["Well, I say."]).tolist()
    ['Ann']

    References
    ----------
    Stamatatos (2013). On the robustness of authorship attribution based on character n-gram
    features.
    """
    return make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 4), sublinear_tf=True, lowercase=False),
        LinearSVC(class_weight=class_weight, random_state=0),
    )
