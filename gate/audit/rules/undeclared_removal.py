"""`undeclared-removal`: a public symbol goes, and the spec does not own up to it."""

from collections.abc import Iterator

from gate.audit.rules.amending import or_add
from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import quoted
from gate.audit.scope.declared import with_outer_names
from gate.graph.graph import Graph
from gate.graph.values import Definition
from gate.model import Finding, SymbolId
from gate.syntax import facts


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.is_bounded or inputs.scope.is_inferred:
        return
    unsure = {path for edit in inputs.diff.edits if edit.unread for path in edit.paths}
    removed = {edit.old for edit in inputs.diff.edits if edit.new is None}
    found: dict[SymbolId, list[tuple[SymbolId, SymbolId | None]]] = {}
    for path, version in inputs.diff.before.items():
        reported: set[str] = set()
        for name in version.facts.named:
            old = SymbolId(path, name)
            new = None if old in removed else inputs.diff.successors.get(old, old)
            if reported.intersection(with_outer_names(name)) or (new == old and path in unsure):
                continue
            if _is_withdrawn(inputs, old, new) and not _is_declared(inputs, old, new):
                reported.add(name)
                found.setdefault(inputs.base.names.declarations(*old)[0], []).append((old, new))
    for chief, places in found.items():  # a prototype and its definition are one symbol
        yield _finding(inputs, *next((place for place in places if place[0] == chief), places[0]))


def _is_declared(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> bool:
    entry = inputs.scope.breaks(old)
    if entry and entry.to and new and old in inputs.scope.breaking:
        return new.name.rpartition(".")[2] == entry.to.rpartition(".")[2]
    return entry is not None


def _finding(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> Finding:
    path, name = old
    what = "is no longer exported" if new else "is removed"
    entry = f"removed_symbols: [{{name: {quoted(name)}, file: {quoted(path)}}}]"
    if new and new.name != name:
        what = f"is renamed to `{new.name}`"
        names = f"from: {quoted(name)}, to: {quoted(new.name)}"
        entry = f"renamed_symbols: [{{{names}, file: {quoted(path)}}}]"
    hint = or_add(inputs, "keep it", "breaking_changes:", f"  {entry}")
    line = inputs.head.facts(new.path).named[new.name][0].line if new else None
    message = f"the public symbol `{name}` {what}"
    return Finding("undeclared-removal", "error", (new or old).path, line, name, message, hint)


def _is_withdrawn(inputs: Inputs, old: SymbolId, new: SymbolId | None) -> bool:
    head = inputs.head
    if not (_is_public(inputs.base, old) and _is_public(inputs.task.base, old)):
        return False
    others = (key for key in inputs.base.names.declarations(*old) if key != old)
    if inputs.base.names.is_class(Definition(*old)) and any(
        name in head.facts(file).named for file, name in others
    ):
        return False  # another part of a partial class stays
    symbols = inputs.base.facts(old.path).named[old.name]
    parent = SymbolId(old.path, symbols[0].parent)
    leaf = old.name.removeprefix(f"{parent.name}.")
    holder = inputs.diff.successors.get(parent, parent)
    names = head.names.of(holder.path)
    if new and new.name.rpartition(".")[2] == leaf.rpartition(".")[2]:
        is_in_place = new.path == holder.path and new.name in head.facts(new.path).named
        return is_in_place and names.can_hide(holder.path) and not _is_public(head, new)
    if head.key(holder.path) is None:
        return True
    if all(symbol.flags & facts.OVERRIDES for symbol in symbols):
        return False
    if symbols[0].flags & facts.CONSTRUCTOR:
        return parent not in inputs.diff.successors  # it follows its class
    return not names.still_offers(inputs.base.names.of(old.path), old, holder, leaf)


def _is_public(graph: Graph, symbol_id: SymbolId) -> bool:
    symbols = graph.names.symbols(Definition(*symbol_id))
    is_marked = any(symbol.flags & facts.PUBLIC for symbol in symbols)
    names = graph.names.of(symbol_id.path)
    return is_marked and not graph.is_test(*symbol_id) and names.is_reachable(symbol_id)
