"""Python."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gate.git.snapshot import Snapshot
from gate.languages.python import names
from gate.languages.python.testing import TESTING
from gate.syntax.language import (
    ImportPatterns,
    ImportStyle,
    Language,
    Lockfile,
    Packaging,
    Resolver,
)

if TYPE_CHECKING:
    from gate.graph.evaluator import Evaluator
    from gate.syntax.flow_reader import FlowReader, FlowWalker
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer
    from gate.syntax.trees import Parsed

# PEP 263: a comment on one of the first two lines.
_COOKIE = re.compile(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
_TYPE_PARAMETER_DEFAULT = (
    rb"\b(?:def|class|type) \w+\[(?:[^\]\[=]|\[[^\]\[]*\]){1,300}(=(?:[^\]\[,]|\[[^\]]*\])*)"
)
_GRAMMAR_GAPS = (
    (rb"(?m)^[ \t]*(lazy )[ \t]*(?:import|from)\b", b"pass;"),  # a blank would be an indent
    (rb"\{\s*(\*\*)[^{},:]+?\sfor\s", b" "),
    *((_TYPE_PARAMETER_DEFAULT, b" "),) * 3,  # each pass takes one of a list's defaults
)


def _declared_encoding(data: bytes) -> str | None:
    found = _COOKIE.match(data[:2048])
    name = found[1].decode().lower().replace("_", "-") if found else "utf-8"
    if name == "utf8" or name.startswith("utf-8"):
        return None
    return re.sub("-(unix|dos|mac)$", "", name)  # as Emacs writes it


def _reader() -> type[Reader]:
    from gate.languages.python.read.reader import PythonReader

    return PythonReader


def _flow_reader(walk: FlowWalker) -> FlowReader:
    from gate.languages.python.flow.statements import PythonFlows

    return PythonFlows(walk)


def _tokenizer() -> type[Tokenizer]:
    from gate.languages.python.read.tokens import PythonTokenizer

    return PythonTokenizer


def _loading_end(parsed: Parsed) -> int:
    from gate.languages.python.read.loading import loading_end

    return loading_end(parsed)


def _names() -> type[Evaluator]:
    from gate.languages.python.resolve.lookup import PythonNames

    return PythonNames


def _resolver(snapshot: Snapshot) -> Resolver:
    from gate.languages.python.resolve.resolver import PythonResolver

    return PythonResolver(snapshot)


PYTHON = Language(
    name="python",
    family="python",
    grammar="python",
    queries=("facts.scm",),
    reader=_reader,
    tokenizer=_tokenizer,
    flow_reader=_flow_reader,
    resolution="modules",
    names=_names,
    resolver=_resolver,
    cycles_fail=True,
    loading_end=_loading_end,
    testing=TESTING,
    packaging=Packaging(
        manifests=r"pyproject\.toml|requirements.*\.(txt|in)",
        lockfiles=(
            Lockfile(r"(poetry|uv|pdm)\.lock|pylock\.toml", r"pyproject\.toml"),
            Lockfile(r"Pipfile\.lock", "Pipfile"),
        ),
        compiled=lambda path: f"{path[:-3]}.txt" if path.endswith(".in") else None,  # pip-compile
    ),
    import_style=ImportStyle(
        runs_code=True,
        export_list="__all__",
        package_stem="__init__",
        typing_module="typing",
        typing_names=("TYPE_CHECKING", "annotations"),
    ),
    constructors=("__init__", "__new__"),
    ambient_names=names.BUILTINS | names.INJECTED,
    global_objects=("builtins", "__builtins__", "__builtin__", "mod", "module"),
    implicit_members=names.OBJECT_MEMBERS,
    has_docstrings=True,
    checks_arguments=True,
    unbound_names_fail=True,
    settings=re.compile(r"(pyproject\.toml|setup\.(cfg|py)|(pytest|tox)\.ini|requirements\.txt)$"),
    declared_encoding=_declared_encoding,
    grammar_gaps=_GRAMMAR_GAPS,
    import_patterns=ImportPatterns(
        one_name=(rb"<MODULE>(?:[\s\\)]|#.*$)*(?:import\b|\.[\s\\]*<NAME>\b)",),
        whole_module=(
            rb"import[\s\\]*\*",
            rb"<MODULE>[\s\\]+as\s",
            rb"=[\s(]*+[\w.]*<MODULE>[ )]*(?:[#;]|$)",
        ),
    ),
)

EXTENSIONS = {".py": PYTHON, ".pyi": PYTHON, ".pyw": PYTHON}
