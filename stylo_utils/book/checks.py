"""Checking a student's answer, with feedback that does not give the right one away."""

from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import StringIO
from typing import Any

import nbformat
import numpy as np
import pandas as pd

from stylo_utils.book.exercises import chapters, exercises


class NotYet(AssertionError):
    """An answer that is missing or wrong."""

    def _render_traceback_(self) -> list[str]:  # Jupyter shows this in place of the stack
        return [str(self)]


def checker(chapter: int, variables: dict[str, Any]) -> Callable[[str, Any], None]:
    """`check(label, answer)` for a chapter whose cells have run, and have left `variables`.

    No answer is stored. The book's solution is run out of sight on those variables, so a check
    holds on whichever corpus the chapter loaded.
    """
    variables = dict(variables)  # as they are now, before any exercise reuses a name
    found = {e.label: e for e in exercises(nbformat.read(chapters()[chapter], 4).cells).values()}

    @cache
    def solved(label: str) -> Any:
        scope = dict(variables)
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            exec(found[label].code, scope)
        return scope[found[label].check["answer"]]

    def check(label: str, answer: Any) -> None:
        rule = found[label].check
        if answer is ... or answer is None:
            raise NotYet(f"Not answered yet: `{rule['answer']}` should be {rule['holds']}.")
        if "accept" in rule:  # many answers are right
            problem = "" if eval(rule["accept"], variables)(answer) else "does not pass yet"
        else:
            problem = fault(answer, solved(label), rule.get("within", 0.006))
        if problem:
            wanted = f"It should be {rule['holds']}.\nHint: {rule['hint']}"
            raise NotYet(f"`{rule['answer']}` {problem}. {wanted}")
        print("Correct.")

    return check


def fault(given: Any, right: Any, within: float) -> str:
    """What is wrong with an answer, or "" if nothing is.

    >>> fault({"ham": 0.25, "spam": 40}, {"ham": 0.25, "spam": 0.4}, within=0.01)
    'at spam looks like a percentage, not a share'
    """
    given, right = _plain(given), _plain(right)
    if isinstance(right, set) and isinstance(given, set | list):
        extra, lacking = set(map(str, given)) - right, right - set(map(str, given))
        return f"has {len(extra)} too many and lacks {len(lacking)}" if extra or lacking else ""
    if type(given) is not type(right):
        return "is the wrong kind of value"
    if isinstance(right, list):
        if len(given) != len(right):
            return f"has {len(given)} values, not {len(right)}"
        given, right = ({f"position {i}": v for i, v in enumerate(x)} for x in (given, right))
    if isinstance(right, dict):
        if given.keys() != right.keys():
            return f"needs exactly the keys {', '.join(right)}"
        faults = (f"at {k} {f}" for k in right if (f := fault(given[k], right[k], within)))
        return next(faults, "")
    if not isinstance(right, float) or np.isnan(given):
        return "" if given == right else "is not right"
    if abs(given - right) <= within:
        return ""
    if 0 < right <= 1 < given and abs(given / 100 - right) <= within:
        return "looks like a percentage, not a share"
    return "is too high" if given > right else "is too low"


def _plain(value: Any) -> Any:
    if isinstance(value, dict | pd.Series):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic | pd.Index):
        value = value.item() if value.size == 1 else value.tolist()
    if isinstance(value, int | float):
        return float(value)
    return list(value) if isinstance(value, tuple) else value
