"""A Sphinx extension whose directive `public-names` documents all of a package's `__all__`."""

import inspect
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

PACKAGE = "stylo_utils"


def setup(app: Sphinx) -> None:
    app.add_directive("public-names", PublicNames)


class PublicNames(SphinxDirective):
    """A table of a package's public names, and then the entry of each. It is reStructuredText."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        package = self.arguments[0]
        names = sorted(import_module(package).__all__, key=lambda name: _order(package, name))
        lines = [f".. module:: {package}", "", ".. list-table::", "   :class: public-names", ""]
        for name in names:
            summary = description(package, name).split("\n\n")[0].replace("\n", " ")
            lines += [f"   * - :py:obj:`~{_home(package, name)}.{name}`", f"     - {summary}"]
        for name in names:
            if _home(package, name) == package:
                lines += ["", *_entry(package, name)]
        page = nodes.container()
        self.state.nested_parse(StringList(lines, source=package), 0, page)
        return page.children


def is_constant(value: Any) -> bool:
    """Whether a public name is neither a class nor a function."""
    return not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value)))


def description(package: str, name: str) -> str:
    """A public name's docstring or, for a constant, the `#:` comment above its assignment."""
    value = getattr(import_module(package), name)
    if not is_constant(value):
        return inspect.cleandoc(value.__doc__ or "")
    for module in [module for module in sys.modules if module.startswith(PACKAGE)]:
        if vars(sys.modules[module]).get(name) is value:
            comments = ModuleAnalyzer.for_module(module).find_attr_docs()
            if ("", name) in comments:
                return "\n".join(comments["", name]).strip()
    return ""


def methods(cls: type) -> dict[str, Any]:
    """A class's public methods and properties, less those that scikit-learn gives it."""
    found: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith(PACKAGE):
            found |= vars(base)
    return {
        name: member
        for name, member in found.items()
        if not re.fullmatch(r"_.*|set_\w+_request", name)
        and (
            inspect.isfunction(member)
            or isinstance(member, classmethod | property | cached_property)
        )
    }


def _home(package: str, name: str) -> str:
    """Where a name is documented: in the subpackage that defines it, if it is public there."""
    value = getattr(import_module(package), name)
    if not is_constant(value):
        subpackage = ".".join(value.__module__.split(".")[:2])
        if name in getattr(import_module(subpackage), "__all__", ()):
            return subpackage
    return package


def _order(package: str, name: str) -> tuple[bool, bool, str, str]:
    """The main names first and the constants last. The names of one module stay together."""
    value = getattr(import_module(package), name)
    module = "" if is_constant(value) else value.__module__
    return is_constant(value), name not in import_module(PACKAGE).__all__, module, name


def _entry(package: str, name: str) -> Iterator[str]:
    value = getattr(import_module(package), name)
    if is_constant(value):
        yield from [f".. data:: {name}", ""]
        yield from (f"   {line}" for line in description(package, name).splitlines())
        yield from ["", f"   {_shown(value)}"]
    elif inspect.isclass(value):
        yield f".. autoclass:: {name}"
        for method, member in methods(value).items():
            kind = "property" if isinstance(member, property | cached_property) else "method"
            yield from ["", f"   .. auto{kind}:: {method}"]
    else:
        yield f".. autofunction:: {name}"


def _shown(value: Any) -> str:
    """A constant's keys, items or number. Other values, such as paths and colours, say little."""
    if isinstance(value, dict):
        return "Keys: " + ", ".join(f"``{key!r}``" for key in value) + "."
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "Items: " + ", ".join(f"``{item!r}``" for item in value) + "."
    return f"Value: ``{value!r}``." if isinstance(value, int | float | str) else ""
