import gzip
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

from stylo_utils import StyloError, load_corpus
from stylo_utils.corpora import load
from stylo_utils.corpora.manifests import registry
from stylo_utils.errors import CorpusUnavailable

NAME = "enron_mail_20150507.tar.gz"
MESSAGES = [  # folder, sender, body
    (
        "blair-l/sent_items",
        "lynn.blair",
        "Looks  good. \n\nLynn\n\n-----Original Message-----\nOK?",
    ),
    ("blair-l/_sent_mail", "lynn.blair", "looks good, Lynn"),
    ("blair-l/sent", "lynn.blair", "----- Forwarded by Lynn Blair -----\nNews"),
    ("blair-l/sent", "an.assistant", "For Lynn."),
    ("blair-l/sent", "lynn.blair", "For Lynn."),
    ("blair-l/inbox", "lynn.blair", "Not sent."),
    ("unlisted-a/sent", "a.unlisted", "Not in the manifest."),
]


def archive(line_end="\n", order=1):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for n, (folder, sender, body) in list(enumerate(MESSAGES, 1))[::order]:
            text = f"Message-ID: <{n}>\nDate: {n} May 2001 10:00 -0700\nFrom: {sender}@enron.com"
            data = f"{text}\n\n{body}\n".replace("\n", line_end).encode()
            entry = tarfile.TarInfo(f"maildir/{folder}/{n}.")
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(self.server.content) + self.server.withheld)
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A local publisher of a tiny Enron, an empty corpora folder, and an empty cache."""
    server = HTTPServer(("127.0.0.1", 0), Publisher)
    server.status, server.content, server.withheld, server.requests = 200, archive(), 0, 0
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    corpus = replace(
        registry()["enron"],
        files={NAME: f"http://127.0.0.1:{server.server_port}/{NAME}"},
        fingerprint=load.fingerprint(f"<{n}>" for n in range(1, 6)),
    )
    monkeypatch.setattr(load, "registry", lambda: {"enron": corpus})
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("STYLO_CORPORA", str(tmp_path))
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path / "cache"))
    yield server
    server.shutdown()
    server.server_close()


def cached(tmp_path):
    return sorted(path.suffix for path in (tmp_path / "cache").rglob("*") if path.is_file())


def test_a_corpus_is_downloaded_once_and_cleaned(server, tmp_path, caplog):
    reasons = load_corpus("enron", dropped=True).dropped.tolist()
    assert reasons == ["", "duplicate", "no own words", "not the owner", ""]
    assert load_corpus("enron").text.tolist() == ["Looks  good.\n\nLynn", "For Lynn."]
    assert (server.requests, cached(tmp_path), caplog.messages) == (1, [".gz", ".parquet"], [])


def test_a_copy_with_other_line_ends_and_order_gives_the_same_table(server, tmp_path):
    first = load_corpus("enron", dropped=True)
    (tmp_path / NAME).write_bytes(archive("\r\n", -1))
    pd.testing.assert_frame_equal(load_corpus("enron", dropped=True), first)


@pytest.mark.parametrize(
    ("fault", "error", "cause"),
    [
        ({"status": 404}, CorpusUnavailable, "cannot be had"),
        ({"withheld": 100}, StyloError, "broke off"),
        ({"content": archive()[:200]}, StyloError, "broken or incomplete"),
        ({"content": archive()[:-4]}, StyloError, "broken or incomplete"),
        ({"content": b"<html>Sign in</html>"}, StyloError, "broken or incomplete"),
    ],
)
def test_a_bad_download_leaves_nothing_and_the_next_try_works(
    server, tmp_path, fault, error, cause
):
    vars(server).update(fault)
    with pytest.raises(error, match=cause):
        load_corpus("enron")
    assert cached(tmp_path) == []
    server.status, server.content, server.withheld = 200, archive(), 0
    assert len(load_corpus("enron")) == 2


def test_damage_that_still_unpacks_is_a_broken_archive(server, tmp_path):
    sound = gzip.compress(gzip.decompress(archive()), compresslevel=0)
    (tmp_path / NAME).write_bytes(sound.replace(b"Message-ID", b"Massage-ID", 1))
    with pytest.raises(StyloError, match="broken or incomplete.*replace it"):
        load_corpus("enron")
    assert (tmp_path / NAME).exists() and cached(tmp_path) == []


def test_a_damaged_table_is_parsed_again(server, tmp_path):
    first = load_corpus("enron")
    next(tmp_path.rglob("*.parquet")).write_bytes(b"PAR1 cut")
    pd.testing.assert_frame_equal(load_corpus("enron"), first)


@pytest.mark.parametrize("failure", [OSError("No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_no_table(server, tmp_path, monkeypatch, failure):
    def fail(table, path, index):
        path.write_bytes(b"half")
        raise failure

    monkeypatch.setattr(pd.DataFrame, "to_parquet", fail)
    with pytest.raises(type(failure)):
        load_corpus("enron")
    assert cached(tmp_path) == [".gz"]


def test_runs_can_share_a_cache(server, tmp_path):
    (tmp_path / NAME).write_bytes(archive())
    with ThreadPoolExecutor(4) as pool:
        assert list(map(len, pool.map(load_corpus, ["enron"] * 4))) == [2] * 4
    assert cached(tmp_path) == [".parquet"]


def test_another_copy_is_announced(server, monkeypatch, caplog):
    monkeypatch.setitem(globals(), "MESSAGES", MESSAGES[:2])
    server.content = archive()
    load_corpus("enron")
    assert "is not the one behind the recorded results" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["enrom"], "there are: enron"),
        (["enron", "six"], "fifty, ten"),
        (["enron", "ten"], "lacks"),
    ],
)
def test_unknown_names_and_missing_authors(server, arguments, cause):
    with pytest.raises(StyloError, match=cause):
        load_corpus(*arguments)
