"""`left-unused`: the change adds a private symbol that nothing uses, or takes its last use."""

import re
from collections.abc import Iterator

from gate.audit.diff.edit import Edit
from gate.audit.rules.inputs import Inputs
from gate.graph.graph import Graph
from gate.model import Finding, SymbolId
from gate.support.text import to_bytes
from gate.syntax import conventions, facts
from gate.syntax.language import Code

_KINDS = facts.CALLABLE_KINDS | facts.CLASS_KINDS | {"constant", "variable", "field", "type"}
_NEVER = facts.PUBLIC | facts.LOCAL | facts.OVERRIDES | facts.CONSTRUCTOR | facts.TEST_ONLY
# A runtime, a serializer or a compiler looks these up by name.
_IMPLICIT = re.compile(
    r"(?i)main|init|_+|_\w+_|props|program|serialVersionUID|(read|write)(Object|Resolve|Replace)"
)


def check(inputs: Inputs) -> Iterator[Finding]:
    head = inputs.head
    candidates: dict[SymbolId, str] = {}
    for edit in inputs.diff.edits:
        if edit.unread or not edit.rewritten:
            continue
        if edit.new and not edit.old:
            candidates[edit.new] = "is added, and nothing uses it"
        for symbol in _no_longer_used(inputs, edit):
            candidates.setdefault(inputs.diff.successor(symbol), "has lost its last use")
    for (path, name), what in candidates.items():
        if _is_private(head, path, name) and not _is_mentioned(head, path, name):
            line, hint = head.facts(path).named[name][0].line, f"use `{name}`, or remove it"
            yield Finding("left-unused", "note", path, line, name, f"`{name}` {what}", hint)


def _no_longer_used(inputs: Inputs, edit: Edit) -> Iterator[SymbolId]:
    if edit.old is None:
        return
    base, (path, owner) = inputs.base, edit.old
    now = inputs.head.facts(edit.path).references_by_owner.get(edit.name, []) if edit.new else []
    kept = {part for each in now for part in facts.parts(each.expr)}
    for reference in base.facts(path).references_by_owner.get(owner, []):
        if any(facts.is_name(part) and part not in kept for part in facts.parts(reference.expr)):
            yield from (use.target for use in base.uses(path, reference))


def _is_private(graph: Graph, path: str, name: str) -> bool:
    symbols = graph.facts(path).named.get(name, [])
    if not symbols or any(
        s.flags & _NEVER or s.decorators or s.kind not in _KINDS for s in symbols
    ):
        return False
    symbol, language = symbols[0], graph.language(path)
    leaf = name.rpartition(".")[2]
    if not language.resolves or language.constructs(symbol) or _IMPLICIT.fullmatch(leaf):
        return False
    if graph.is_test(path, name) or conventions.is_sample(path):
        return False
    if graph.facts(path).outline.damage:
        return False
    if language.code is not Code and symbol.kind in facts.VARIABLE_KINDS:
        return False  # a component declares its props so, and a notebook shows its results
    if leaf[0] in "_#" or re.search(r"\bprivate\b", symbol.signature):
        holder = name.rpartition(".")[0]
        parents = graph.facts(path).named.get(holder, [])
        # An outside base may call it, and what decorates a class may read its fields.
        is_open = any(p.decorators for p in parents) if symbol.kind == "field" else False
        is_hook = leaf[0] == "_" and any(p.bases for p in parents) and not language.checks_members
        return not (is_open or is_hook)
    if "." in name:
        return language.implements_implicitly and symbol.kind == "method"
    is_script = language.has_exports and not graph.facts(path).imports and not _exports(graph, path)
    has_main = any(f"{name}.{main}" in graph.facts(path).named for main in ("main", "Main"))
    return graph.names.of(path).can_hide(path) and not (is_script or has_main)


def _exports(graph: Graph, path: str) -> bool:
    return bool(graph.facts(path).outline.exports)


def _is_mentioned(graph: Graph, path: str, name: str) -> bool:
    """Any mention will do, even in a string or a comment, since that may be a use by name."""
    leaf, text = name.rpartition(".")[2].lstrip("#$"), graph.text(path)
    spans = [(symbol.start, symbol.end) for symbol in graph.facts(path).named[name]]
    word = re.escape(to_bytes(leaf))  # it leads the pattern, which makes the search far faster
    for found in re.finditer(rb"%s(?<!\w%s)(?!\w)" % (word, word), text):
        line = text[text.rfind(b"\n", 0, found.start()) + 1 : found.start()].lstrip()
        is_comment = line.startswith((b"//", b"/*", b"* ", b"# "))
        if not (is_comment or any(start <= found.start() < end for start, end in spans)):
            return True
    language = graph.language(path)
    if language.has_exports and "." not in name:
        return False
    return any(other != path for other in graph.containing([leaf], graph.family(language.family)))
