"""The public interface: what is in it, that it is documented, and that the book keeps to it."""

import ast
import builtins
import doctest
import inspect
import pkgutil
import re
import symtable
from importlib import import_module

import nbformat
import pytest

import stylo_utils
from stylo_utils.book.api import description, is_constant, methods
from stylo_utils.paths import PROJECT

SUBPACKAGES = [
    f"stylo_utils.{module.name}"
    for module in pkgutil.iter_modules(stylo_utils.__path__)
    if module.ispkg or module.name == "calibration"
]
PUBLIC = {
    package: getattr(import_module(package), "__all__", [])
    for package in ["stylo_utils", *SUBPACKAGES]
}
NAMES = [(package, name) for package, names in PUBLIC.items() for name in names]
PAGES = [
    PROJECT / "README.md",
    *sorted(PROJECT.glob("notebooks/*.ipynb")),
    *sorted(PROJECT.glob("book/**/*.md")),
    *sorted(PROJECT.glob("book/numbers/*.py")),
]
IMPORT = re.compile(
    r"\b(?:from stylo_utils[\w.]* import (?:\([^)]*\)|[\w ,*]+)|import stylo_utils[\w.]*)"
)


def private_imports(text):
    """What the text imports from the package that is not public."""
    found = []
    for statement in IMPORT.findall(text):
        node = ast.parse(statement).body[0]
        for alias in node.names:
            path = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            package, _, name = path.rpartition(".")
            if path not in PUBLIC and name not in PUBLIC.get(package, []):
                found.append(path)
    return found


def documented_parameters(docstring):
    section = re.search(r"(?ms)^Parameters\n-+\n(.*?)(?=^[\w ]+\n-+$|\Z)", docstring)
    entries = re.findall(r"(?m)^([\w*][\w*, ]*?)(?: :.*)?\n +\S", section[1] if section else "")
    return {name.strip("* ") for entry in entries for name in entry.split(",")}


def taken_for_granted(code):
    """The names that the code uses, and neither imports nor assigns."""
    top = symtable.symtable(code, "example", "exec")
    inner = [s for table in top.get_children() for s in table.get_symbols() if s.is_global()]
    used = {symbol.get_name() for symbol in [*top.get_symbols(), *inner]}
    own = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_local()}
    return used - own - set(dir(builtins))


def parameters(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return set()
    return set(inspect.signature(value).parameters)


@pytest.mark.parametrize("package", SUBPACKAGES)
def test_a_subpackage_declares_its_public_names(package):
    module = import_module(package)
    assert len(set(module.__all__)) == len(module.__all__)
    inner = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    assert not inner & set(module.__all__), "a public name would hide the module of that name"


def test_the_main_names_come_from_the_package_itself():
    main = {"Attributor", "GraphVerifier", "Segmenter", "Verifier", "load_corpus", "read_mail"}
    assert main <= set(stylo_utils.__all__)


@pytest.mark.parametrize("package", [package for package in SUBPACKAGES if PUBLIC[package]])
def test_a_subpackage_has_a_page(package):
    name = package.removeprefix("stylo_utils.")
    for path, expected in {
        f"api/{name}.md": f".. public-names:: {package}\n",
        "api.md": f"(api/{name}.md)",
        "_toc.yml": f"book/api/{name}\n",
    }.items():
        assert expected in (PROJECT / "book" / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(PROJECT).as_posix())
def test_the_book_imports_only_public_names(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":  # the solutions are in Markdown cells
        text = "\n".join(cell.source for cell in nbformat.reads(text, 4).cells)
    assert private_imports(text) == []


def test_a_private_import_is_noticed():
    text = """
        from stylo_utils import Verifier, paths, plots
        from stylo_utils.evaluate import (
            cllr as cost,
            grid,
        )
        Write `from stylo_utils.evaluate.measures import cllr`.
        import stylo_utils.verify.svm
    """
    assert [path.removeprefix("stylo_utils.") for path in private_imports(text)] == [
        "paths",
        "evaluate.grid",
        "evaluate.measures.cllr",
        "verify.svm",
    ]


@pytest.mark.parametrize(
    "path",
    [
        "attribute.attributor.Attributor",
        "chat.answers.score_answers",
        "chat.answers.write_answers",
        "chat.labellers.MaxentLabeller",
        "chat.labels.five_classes",
        "cluster.segmenter.Segmenter",
        "corpora.chat.read_pan_chats",
        "corpora.chat.read_pan_list",
        "evaluate.measures.cllr",
        "evaluate.strict.strict_cases",
    ],
)
def test_a_longer_import_that_the_manual_has_shown_gives_the_public_name(path):
    subpackage, module, name = path.split(".")
    value = getattr(import_module(f"stylo_utils.{subpackage}.{module}"), name)
    assert value is getattr(import_module(f"stylo_utils.{subpackage}"), name)


@pytest.mark.parametrize(("package", "name"), NAMES)
def test_a_public_name_is_documented(package, name):
    value, text = getattr(import_module(package), name), description(package, name)
    assert text, "it needs a docstring or, if it is a constant, a `#:` comment"
    if not is_constant(value):
        assert documented_parameters(text) == parameters(value)
        examples = doctest.DocTestParser().get_examples(text.partition("Examples\n--------")[2])
        assert examples, "it needs a section Examples"
        code = "".join(example.source for example in examples)
        home = ".".join(value.__module__.split(".")[:2])
        assert taken_for_granted(code) - {name, "np", "pd", *PUBLIC.get(home, [])} == set()
    if inspect.isclass(value):
        assert [method for method, member in methods(value).items() if not member.__doc__] == []


def test_only_a_parameter_with_a_description_is_documented():
    docstring = """
        Parameters
        ----------
        x, y : str
            Two columns, not z.
        bare : int
        **axes
            The rest.

        Returns
        -------
        table : DataFrame
            Not a parameter.
    """
    assert documented_parameters(inspect.cleandoc(docstring)) == {"x", "y", "axes"}


def test_a_name_that_an_example_does_not_import_is_noticed():
    assert taken_for_granted("import re\nx = 1\nprint([f(re, x, y) for y in z])") == {"f", "z"}
