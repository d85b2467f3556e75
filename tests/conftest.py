import pytest
from hypothesis import settings

from stylo_utils import load_corpus
from stylo_utils.corpora.registry import find, registry

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_corpus():
    """`load_corpus` that skips the test, and never downloads, when the corpus is not here."""

    def load(name, *args, **kwargs):
        if not all(map(find, registry()[name].files)):
            pytest.skip(f"needs the real {name} corpus: set STYLO_CORPORA or `stylo data fetch`")
        return load_corpus(name, *args, **kwargs)

    return load


@pytest.fixture(scope="session")
def practice_mail():
    return load_corpus("practice-mail")
