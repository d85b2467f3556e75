"""The tested versions. After a change to the dependencies, run `uv run .ci/renew.py`."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from stylo_utils.paths import PROJECT

CONFIG = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
PINS = CONFIG["tool"]["uv"]["constraint-dependencies"]


def installed_on(system, machine, python):
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    requirements = map(Requirement, CONFIG["project"]["dependencies"])
    return {r.name for r in requirements if not r.marker or r.marker.evaluate(platform)}


def test_uv_and_pip_get_the_same_names_and_versions():
    assert (PROJECT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:] == PINS
    assert all([s.operator for s in Requirement(pin).specifier] == ["=="] for pin in PINS)


def test_every_dependency_has_a_tested_version_within_its_range():
    tested = {}
    for pin in map(Requirement, PINS):
        tested.setdefault(pin.name, []).extend(s.version for s in pin.specifier)
    lists = [
        CONFIG["project"]["dependencies"],
        *CONFIG["project"]["optional-dependencies"].values(),
        *CONFIG["dependency-groups"].values(),
    ]
    for wanted in (Requirement(line) for lines in lists for line in lines):
        versions = tested.get(canonicalize_name(wanted.name), [])
        assert any(version in wanted.specifier for version in versions), f"{wanted}: renew"


def test_tensorflow_is_installed_wherever_it_has_a_wheel():
    expected = {
        ("linux", "x86_64"): {"keras", "tensorflow-cpu"},
        ("linux", "aarch64"): {"keras", "tensorflow"},
        ("darwin", "arm64"): {"keras", "tensorflow"},
        ("darwin", "x86_64"): set(),
        ("win32", "AMD64"): {"keras", "tensorflow"},
        ("win32", "ARM64"): set(),
    }
    for platform, names in expected.items():
        assert installed_on(*platform, "3.13") & {"keras", "tensorflow", "tensorflow-cpu"} == names
