import subprocess
import sys

import pytest

from stylo_utils import load_corpus

PROGRAM = """
import sys
from stylo_utils.cli.main import main
try:
    assert main() == 0
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [
        ("--help", "numpy"),
        ("read mail.csv", "numpy"),
        ("verify story.txt --mail mail.csv --author ada", "sklearn"),
        ("attribute story.txt --known prose.csv", "sklearn"),
        ("segment story.txt", "sklearn"),
    ],
)
def test_a_command_does_not_wait_for_a_library_that_it_can_do_without(
    command, unneeded, practice_mail, tmp_path
):
    prose = load_corpus("practice-prose")[:6]
    practice_mail[["author", "text"]][::10].to_csv(tmp_path / "mail.csv", index=False)
    prose[["author", "text"]].to_csv(tmp_path / "prose.csv", index=False)
    (tmp_path / "story.txt").write_text(prose.text[0][:3000], encoding="utf-8")
    arguments = [sys.executable, "-c", PROGRAM, *command.split()]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "stylo_utils" in done.stderr.split()
    assert unneeded not in done.stderr.split()
