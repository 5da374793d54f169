"""`undeclared-removal`: a public symbol goes, and the spec does not own up to it."""

from collections.abc import Iterator

from gate import paths
from gate.diff.symbols import Edit, Key
from gate.graph.graph import Graph
from gate.graph.values import Definition, Module, Object, exists
from gate.languages import conventions, facts
from gate.languages.pack import Located
from gate.model import Finding
from gate.rules.inputs import Inputs
from gate.rules.wording import quoted
from gate.scope.declared import is_nested


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.is_bounded:
        return
    reported: list[Key] = []
    for edit in inputs.diff.edits:
        if not edit.old or not edit.old[1] or not _is_withdrawn(inputs, edit, edit.old):
            continue
        path, name = edit.old
        if inputs.scope.breaks(edit.old) or any(
            p == path and is_nested(name, n) for p, n in reported
        ):
            continue
        reported.append(edit.old)
        what, entry = (
            "is removed",
            f"removed_symbols: [{{name: {quoted(name)}, file: {quoted(path)}}}]",
        )
        if edit.kind == "renamed":
            what = f"is renamed to `{edit.name}`"
            entry = f"renamed_symbols: [{{from: {quoted(name)}, to: {quoted(edit.name)}, file: {quoted(path)}}}]"
        elif edit.new:
            what = "is no longer exported"
        hint = f"keep it or, if this was meant, add this to the spec:\nbreaking_changes:\n  {entry}"
        line = edit.line if edit.new else None
        yield Finding(
            "undeclared-removal",
            "error",
            edit.path,
            line,
            name,
            f"the public symbol `{name}` {what}",
            hint,
        )


def _is_withdrawn(inputs: Inputs, edit: Edit, old: Key) -> bool:
    head = inputs.head
    if edit.kind in ("cosmetic", "body", "moved") or not (
        _is_public(inputs.base, old) and _is_public(inputs.task.base, old)
    ):
        return False
    if edit.kind == "signature":
        return not _is_public(head, edit.key)
    parent = inputs.base.facts(old[0]).named[old[1]][0].parent
    path, owner = inputs.diff.successors.get((old[0], parent), (old[0], parent))
    if head.key(path) is None:
        return True
    # An alias, a re-export or an inherited member keeps the name alive.
    holder = (
        Object(path, owner, "exact") if owner else Module(Located(path), head.pack(path).family)
    )
    if owner and None in head.names.lineage(path, owner).classes and _is_override(inputs.base, old):
        return False
    return not exists(head.names.member(path, holder, old[1].removeprefix(f"{parent}.")))


def _is_override(graph: Graph, key: Key) -> bool:
    """Whether a method passes its call up, so that a base which gate cannot see must have it."""
    leaf = key[1].rpartition(".")[2]
    own = (
        reference.expr for reference in graph.facts(key[0]).references if reference.owner == key[1]
    )
    return any(expr[0] == facts.SUPER and expr[2:3] == (leaf,) for expr in own)


def _is_public(graph: Graph, key: Key) -> bool:
    path, name = key
    is_marked = any(symbol.flags & facts.PUBLIC for symbol in graph.facts(path).named.get(name, ()))
    if not is_marked or conventions.is_test_code(path, graph.snapshot):
        return False
    parts = path.removesuffix("/__init__.py").split("/")
    if graph.pack(path).family != "python" or not any(part.startswith("_") for part in parts):
        return True
    # A private module's names are public only where a package hands them on.
    top = name.partition(".")[0]
    packages = (
        paths.child(folder, "__init__.py")
        for folder in paths.ancestors(path)
        if "/_" not in f"/{folder}"
    )
    return any(
        graph.key(init) and graph.names.top(init, top) == Definition(path, top) for init in packages
    )
