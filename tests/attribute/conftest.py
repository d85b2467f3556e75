import pytest

from stylo_utils import load_corpus
from stylo_utils.text import parsing


@pytest.fixture(scope="session")
def stories():
    """Two known stories by each of five writers; a third by them, and by eight strangers."""
    books = load_corpus("practice-prose")
    books = books.assign(text=books.text.str[:12_000])
    inside, third = books.author.isin(books.author.unique()[:5]), books.title == "Third"
    return books[inside & ~third], books[inside & third], books[~inside & third]


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setattr(parsing, "english", lambda: None)
