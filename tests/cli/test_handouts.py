import pytest

from stylo_utils.book.source import chapters
from stylo_utils.cli.main import main
from stylo_utils.corpora.manifests import fetch, registry


def test_init_keeps_what_is_there_and_adds_what_is_missing(tmp_path, capsys):
    folder = tmp_path / "mes cahiers" / "été"
    assert main(["init", str(folder)]) == 0
    first, second, *_ = copies = sorted(folder.iterdir())
    assert [c.read_bytes() for c in copies] == [p.read_bytes() for p in chapters().values()]
    first.write_text("my work")
    second.unlink()
    capsys.readouterr()
    assert main(["init", str(folder)]) == 0
    assert first.read_text() == "my work" and sorted(folder.iterdir()) == copies
    statuses = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert statuses[1:4] == ["kept", "written", "kept"]


@pytest.mark.parametrize(
    "command, cause",
    [
        (["init", "file"], "file"),
        (["teach", "file"], "file"),
        (["teach", "new", "99"], "no chapter 99"),
        (["data", "pack"], "folder first"),
        (["data", "pack", "enron"], "folder first"),
        (["data", "pack", "new", "nope"], "'nope'"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(command, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("mine")
    assert main(command) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_pack_serves_as_the_corpora_folder_and_carries_the_terms(tmp_path, monkeypatch, capsys):
    corpora, packed = registry(), tmp_path / "clé USB"
    for name in (name for corpus in corpora.values() for name in corpus.files):
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mine" / name).write_text(name)
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("STYLO_CORPORA", str(tmp_path / "mine"))
    monkeypatch.setattr("stylo_utils.corpora.manifests._download", lambda *_: pytest.fail("online"))
    assert main(["data", "pack", str(packed), "federalist"]) == 0
    assert {path.name for path in packed.iterdir()} == {"federalist", "TERMS-federalist.txt"}
    assert main(["data", "pack", str(packed)]) == 0
    assert "Non-commercial" in (packed / "TERMS-pu.txt").read_text(encoding="utf-8")

    monkeypatch.setenv("STYLO_CORPORA", str(packed))
    for corpus in corpora.values():
        assert [path.read_text() for path in fetch(corpus).values()] == list(corpus.files)

    monkeypatch.setenv("STYLO_CORPORA", str(tmp_path / "mine"))
    (packed / "enron1.tar.gz").write_text("something else")
    assert main(["data", "pack", str(packed)]) == 2
    assert "enron1.tar.gz: a different file" in capsys.readouterr().err
    assert (packed / "enron1.tar.gz").read_text() == "something else"
