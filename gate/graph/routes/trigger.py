"""Whether a change may alter any route. Most do not, and this is all that they pay."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from gate.graph.graph import Graph
from gate.graph.routes import search
from gate.graph.routes.table import Framework, table_for
from gate.syntax import conventions, facts
from gate.syntax.registry import language_for

# A line that may give a path its value, or pass a router on.
_TELLING = re.compile(
    rb"""["'`][^\s"'`]*/|[=:(]\s*["'`][\w.-]*["'`]|(?i:rout|url|prefix|path|api|app)"""
)
_IMPORT = re.compile(rb"\b(import|export|exports|require|use|mod)\b")


def may_alter_routes(base: Graph, head: Graph, changed: Iterable[str]) -> bool:
    for path in changed:
        if conventions.is_test_file(path):
            continue
        language = language_for(path)
        table = table_for(language.family) if language else None
        if language and table:
            if _code_matters(base, head, path, language.family, table.frameworks):
                return True
        elif path.endswith((".properties", ".yml", ".yaml")) and _is_setting(base, path):
            return True
    return False


def _is_setting(base: Graph, path: str) -> bool:
    frameworks = (each for table in search.tables(base).values() for each in table.frameworks)
    return any(re.search(each.settings, path) for each in frameworks)


def _code_matters(
    base: Graph, head: Graph, path: str, family: str, frameworks: tuple[Framework, ...]
) -> bool:
    if any(re.search(p, path) for each in frameworks for p in (each.settings, *each.pages)):
        return True
    sides = base, head
    watched = () if _only_plain_bodies_differ(base, head, path, frameworks) else frameworks
    shown = [each for each in watched if any(each.signs_in(side.text(path)) for side in sides)]
    if shown := [each for each in shown if search.is_used(base, family, each)]:
        if not (base.key(path) and head.key(path)):
            return True
        if _wiring(base, path, shown) != _wiring(head, path, shown):
            return True
    names = set(_changed_names(base, head, path)) if base.key(path) else set()
    used = [each for each in frameworks if names and search.is_used(base, family, each)]
    if any(each.root_setting in names for each in used):
        return True
    users = sorted(search.with_users(base, family, names)) if used else []
    return any(each.signs_in(base.text(user)) for user in users for each in used)


def _only_plain_bodies_differ(
    base: Graph, head: Graph, path: str, frameworks: tuple[Framework, ...]
) -> bool:
    """Then `_wiring` is the same on both sides, and the rest of the file need not be searched."""
    if not (base.key(path) and head.key(path)):
        return False
    (old_frame, old), (new_frame, new) = _cut(base, path), _cut(head, path)
    if old_frame != new_frame:
        return False
    edited = (text for pair in zip(old, new, strict=True) if pair[0] != pair[1] for text in pair)
    return not any(each.signs_in(text) for text in edited for each in frameworks)


def _cut(graph: Graph, path: str) -> tuple[list[object], list[bytes]]:
    """All of a file but the bodies of its innermost functions; and those functions."""
    text, found = graph.text(path), graph.facts(path)
    holders = {each.parent for each in found.symbols if each.kind not in facts.VARIABLE_KINDS}
    frame: list[object] = [[each[:3] for each in found.imports]]
    functions, position = [], 0
    for symbol in sorted(found.symbols, key=lambda each: each.start):
        is_innermost = symbol.kind in facts.CALLABLE_KINDS and symbol.name not in holders
        if is_innermost and position <= symbol.start < symbol.body:
            frame.append(text[position : symbol.body])
            functions.append(text[symbol.start : symbol.end])
            position = symbol.end
    return [*frame, text[position:]], functions


def _wiring(graph: Graph, path: str, frameworks: list[Framework]) -> list[object]:
    """All that a file says, but for the bodies of functions that have no sign of routes."""
    from gate.graph.routes.files import Files

    file = Files(graph).read(path)
    assert file is not None
    signs = sorted(at for each in frameworks for at in each.signs_in(file.source))
    found: list[object] = [each[:3] for each in graph.facts(path).imports]
    wired = set()
    for scope in file.scopes:
        found += ((scope.name, scope.header, mark.shape) for mark in scope.marks)
        start = max((scope.term.start, *(mark.end for mark in scope.marks)))
        is_signed = bisect_left(signs, start) < bisect_left(signs, scope.term.end)
        if scope.term.kind != "function" or is_signed:
            wired.add(scope)
            found += (scope.name, scope.header, *(value.shape for value in scope.returns))
            found += ((name, each.shape) for name, each in scope.parameters.items())
            found += ((name, v.shape) for name, values in scope.bindings.items() for v in values)
    return found + [(call.scope.name, call.shape) for call in file.calls if call.scope in wired]


def _changed_names(base: Graph, head: Graph, path: str) -> Iterator[str]:
    """The names through which other files may get a path or a router that has changed."""
    before, after = base.text(path), head.text(path)
    lost = set(before.split(b"\n")) - set(after.split(b"\n"))
    if not (lost := set(filter(_TELLING.search, lost))):
        return
    yield from search.exported_keys(base.facts(path), lost)
    for symbol in filter(search.may_hold_path, base.facts(path).symbols):
        start, end = before.rfind(b"\n", 0, symbol.start) + 1, before.find(b"\n", symbol.end)
        lines = before[start : end if end >= 0 else None].split(b"\n")
        if not lost.isdisjoint(lines) and search.may_give_path(before, symbol):
            yield symbol.name.rpartition(".")[2].removeprefix("$")
    if any(map(_IMPORT.search, lost)):
        kept = {each[:3] for each in head.facts(path).imports}
        gone = (each for each in base.facts(path).imports if each[:3] not in kept)
        yield from (
            each.alias
            for each in gone
            if each.alias and _TELLING.search(before, each.start, each.end)
        )
