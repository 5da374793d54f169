"""The cache's digest covers all the code that can shape what is cached."""

import ast
import re
from functools import cache
from pathlib import Path

import gate
from gate.graph.index.version import SPECS, digested_files
from gate.syntax.registry import every_language, folders_of

ROOT = Path(gate.__file__).parent.parent

# They carry text to a reader, or report a failure, and have no say in what is read.
PLUMBING = {"gate/git/snapshot.py", "gate/graph/index/ahead.py", "gate/support/errors.py"}
# They find the files that specs and config are read from.
SPEC_PLUMBING = {"gate/git/repository.py", "gate/support/files.py"}
# The functions by which a `Language` hands out the code that uses its facts.
LOADERS = {"_names", "_resolver", "_flow_reader", "_packaging"}


def imports_that_run(node, skipped=()):
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "a relative import"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        for child in node.orelse:
            yield from imports_that_run(child, skipped)
    elif not (isinstance(node, ast.FunctionDef) and node.name in skipped):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from imports_that_run(child, skipped)


def file_of(dotted):
    place = dotted.replace(".", "/")
    found = [name for name in (f"{place}.py", f"{place}/__init__.py") if (ROOT / name).is_file()]
    return found[0] if found else file_of(dotted.rpartition(".")[0])


@cache
def imported_by(file):
    skipped = LOADERS if file.endswith("/__init__.py") else ()
    names = imports_that_run(ast.parse((ROOT / file).read_bytes()), skipped)
    return {file_of(name) for name in names if name.startswith("gate.")}


def digested(language):
    return {Path(path).relative_to(ROOT).as_posix() for path in digested_files(language)}


def needed(roots):
    """Some files, and all that they import."""
    found, pending = set(), set(roots)
    while pending:
        found |= pending
        pending = {name for file in pending for name in imported_by(file)} - found - PLUMBING
    return found


def readers_of(language):
    records = (f"gate/languages/{folder}/__init__.py" for folder in folders_of(language.name))
    classes = (file_of(load().__module__) for load in (language.reader, language.tokenizer))
    return {"gate/graph/index/parsing.py", *records, *classes}


def test_no_reader_imports_code_that_the_digest_leaves_out():
    for name, language in every_language().items():
        assert not needed(readers_of(language)) - digested(name), name


def test_nor_does_the_reading_of_specs():
    assert not needed(["gate/specs/homes.py"]) - digested(SPECS) - SPEC_PLUMBING


def test_imports_are_followed_through_other_files_and_into_functions():
    assert {"gate/support/text.py", "gate/syntax/trees.py"} <= needed(
        ["gate/graph/index/parsing.py"]
    )


def test_resolvers_and_other_languages_are_not_digested():
    assert not [file for file in digested("python") if re.search("/(resolve|flow|go)/", file)]
