import io
import tarfile

import pytest

from stylo_utils import load_corpus
from stylo_utils.corpora.manifests import registry
from stylo_utils.corpora.spam import read_spam


def read(name, members, folder):
    with tarfile.open(folder / "corpus.tar.gz", "w:gz") as archive:
        for member, content in members.items():
            info = tarfile.TarInfo(member)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return read_spam(registry()[name], {"corpus": folder / "corpus.tar.gz"})


def test_enron_spam_is_in_arrival_order_without_dates_or_duplicates(tmp_path):
    members = {
        "enron1/ham/0003.1999-12-10.owner.ham.txt": b"the plan",
        "enron1/ham/0001.2001-01-01.owner.ham.txt": b"the\r\nplan ",
        "enron1/spam/0002.2004-08-01.GP.spam.txt": b"\xa3 100",
        "enron1/Summary.txt": b"not mail",
    }
    table = read("enron-spam", members, tmp_path)
    assert table.source.tolist() == ["enron1/0001", "enron1/0002", "enron1/0003"]
    assert table.spam.tolist() == [False, True, False]
    assert table.dropped.tolist() == ["", "", "duplicate"]
    assert table.text[1] == "£ 100"
    assert list(table) == list(load_corpus("practice-spam", dropped=True))


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("pu", ["p/pua/part10/1legit7.txt", "p/pua/part2/2spmsg1.txt", "p/pua/unused/3legit.txt"]),
        ("ling-spam", [f"lingspam_public/{end}.txt" for end in (
            "bare/part10/3-1msg1", "bare/part2/spmsga1", "lemm/part2/spmsga1")]),
    ],
)  # fmt: skip
def test_published_parts_are_kept_and_other_folders_skipped(name, members, tmp_path):
    table = read(name, {member: member.encode() for member in members}, tmp_path)
    assert table[["part", "spam"]].values.tolist() == [[10, False], [2, True]]


def test_ling_spam_has_its_published_size(real_corpus):
    assert real_corpus("ling-spam", dropped=True).spam.value_counts().tolist() == [2412, 481]
