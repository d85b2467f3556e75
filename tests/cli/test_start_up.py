import subprocess
import sys


def test_help_does_not_wait_for_the_numerical_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "stylo_utils", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "stylo_utils.cli.main" in imports
    assert "numpy" not in imports
