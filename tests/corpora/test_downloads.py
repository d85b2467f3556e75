import gzip
import hashlib
import random
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from stylo_utils.corpora import downloads
from stylo_utils.corpora.downloads import download, has_sha256
from stylo_utils.errors import CorpusUnavailable

BLOCK = 2**16
CONTENT = random.Random(0).randbytes(8 * BLOCK)


@pytest.fixture
def get(tmp_path):
    def get(*addresses, content=CONTENT):
        check = has_sha256(hashlib.sha256(content).hexdigest())
        return download(tmp_path / "file.bin", dict.fromkeys(addresses, check)).read_bytes()

    return get


def test_a_cut_download_is_resumed_for_as_long_as_it_gets_further(publisher, get, tmp_path):
    server = publisher(CONTENT, cuts=[BLOCK] * 7)
    assert get(server.address) == CONTENT
    assert server.ranges == [None, *(f"bytes={n * BLOCK}-" for n in range(1, 8))]
    assert {path.suffix for path in (tmp_path / "cache/downloading").iterdir()} <= {".lock"}


def test_a_server_that_cannot_resume_is_asked_from_the_start(publisher, get):
    assert get(publisher(CONTENT, cuts=[BLOCK, 2 * BLOCK], resumes=False).address) == CONTENT


def test_a_server_that_always_cuts_at_one_place_is_given_up(publisher, get):
    server = publisher(CONTENT, cuts=[BLOCK] * 20, resumes=False)
    with pytest.raises(CorpusUnavailable, match="kept breaking off"):
        get(server.address)
    assert len(server.ranges) == 5


@pytest.fixture
def interrupted(publisher, get, tmp_path):
    """A server from which an earlier run got three blocks."""
    server = publisher(CONTENT, cuts=[3 * BLOCK, 0, 0, 0, 0])
    with pytest.raises(CorpusUnavailable):
        get(server.address)
    assert not (tmp_path / "file.bin").exists()
    return server


def test_the_next_run_resumes_even_after_a_sign_in_page(interrupted, get):
    interrupted.content, interrupted.headers = b"Sign in", {"Content-Type": "text/html"}
    with pytest.raises(CorpusUnavailable, match="sent a web page"):
        get(interrupted.address)
    interrupted.content, interrupted.headers = CONTENT, {}
    assert get(interrupted.address) == CONTENT
    assert interrupted.ranges[-1] == f"bytes={3 * BLOCK}-"


def test_two_versions_of_a_file_are_not_spliced(interrupted, get):
    interrupted.content = CONTENT[::-1]
    assert get(interrupted.address, content=CONTENT[::-1]) == CONTENT[::-1]


def test_a_run_stopped_after_the_last_byte_needs_no_more(publisher, get, tmp_path):
    def stop(path):
        raise KeyboardInterrupt

    server = publisher(CONTENT)
    with pytest.raises(KeyboardInterrupt):
        download(tmp_path / "file.bin", {server.address: stop})
    assert get(server.address) == CONTENT
    assert server.ranges == [None, f"bytes={len(CONTENT)}-"]


def test_a_file_that_the_server_compresses_is_not_resumed(publisher, get):
    headers = {"Content-Encoding": "gzip"}
    server = publisher(gzip.compress(CONTENT), cuts=[3 * BLOCK], headers=headers)
    assert get(server.address) == CONTENT
    assert server.ranges == [None, None]


@pytest.mark.parametrize("trouble", [{"statuses": [503, 429]}, {"cuts": [None, None]}])
def test_passing_trouble_is_waited_out(publisher, get, trouble):
    server = publisher(CONTENT, **trouble)
    assert get(server.address) == CONTENT and len(server.ranges) == 3


def test_each_address_is_tried_once_and_its_fault_named(publisher, get, monkeypatch):
    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.5)
    servers = [publisher(b"", status=404), publisher(b""), publisher(CONTENT[1:])]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        addresses = [f"http://127.0.0.1:{silent.getsockname()[1]}/", *(s.address for s in servers)]
        with pytest.raises(CorpusUnavailable, match="not answer.*404.*empty.*not the file"):
            get(*addresses)
    assert [len(server.ranges) for server in servers] == [1, 1, 1]


@pytest.mark.parametrize("fault", ["unknown", "without its intermediate", "for another host"])
def test_a_certificate_that_cannot_be_verified_is_refused(publisher, get, fault):
    server = publisher(CONTENT, certificate=fault)
    with pytest.raises(CorpusUnavailable, match="certificate cannot be verified"):
        get(server.address)
    assert server.ranges == []
    assert get(server.address, publisher(CONTENT).address) == CONTENT


def test_a_sound_certificate_is_accepted_but_not_a_redirect_away_from_it(publisher, get):
    headers = {"Location": publisher(CONTENT).address}
    server = publisher(CONTENT, certificate="sound", statuses=[302], headers=headers)
    with pytest.raises(CorpusUnavailable, match="no certificate"):
        get(server.address)
    assert get(server.address) == CONTENT


def test_two_readers_share_one_download(publisher, get):
    server = publisher(CONTENT)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(get, [server.address] * 4)) == [CONTENT] * 4
    assert len(server.ranges) == 1


def test_progress_shows_where_there_is_no_terminal_as_in_a_notebook(interrupted, get, capsys):
    capsys.readouterr()
    get(interrupted.address)
    progress = capsys.readouterr().err
    assert "file.bin" in progress and "197k/524k" in progress
