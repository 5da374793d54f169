"""`undeclared-removal`: a public symbol goes, and the spec does not own up to it."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import quoted
from gate.audit.scope.declared import is_nested
from gate.graph.graph import Graph
from gate.graph.readings import is_reachable
from gate.graph.values import Definition, Missing, Module, Object, exists
from gate.model import Finding, SymbolId
from gate.syntax import facts
from gate.syntax.language import Located


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.is_bounded or inputs.scope.is_inferred:
        return
    unsure = {path for edit in inputs.diff.edits if edit.unread for path in edit.paths}
    removed = {edit.old for edit in inputs.diff.edits if edit.new is None}
    found: dict[SymbolId, list[tuple[SymbolId, SymbolId | None]]] = {}
    for path, version in inputs.diff.before.items():
        reported: list[str] = []
        for name in version.facts.named:
            old = SymbolId(path, name)
            new = None if old in removed else inputs.diff.successors.get(old, old)
            if any(is_nested(name, outer) for outer in reported) or (new == old and path in unsure):
                continue
            if _is_withdrawn(inputs, old, new) and not _is_declared(inputs, old, new):
                reported.append(name)
                found.setdefault(inputs.base.names.declarations(*old)[0], []).append((old, new))
    for chief, places in found.items():  # a prototype and its definition are one symbol
        yield _finding(inputs, *next((place for place in places if place[0] == chief), places[0]))


def _is_declared(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> bool:
    entry = inputs.scope.breaks(old)
    if entry and entry.to and new and old in inputs.scope.breaking:
        return new[1].rpartition(".")[2] == entry.to.rpartition(".")[2]
    return entry is not None


def _finding(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> Finding:
    path, name = old
    what = "is no longer exported" if new else "is removed"
    entry = f"removed_symbols: [{{name: {quoted(name)}, file: {quoted(path)}}}]"
    if new and new[1] != name:
        what = f"is renamed to `{new[1]}`"
        names = f"from: {quoted(name)}, to: {quoted(new[1])}"
        entry = f"renamed_symbols: [{{{names}, file: {quoted(path)}}}]"
    hint = f"keep it or, if this was meant, add this to the spec:\nbreaking_changes:\n  {entry}"
    line = inputs.head.facts(new[0]).named[new[1]][0].line if new else None
    message = f"the public symbol `{name}` {what}"
    return Finding("undeclared-removal", "error", (new or old)[0], line, name, message, hint)


def _is_withdrawn(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> bool:
    head = inputs.head
    if not (_is_public(inputs.base, old) and _is_public(inputs.task.base, old)):
        return False
    others = (key for key in inputs.base.names.declarations(*old) if key != old)
    if inputs.base.names.is_class(Definition(*old)) and any(
        name in head.facts(file).named for file, name in others
    ):
        return False  # another part of a partial class stays
    parent = inputs.base.facts(old[0]).named[old[1]][0].parent
    leaf = old[1].removeprefix(f"{parent}.")
    path, owner = inputs.diff.successors.get(SymbolId(old[0], parent), SymbolId(old[0], parent))
    if new and new[1].rpartition(".")[2] == leaf.rpartition(".")[2]:
        # Python hides nothing, so there a symbol that stays is never withdrawn.
        can_hide = head.facts(path).outline.exports is not None or bool(head.names.typed(path))
        is_in_place = new[0] == path and new[1] in head.facts(path).named
        return can_hide and is_in_place and not _is_public(head, new)
    if head.key(path) is None:
        return True
    if head.names.typed(path):
        return _is_gone(inputs, old, path, owner, leaf)
    if owner and None in head.names.lineage(path, owner).classes and _is_override(inputs.base, old):
        return False
    # An alias, a re-export or an inherited member keeps the name alive.
    module = Module(Located(path), head.language(path).family)
    return not exists(
        head.names.member(path, Object(path, owner, "exact") if owner else module, leaf)
    )


def _is_gone(inputs: Inputs, old: SymbolId, path: str, owner: str, leaf: str) -> bool:
    """Whether nothing answers to a name now: no base's member, and no other file's copy."""
    names, symbols = inputs.head.names, inputs.base.facts(old[0]).named[old[1]]
    if all(symbol.flags & facts.OVERRIDES for symbol in symbols):
        return False
    if symbols[0].flags & facts.CONSTRUCTOR:
        return not inputs.diff.successors.get(
            SymbolId(old[0], symbols[0].parent)
        )  # it follows its class
    first, *rest = leaf.split(".")
    value = names.member(path, Definition(path, owner), first) if owner else names.top(path, first)
    for name in rest:
        value = names.member(path, value, name)
    return isinstance(value, Missing) or (not owner and not exists(value))


def _is_override(graph: Graph, key: SymbolId) -> bool:
    """Whether a method passes its call up, so that a base which gate cannot see must have it."""
    leaf = key[1].rpartition(".")[2]
    own = (r.expr for r in graph.facts(key[0]).references if r.owner == key[1])
    return any(expr[0] == facts.SUPER and expr[2:3] == (leaf,) for expr in own)


def _is_public(graph: Graph, key: SymbolId) -> bool:
    path, name = key
    is_marked = any(symbol.flags & facts.PUBLIC for symbol in graph.facts(path).named.get(name, ()))
    return is_marked and not graph.is_test(*key) and is_reachable(graph, key)
