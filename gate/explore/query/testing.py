"""Which tests run some code, by the ways that no reference shows."""

import re
from collections.abc import Container, Iterator

from gate.explore.edges import Confidence
from gate.explore.query.codebase import Codebase
from gate.explore.query.importing import Imports
from gate.explore.query.values import definition, describe, with_members
from gate.graph import users
from gate.graph.graph import Graph
from gate.graph.readings import registries
from gate.languages.python.packaging import MAIN_GUARD
from gate.model import SymbolId
from gate.support import paths
from gate.support.text import to_bytes
from gate.syntax import conventions, facts


def is_case(graph: Graph, node: SymbolId) -> bool:
    path, name = node
    found, testing = graph.facts(path), graph.language(path).testing
    if name not in found.named or not testing.is_case(found, name):
        return False
    return found.named[name][0].kind != "suite" and graph.is_test(path, name)


def runs_as(graph: Graph, case: SymbolId) -> Iterator[SymbolId]:
    """A case under each name that its runner gives it: a mixin's runs in every subclass."""
    (path, name), testing = case, graph.language(case.path).testing
    owner, _, leaf = name.rpartition(".")
    is_found = not testing.needs_name or conventions.is_test_file(path)
    if is_found and testing.is_collected(graph.facts(path), name):
        yield case
    if owner and describe(graph, case).kind == "method":
        for file, child in sorted(users.descendants(graph, SymbolId(path, owner))):
            if graph.names.provider(graph.names.lineage(file, child), leaf) == (path, owner):
                yield SymbolId(file, f"{child}.{leaf}")


def unseen(
    code: Codebase, changed: Container[SymbolId], node: SymbolId
) -> Iterator[tuple[SymbolId, Confidence]]:
    """What depends on a symbol without naming it."""
    graph, (path, name) = code.graph, node
    if not graph.key(path):
        yield from (
            (SymbolId(user, ""), "resolved") for user, _ in code.once(Imports).into([path])[path]
        )
        return
    found, in_tests = definition(graph, node), graph.is_test(path, name)
    if found is None:
        if in_tests:
            yield from _under_hook(code, node)
        # What a script calls under its main guard does not run for those who import it.
        if node in changed or not MAIN_GUARD.search(graph.text(path)):
            importers = code.once(Imports).into([path])[path]
            yield from (
                (SymbolId(user, ""), "guessed") for user, edge in importers if edge.when != "type"
            )
        return
    # A class that is passed as a value is made where no call names it.
    is_implicit = graph.language(path).constructs(found) and "." in name
    if (is_implicit or code.edges.methods.may_be_called_from_outside(node)) and not is_case(
        graph, node
    ):
        yield SymbolId(path, name.rpartition(".")[0]), "guessed"
    yield from ((registry, "guessed") for registry in registries(graph, path, found))
    if not in_tests or is_case(graph, node):
        return
    if graph.language(path).testing.is_hook(graph.facts(path), name):
        yield from _under_hook(code, SymbolId(path, found.parent))
    elif found.kind == "suite":
        yield from _under_hook(code, node)
    elif any("fixture" in decorator for decorator in found.decorators):
        yield from ((user, "resolved") for user in _asking_for(code, node))


def _under_hook(code: Codebase, holder: SymbolId) -> Iterator[tuple[SymbolId, Confidence]]:
    graph = code.graph
    if holder.name:
        is_class = describe(graph, holder).kind in facts.CLASS_KINDS
        holders = [holder, *sorted(users.descendants(graph, holder) if is_class else ())]
        if is_class:  # it runs for inherited cases too
            holders += (
                base for own in holders[:] for base in graph.names.lineage(*own).classes if base
            )
    else:
        holders = [SymbolId(file, "") for file in _served(code, holder.path)]
    members = (member for each in holders for member in with_members(graph, each))
    yield from ((member, "resolved") for member in members if is_case(graph, member))


def _served(code: Codebase, path: str) -> list[str]:
    """The files whose tests a file's fixtures and hooks act on."""
    language = code.graph.language(path)
    if paths.basename(path) != language.testing.fixture_file:
        return [path]
    below = [
        p for p in code.graph.family(language.family) if paths.is_within(p, paths.parent(path))
    ]
    code.graph.load(below)
    return below


def _asking_for(code: Codebase, fixture: SymbolId) -> Iterator[SymbolId]:
    graph, own = code.graph, definition(code.graph, fixture)
    assert own is not None
    header = graph.text(fixture.path)[own.start : own.body]
    renamed = re.search(rb"""fixture\([^)]*\bname=["'](\w+)""", header)
    word = renamed[1].decode() if renamed else own.leaf
    marked = re.compile(rb"""(usefixtures|getfixturevalue)\([^)]*["']%s["']""" % to_bytes(word))
    for path in graph.containing([word], _served(code, fixture.path)):
        found = graph.facts(path)
        marks = [mark.start() for mark in marked.finditer(graph.text(path))]
        for symbol in found.symbols:
            is_asking = any(parameter[0] == word for parameter in symbol.parameters or ())
            if symbol.flags & facts.LOCAL or (path, symbol.name) == fixture:
                continue
            if is_asking:
                yield SymbolId(path, symbol.name)
            elif any(symbol.start <= mark < symbol.body for mark in marks):
                yield from with_members(graph, SymbolId(path, symbol.name))
            elif symbol.kind != "class" and any(symbol.body <= m < symbol.end for m in marks):
                yield SymbolId(path, symbol.name)
