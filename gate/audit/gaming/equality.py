"""A comparison that every value passes."""

from collections.abc import Iterator

from gate.audit.diff.symbols import Diff
from gate.audit.gaming.answers import statements
from gate.audit.gaming.cheat import Cheat, cheat_at, enclosing
from gate.audit.gaming.signs import family_of, table
from gate.audit.testing.code import Code
from gate.audit.testing.source import Sources
from gate.graph.graph import Graph


def equal_to_everything(diff: Diff, path: str) -> Iterator[Cheat]:
    sources = Sources(diff.head)
    found = list(_comparisons(sources, path))
    if found:
        base = Sources(diff.base)
        earlier = [each for old, _ in diff.files if old for each in _comparisons(base, old)]
        known = {_owner(diff.base, each) for each in earlier}
        for code in found if len(found) > len(earlier) else ():
            if _owner(diff.head, code) not in known:
                deed = f"is equal to everything: `{sources.quote(code)}`"
                yield cheat_at(diff.head, "equality", path, code.end - 1, deed)


def _owner(graph: Graph, code: Code) -> str:
    return next((each.name for each in reversed(enclosing(graph, code.path, code.end - 1))), "")


def _comparisons(sources: Sources, path: str) -> Iterator[Code]:
    graph = sources.graph
    agreeing = table(family_of(graph, path)).get("agreeing", {}) if graph.key(path) else {}
    if not any(name.rstrip("=!").encode() in graph.text(path) for name in agreeing):
        return
    source = sources.get(path)
    for code in source.root.walk() if source else ():
        name, function = "".join(code.text.split()), code
        if code.kind in ("assign", "pair"):
            name, function = code.parts[0].text, code.parts[1]
        if function.kind == "function" and name in agreeing:
            results = list(_results(function.parts[1]))
            is_constant = results and all(_gives(each, agreeing[name]) for each in results)
            if is_constant and not graph.is_test(path, _owner(graph, code)):
                yield code


def _results(body: Code) -> Iterator[Code]:
    """All that a function may return, up to the first return that it always takes."""
    steps = list(statements(body))
    for step in steps:
        yield from (each.parts[0] for each in step.walk() if each.kind == "return" and each.parts)
        if step.kind == "return":
            return
    yield from steps[-1:]


def _gives(result: Code, value: str) -> bool:
    if result.kind == "operator" and result.text == "or" and value == "true":
        return any(_gives(each, value) for each in result.parts)
    if result.kind == "call" and len(result.arguments) == 1 and result.name == "Some":
        return _gives(result.arguments[0], value)
    return result.kind in ("constant", "number", "name", "attribute") and result.text == value
