import json
import subprocess
import sys

from stylo_utils.cli.main import main


def test_json_has_one_object_a_message_even_an_empty_one(tmp_path, capsys):
    (tmp_path / "a.eml").write_text("From: A@b.org\nDate: 3 May 2021 10:00 +0200\n\nHi\n> no")
    (tmp_path / "b.eml").write_text("Subject: Fwd\n\n> no")
    paths = [str(tmp_path / "b.eml"), str(tmp_path / "a.eml")]
    assert main(["read", "--json", *paths]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"source": paths[0], "author": None, "date": None, "text": ""},
        {
            "source": paths[1],
            "author": "a@b.org",
            "date": "2021-05-03T08:00:00+00:00",
            "text": "Hi",
        },
    ]


def test_the_table_holds_no_control_characters(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("by,said\nAnn\x1b[2J,Hi\x07")
    options = ["--author-column", "by", "--text-column", "said"]
    assert main(["read", str(tmp_path / "a.csv"), *options]) == 0
    assert capsys.readouterr().out.split()[-3:] == ["Ann?[2J", "-", "Hi?"]


def test_bad_input_is_one_line_and_status_2(tmp_path, capsys):
    assert main(["read", str(tmp_path / "none.mbox")]) == 2
    error = capsys.readouterr().err
    assert error.count("\n") == 1 and "none.mbox: there is no such file" in error


def test_reading_mail_imports_nothing_heavy():
    code = "import sys, stylo_utils.read; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "stylo_utils.read.mime" in loaded
    assert not {"pandas", "numpy", "openpyxl", "lxml", "tqdm", "dateutil"} & set(loaded)
