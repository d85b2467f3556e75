import gzip
import io
import json
import tarfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pytest

from stylo_utils import StyloError, load_corpus
from stylo_utils.book import build
from stylo_utils.cli.main import main
from stylo_utils.corpora import load, manifests, registry
from stylo_utils.corpora.manifests import archive_fingerprint, find, fingerprint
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


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    """A registry to fill, and an empty corpora folder."""
    corpora = {}
    for module in (load, manifests, build):
        monkeypatch.setattr(module, "registry", lambda: corpora)
    monkeypatch.setenv("STYLO_CORPORA", str(tmp_path))
    return corpora


@pytest.fixture
def server(publisher, corpora):
    """A local publisher of a tiny Enron."""
    server = publisher(archive())
    corpora["enron"] = replace(
        registry()["enron"],
        files={NAME: server.address},
        fingerprint=fingerprint(f"<{n}>" for n in range(1, 6)),
    )
    return server


def cached(tmp_path):
    folders = [tmp_path / "cache" / "corpora", tmp_path / "cache" / "tables"]
    return sorted(path.suffix for f in folders for path in f.rglob("*") if path.is_file())


def test_a_corpus_is_downloaded_once_and_cleaned(server, tmp_path, caplog):
    reasons = load_corpus("enron", dropped=True).dropped.tolist()
    assert reasons == ["", "duplicate", "no own words", "not the owner", ""]
    assert load_corpus("enron").text.tolist() == ["Looks  good.\n\nLynn", "For Lynn."]
    assert (len(server.ranges), cached(tmp_path), caplog.messages) == (1, [".gz", ".parquet"], [])


def test_a_copy_with_other_line_ends_and_order_gives_the_same_table(server, tmp_path):
    first = load_corpus("enron", dropped=True)
    (tmp_path / NAME).write_bytes(archive("\r\n", -1))
    pd.testing.assert_frame_equal(load_corpus("enron", dropped=True), first)


FAULTS = [
    ({"status": 404}, "answered 404 Not Found"),
    ({"cuts": [0] * 5}, "kept breaking off"),
    ({"content": archive()[:200]}, "broken or incomplete"),
    ({"content": archive()[:-4]}, "broken or incomplete"),
    ({"content": b"\n<!DOCTYPE html>Sign in"}, "sent a web page"),
    ({"content": b"Quota exceeded"}, "broken or incomplete"),
    ({"content": gzip.compress(bytes(10240))}, "holds nothing of enron"),
]


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_after_a_bad_download_the_book_falls_back_and_the_next_try_works(
    server, tmp_path, caplog, fault, cause
):
    vars(server).update(fault, cuts=list(fault.get("cuts", [])))
    assert build._prepare_corpora(real=False) == ([], ["enron"])
    assert cause in caplog.text and "practice corpus" in caplog.text
    assert cached(tmp_path) == []
    server.status, server.content = 200, archive()
    assert len(load_corpus("enron")) == 2


@pytest.mark.parametrize("name", [NAME, "enron_mail_20150507.tar"])
def test_an_archive_that_a_browser_has_unzipped_is_read(server, tmp_path, name):
    (tmp_path / name).write_bytes(gzip.decompress(archive()))
    assert load_corpus("enron").text.tolist() == ["Looks  good.\n\nLynn", "For Lynn."]
    assert server.ranges == []


@pytest.mark.parametrize("length", [2048, 2100, 2600], ids=["between files", "header", "content"])
def test_an_unzipped_archive_that_was_cut_is_refused(server, tmp_path, length):
    (tmp_path / NAME).write_bytes(gzip.decompress(archive())[:length])
    with pytest.raises(StyloError, match="broken or incomplete.*replace it"):
        load_corpus("enron")


def spam_archive(name="spmsga1", text=b"buy now"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        entry = tarfile.TarInfo(f"lingspam_public/bare/part1/{name}.txt")
        entry.size = len(text)
        tar.addfile(entry, io.BytesIO(text))
    return packed.getvalue()


def test_a_mirror_stands_in_for_a_bad_certificate_only_with_the_right_fingerprint(
    publisher, corpora
):
    original = publisher(spam_archive(), certificate="unknown")
    wrong = [publisher(spam_archive(text=b"buy later")), publisher(spam_archive(name="3-1msg1"))]
    right = publisher(spam_archive(text=b"buy  now\r\n"))
    mirror = {
        "addresses": [server.address for server in wrong],
        "fingerprint": fingerprint(["lingspam_public/bare/part1/spmsga1.txt buy now"]),
    }
    corpora["ling-spam"] = replace(
        registry()["ling-spam"],
        files={"ling.tar.gz": original.address},
        mirrors={"ling.tar.gz": mirror},
    )
    with pytest.raises(CorpusUnavailable, match="certificate.*fingerprint is.*fingerprint is"):
        load_corpus("ling-spam")
    mirror["addresses"].append(right.address)
    assert load_corpus("ling-spam").spam.tolist() == [True]
    assert original.ranges == []


def test_every_publisher_has_a_certificate_and_every_mirror_a_file():
    for corpus in registry().values():
        assert all(address.startswith("https://") for address in corpus.files.values())
        assert set(corpus.mirrors) <= set(corpus.files)


@pytest.mark.parametrize("name", ["pu", "ling-spam", "enron-spam"])
def test_the_mirrors_fingerprints_are_those_of_the_real_files(name):
    corpus = registry()[name]
    if not all(map(find, corpus.files)):
        pytest.skip(f"needs the real {name} corpus")
    for file in corpus.files:
        assert archive_fingerprint(corpus, find(file)) == corpus.mirrors[file]["fingerprint"]


def test_fetch_goes_on_after_a_failure(server, publisher, corpora, capsys, caplog):
    corpora["gone"] = replace(
        corpora["enron"], name="gone", files={"gone.tar.gz": publisher(b"", status=404).address}
    )
    assert main(["data", "fetch", "gone", "enron", "--json"]) == 2
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(row["here"], row["texts"]) for row in rows] == [(False, None), (True, 2)]
    (message,) = caplog.messages
    assert message.startswith("gone: ") and "404" in message and "STYLO_CORPORA" in message
    assert main(["data", "fetch", "enron"]) == 0


def test_a_class_pack_of_the_first_release_opens(server, tmp_path):
    (tmp_path / "enron_mail_20150507.tar.gz").write_bytes(archive())
    (tmp_path / "TERMS-enron.txt").write_text("Enron sent mail\n")
    assert len(load_corpus("enron")) == 2 and server.ranges == []
    # Such a pack is the publishers' files, so their names may never change.
    names = {
        "diplomacy": "31c79f745d579950",
        "enron": "03d927fbad0ded26",
        "enron-spam": "d86bb08ce4f3f8b7",
        "federalist": "4d57cd63a85e6406",
        "ling-spam": "113c539c8a925e7c",
        "novels": "4e73037b11929682",
        "pu": "57c2cdc8d90b9d87",
    }
    assert {name: fingerprint(registry()[name].files) for name in names} == names


@pytest.mark.parametrize("module", ["corpora/enron.py", "read/quoting.py", "read/new/parser.py"])
def test_the_cached_table_moves_with_any_reading_code(tmp_path, monkeypatch, module):
    monkeypatch.setattr(load, "PACKAGE", tmp_path)
    (tmp_path / module).parent.mkdir(parents=True)
    (tmp_path / module).write_text("LIMIT = 1")
    before = load.table_path(registry()["enron"], {})
    assert load.table_path(registry()["enron"], {}) == before
    (tmp_path / module).write_text("LIMIT = 2")
    assert load.table_path(registry()["enron"], {}) != before


def test_damage_that_still_unpacks_is_a_broken_archive(server, tmp_path):
    sound = gzip.compress(gzip.decompress(archive()), compresslevel=0)
    (tmp_path / NAME).write_bytes(sound.replace(b"Message-ID", b"Massage-ID", 1))
    with pytest.raises(StyloError, match="replace it"):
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
