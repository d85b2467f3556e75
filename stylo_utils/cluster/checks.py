"""What both ways of segmenting ask of their input."""

import unicodedata
from collections.abc import Iterable, Sized

from stylo_utils.errors import StyloError
from stylo_utils.text.tokens import as_texts

MAX_AUTHORS = 20


def checked(paragraphs: Iterable[str], n_authors: int | None, intruder: bool) -> list[str]:
    """The paragraphs as a list, or an error that says why they cannot be segmented."""
    if isinstance(paragraphs, Sized) and not len(paragraphs):
        raise StyloError("it is empty: there are no paragraphs")
    texts = [unicodedata.normalize("NFC", text) for text in as_texts(paragraphs)]
    if intruder and n_authors is not None:
        raise StyloError("ask for a number of authors or for an intruder, not both")
    if n_authors is not None and not 2 <= n_authors <= MAX_AUTHORS:
        raise StyloError(f"the number of authors must be from 2 to {MAX_AUTHORS}, not {n_authors}")
    if n_authors is not None and len(texts) < n_authors:
        raise StyloError(f"fewer paragraphs ({len(texts)}) than authors ({n_authors})")
    if len(texts) < (least := 3 if intruder else 2):
        raise StyloError(f"too few paragraphs ({len(texts)}); at least {least} are needed")
    if not any(character.isalpha() for text in texts for character in text):
        raise StyloError("the paragraphs hold no words")
    return texts
