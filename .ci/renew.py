# /// script
# requires-python = ">=3.11"
# ///
"""Renew the tested versions: `uv run .ci/renew.py`, and then `.ci/run` to test them.

They are the newest that the ranges in pyproject.toml allow. uv reads them from the end of that
file, and pip from constraints.txt. Neither is written unless every platform can install them.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADING = (
    "# The tested versions. `uv run .ci/renew.py` writes all that follows, and constraints.txt.\n"
)
PYTHONS = ["3.11", "3.12", "3.13"]
# Windows on ARM runs the x64 Python, since pyarrow has no wheel for the native one.
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
NO_COMPILER = ["--only-binary", ":all:", "--no-binary", "metaphone"]  # which is pure Python
BUILD_TOOLS = ["editables", "setuptools"]  # for a checkout's install, and for metaphone


def resolve(requirements: list[str], *options: str) -> list[str]:
    """Every package that the requirements need, as `name==version ; marker`."""
    command = [os.environ.get("UV", "uv"), "pip", "compile", "-", "--no-config", "--quiet"]
    command += ["--no-header", "--no-annotate", *options]
    done = subprocess.run(command, input="\n".join(requirements), text=True, capture_output=True)
    if done.returncode:
        sys.exit(f"{done.stderr}\nNothing was written. The options were: {' '.join(options)}")
    return done.stdout.splitlines()


def newest(requirements: list[str]) -> list[str]:
    """Pins for all platforms at once. Only a package with several versions keeps its markers."""
    pins = resolve(requirements, "--universal", "--python-version", PYTHONS[0])
    names = [pin.partition("==")[0] for pin in pins]
    versions = Counter(names)
    return [
        pin if versions[name] > 1 else pin.partition(" ;")[0]
        for name, pin in zip(names, pins, strict=True)
    ]


def check_wheels(requirements: list[str], pins: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        constraints = Path(folder, "constraints.txt")
        constraints.write_text("\n".join(pins), encoding="utf-8")
        for platform, python in product(PLATFORMS, PYTHONS):
            target = ["--python-platform", platform, "--python-version", python]
            found = resolve(requirements, *target, "--constraints", str(constraints), *NO_COMPILER)
            print(f"{platform}, Python {python}: {len(found)} packages, and no compiler")


def toml_list(key: str, values: list[str]) -> str:
    return f"{key} = [\n" + "".join(f'    "{value}",\n' for value in values) + "]\n"


def main() -> None:
    settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8").partition(HEADING)[0]
    config = tomllib.loads(settings)
    project, groups = config["project"], config["dependency-groups"]
    optional = [*project["optional-dependencies"].values(), *groups.values()]

    pins = newest(project["dependencies"] + [line for lines in optional for line in lines])
    build_pins = newest(config["build-system"]["requires"] + BUILD_TOOLS)
    check_wheels(project["dependencies"] + groups["dev"], pins)  # what `uv run` installs

    for_uv = "[tool.uv]\n" + toml_list("build-constraint-dependencies", build_pins)
    for_uv += toml_list("constraint-dependencies", pins)
    for_pip = "# The tested versions, for pip. `uv run .ci/renew.py` writes this file.\n"
    for_pip += "".join(f"{pin}\n" for pin in pins)
    (ROOT / "pyproject.toml").write_text(settings + HEADING + for_uv, "utf-8", newline="\n")
    (ROOT / "constraints.txt").write_text(for_pip, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
