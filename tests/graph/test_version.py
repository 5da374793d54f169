"""The cache's digest covers all the code that can shape what is cached."""

import ast
import re
from functools import cache
from pathlib import Path

import gate
from gate.graph.index.version import SPECS, digested_files
from gate.syntax.registry import every_language

ROOT = Path(gate.__file__).parent.parent

# They carry text to a reader, or report a failure, and have no say in what is read.
PLUMBING = {"gate/git/snapshot.py", "gate/graph/index/ahead.py", "gate/support/errors.py"}
# They find the files that specs and config are read from.
SPEC_PLUMBING = {"gate/git/repository.py", "gate/support/files.py"}
# The functions by which a `Language` hands out the code that uses its facts.
LOADERS = {"_names", "_resolver", "_flow_reader"}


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


def left_out(files):
    imported = {name for file in files if file.endswith(".py") for name in imported_by(file)}
    return imported - files - PLUMBING


def test_no_reader_imports_code_that_the_digest_leaves_out():
    for name, language in every_language().items():
        files = digested(name)
        assert {
            file_of(part().__module__) for part in (language.reader, language.tokenizer)
        } <= files
        assert not left_out(files), name


def test_nor_does_the_reading_of_specs():
    assert not left_out(digested(SPECS)) - SPEC_PLUMBING


def test_a_file_that_is_left_out_is_noticed():
    assert left_out(digested("go") - {"gate/support/text.py"}) == {"gate/support/text.py"}


def test_resolvers_and_other_languages_are_not_digested():
    assert not [file for file in digested("python") if re.search("/(resolve|flow|go)/", file)]
