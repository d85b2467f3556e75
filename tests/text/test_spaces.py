import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csr_matrix

from stylo_utils.text import parsing
from stylo_utils.text.chunks import chunk_counts, pieces, select_counts
from stylo_utils.text.spaces import (
    SPACES,
    FeatureSpaces,
    PureUnigrams,
    intro_and_outro,
)
from stylo_utils.text.statistics import basic_statistics
from stylo_utils.text.tokens import Tokens, prose_tokens


def test_basic_statistics_by_hand():
    full, empty = basic_statistics(["Hi Tom,\n\nIt's OK. Call 55!", ""]).to_dict("records")
    expected = {"characters": 26, "words": 6, "sentences": 3, "paragraphs": 2, "longest line": 17}
    expected |= {"empty line share": 1 / 3, "mean line length": 12, "digit share": 2 / 26}
    assert {name: full[name] for name in expected} == pytest.approx(expected)
    assert set(empty.values()) == {0}


def test_pure_unigrams_by_hand():
    counts = csr_matrix([[4, 5], [0, 1], [0, 1], [1, 1]])  # the first word is only Ann's
    weighted = PureUnigrams().fit_transform(counts, ["Ann", "Bo", "Cy", "Ann"]).toarray()
    assert_allclose(weighted[0], [2 * np.log(2.5 / 1.5) / 3, 5**0.5 * np.log(0.5 / 3.5) / 3])


def test_counted_spaces_by_hand(monkeypatch):
    monkeypatch.setattr(parsing, "english", lambda: None)
    model = FeatureSpaces(outside=["the dog", "the cow", "the hen"])
    spaces = model.fit_transform(["the cat the cat lol :)", "The cat"])

    def value(space, feature, counter=None):
        return spaces[space][0, model.counters_[counter or space].vocabulary_[feature]]

    assert set(SPACES) - set(spaces) == {"token statistics", "grammar statistics"}
    assert value("stop words", "the") == value("slang", ":)") == value("slang", "lol") == 1
    assert value("bigrams", "the cat") == pytest.approx(2**0.5)
    assert value("terms", "cat", "pure unigrams") == pytest.approx((2 / 5) ** 0.5 * np.log(7))


@pytest.mark.parametrize("block", ["a\nb\nc", "x" * 50])
def test_a_long_block_is_no_intro(block):
    assert intro_and_outro(f"{block}\n\nBye") == ["outro bye"]


@given(st.lists(st.text("ab'’ \n\xa0-.É", min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_selected_counts_are_what_the_tokeniser_finds(texts):
    wanted = ["b", "absent", "a", '"', "."]
    counts = select_counts(prose_tokens.encode(texts), pd.Index(wanted)).toarray()
    assert counts.tolist() == [[prose_tokens(text).count(t) for t in wanted] for text in texts]


def test_chunks_are_full_and_short_texts_are_scaled_up():
    counts, text = chunk_counts(Tokens.from_lists(["abcde", "", "a"]), 3)
    assert counts.toarray().tolist() == [[1, 1, 1, 0, 0], [0, 0, 1, 1, 1], [0] * 5, [3, 0, 0, 0, 0]]
    assert text.tolist() == [0, 0, 1, 2]


def test_pieces_reach_the_end_of_a_long_text():
    cut = pieces(["short", "a" * 700_000 + "z" * 100_000])
    assert cut.index.tolist() == [0] + [1] * 8
    assert (cut.iloc[0], cut.iloc[-1]) == ("short", "z" * 14_000)


def test_a_real_parse_is_cached_only_when_asked(tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path))
    texts = ["The dog sat on the mat."]  # sat > on > mat > the
    tags, grammar = (table.loc[0] for table in parsing.parse_statistics(texts).values())
    assert (tags["tag DT"], tags["length 3"]) == (2 / 7, 5 / 7)
    assert (grammar["depth max"], grammar["phrase noun"]) == (3, 2 / 4)
    assert not list(tmp_path.iterdir())

    parsing.parse_statistics(texts, keep=True)
    next(tmp_path.rglob("*.parquet")).write_text("damaged")
    parsing.parse_statistics(texts, keep=True)
    monkeypatch.setattr(parsing, "english", lambda: None)
    assert parsing.parse_statistics(texts, keep=True)["grammar statistics"].loc[0].equals(grammar)


def test_the_model_is_fetched_once_and_checked(tmp_path, monkeypatch):
    import spacy

    (inside := tmp_path / "wheel" / parsing.MODEL).mkdir(parents=True)
    spacy.blank("en").to_disk(inside / parsing.RELEASE)
    shutil.make_archive(tmp_path / "model", "zip", tmp_path / "wheel")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)

    def fetch(name):
        monkeypatch.setattr(parsing, "ADDRESS", f"http://127.0.0.1:{server.server_port}/{name}")
        return parsing.english.__wrapped__()

    try:
        assert fetch("missing.zip") is None
        assert fetch("model.zip") is None  # not the published file
        digest = hashlib.sha256((tmp_path / "model.zip").read_bytes()).hexdigest()
        monkeypatch.setattr(parsing, "SHA256", digest)
        assert fetch("model.zip").lang == "en"
        assert fetch("missing.zip").lang == "en"  # from the cache
    finally:
        server.shutdown()
        server.server_close()
