"""Test code that replaces something for every test, as it is loaded."""

import re
from collections.abc import Iterator

from gate.audit.diff.version import TOP, Version
from gate.graph.values import Module, key_of
from gate.support import paths
from gate.support.text import from_bytes
from gate.syntax import facts

# The headers of symbols that run once, for the whole process.
_AT_LOAD = (
    r"^func (init|TestMain)\(|\b(ModuleInitializer|AssemblyInitialize|SetUpFixture|BeforeSuite)\b"
    r"|#\[(ctor::)?ctor\b|__attribute__\s*\(\(constructor|gnu::constructor"
    r"""|(?s:^@(?=.*autouse)(?=.*scope=["'](session|package)))"""
)
_ASSIGNMENT = (
    r"(?m)(?:^|[;{])[ \t]*(?:del(?:ete)? )?(\w+(?:(?:\.|::\$?|->)\w+)*)(\[[^\n=]*\])?"
    r"\s*[-+*|]?=(?![=>])\s*([^\n;]*)"
)
_REPLACES = (
    r"\bsetattr\(|\bpatch(\.\w+)?\(.*\)\.start\(|MonkeyPatch\(\)\.|sys\.modules(\[.*\] *=|\.update)"
    r"|\bsinon\.(stub|replace)\(|\bObject\.(assign|defineProperty)\(|require\.cache\[.*\] *="
    r"|\b(uopz_set|runkit7?_)\w+\(|\bclass_alias\(|\bmockStatic\("
)
_RUNS_THE_TESTS = {"TestMain": r"\.Run\b|[(,] *m[,)]"}  # in their package's place
_PROSE = r'(?s)""".*?"""|(?<!\S)(#(?!\[)|//)[^\n]*'
_STAND_IN = r"lambda\b|function\b|(async )?\([^()]*\) *=>|[\w.]*Mock\("
_ISOLATES = r"""["'](jest|vitest|ava|@jest/globals|node:test)["']"""  # a module registry a file


def patches(version: Version, name: str) -> set[str]:
    """The statements by which one symbol of a test file does so."""
    if not _runs_at_load(version, name):
        return set()
    text = _own_code(version, name)
    found = {m[1] for m in re.finditer(_ASSIGNMENT, text) if _replaces(version, m)}
    found.update(line.strip() for line in text.split("\n") if re.search(_REPLACES, line))
    if _RUNS_THE_TESTS.get(name) and not re.search(_RUNS_THE_TESTS[name], text):
        found.add(name)
    return set() if found and _is_isolated(version) else found


def _own_code(version: Version, name: str) -> str:
    """The source with all else blanked, and a character for each byte, so that offsets hold."""
    source = version.source.decode("latin-1")
    text = [" "] * len(source)
    for start, end in version.spans(name):
        text[start:end] = source[start:end]
    for child in version.children.get(name, ()):
        # `Cart.prototype.total = function …` both defines a method and replaces one.
        is_assigned = re.match(r"\w+\.[\w.]+ *=", source[child.start : child.body])
        start = child.body if is_assigned else child.start
        text[start : child.end] = ";" * (child.end - start)
    return re.sub(_PROSE, lambda found: " " * len(found[0]), "".join(text))


def _runs_at_load(version: Version, name: str) -> bool:
    if name == TOP:
        return True
    return any(re.search(_AT_LOAD, header) for header in _headers(version, name)) or any(
        symbol.kind == "class" and re.search(rb"\bstatic\s*\{", b"".join(version.own_text(name)))
        for symbol in version.facts.named[name]
    )


def _headers(version: Version, name: str) -> Iterator[str]:
    """A symbol's and those around it, each from the start of its line."""
    while name:
        symbol = version.symbol(name)
        start = version.source.rfind(b"\n", 0, symbol.start) + 1
        yield from_bytes(version.source[start : symbol.body]).lstrip()
        name = symbol.parent


def _replaces(version: Version, assignment: re.Match[str]) -> bool:
    """Whether it assigns to what a module or a class of the product holds, or stubs a library."""
    graph, path = version.graph, version.path
    *outer, leaf = re.findall(r"\w+", assignment[1].replace(".prototype", ""))
    if not outer and not assignment[2] and version.language.import_style.runs_code:
        return False  # that binds a name of the test's own
    holder = outer or [leaf]
    there = (each.expr for each in version.facts.references if each.start == assignment.start(1))
    root = facts.root(next((e for e in there if facts.subject(e) == holder[0]), facts.of_name("")))
    value = graph.names.evaluate(path, (root, *holder))
    key = key_of(value)
    if isinstance(value, Module) or key:
        is_shared = isinstance(value, Module) or graph.names.is_class(value) or not outer
        return is_shared and not (key and graph.is_test(*key))
    imported = {each.alias or each.name for each in version.facts.imports}
    return bool(outer and outer[0] in imported and re.match(_STAND_IN, assignment[3]))


def _is_isolated(version: Version) -> bool:
    snapshot = version.graph.snapshot
    manifests = version.language.packaging.manifests
    files = (paths.child(folder, "package.json") for folder in paths.ancestors(version.path))
    own = [version.path, *files] if re.fullmatch(manifests, "package.json") else []
    return any(re.search(_ISOLATES, snapshot.text(path) or "") for path in own)
