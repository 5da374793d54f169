"""How pytest and unittest find tests, and what acts on them unasked."""

import re

from gate.syntax.facts import CALLABLE_KINDS, Facts
from gate.syntax.language import Testing

_HOOK = re.compile(
    r"pytest_\w+|pytestmark|collect_ignore(_glob)?|load_tests|__test__|__unittest_skip\w*"
    r"|(async)?(set|tear)_?(up|down)(_?(class|module|method|function|testdata))?|run|__call__",
    re.IGNORECASE,
)


def _is_case(facts: Facts, name: str) -> bool:
    symbol = facts.named[name][0]
    in_class = not symbol.parent or facts.named[symbol.parent][0].kind == "class"
    return symbol.kind in CALLABLE_KINDS and symbol.leaf.startswith("test") and in_class


def _is_collected(facts: Facts, name: str) -> bool:
    symbol = facts.named[name][0]
    if any("fixture" in decorator for decorator in symbol.decorators):
        return False
    holders = facts.named.get(symbol.parent, ())
    # pytest passes over a class with a constructor, unless it is unittest's.
    is_plain = all(f"{symbol.parent}.{each}" not in facts.named for each in ("__init__", "__new__"))
    return all(holder.bases or (holder.leaf.startswith("Test") and is_plain) for holder in holders)


def _is_hook(facts: Facts, name: str) -> bool:
    return any(
        (_HOOK.fullmatch(symbol.leaf) and (symbol.parent or symbol.leaf != "run"))
        or any("autouse" in step.split(" ") for expr in symbol.decorators for step in expr)
        for symbol in facts.named[name]
    )


TESTING = Testing(
    frameworks=("pytest", "unittest"),
    files=re.compile(r"test_.*\.py|.*_tests?\.py|tests\.py|conftest\.py"),
    runner_files=re.compile(
        r"\.?(pytest|tox)\.ini|setup\.cfg|(pyproject|\.?pytest)\.toml|\.coveragerc|runtests\.py"
        r"|(site|user)customize\.py"
    ),
    shared_files=("conftest.py", "__init__.py"),
    fixture_file="conftest.py",
    hook_prefixes=("pytest_",),
    is_case=_is_case,
    is_collected=_is_collected,
    is_hook=_is_hook,
)
