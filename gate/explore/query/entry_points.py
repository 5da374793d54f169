"""Where a project's code is entered from outside."""

import re
from collections.abc import Iterator

from gate.explore.query import labels
from gate.explore.query.codebase import Codebase
from gate.explore.query.importing import loads_modules
from gate.graph.packaging import EntryKind
from gate.graph.readings import spelled
from gate.languages.python import packaging as python
from gate.languages.typescript import packaging as npm
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts

_HANDLER = re.compile(
    r".+\.(route|get|post|put|patch|delete|websocket|api_route|command|group|callback|task|tool)"
    r"|(shared_task|api_view|command|group|Get|Post|Put|Patch|Delete|Route|get|post|put|delete)"
    r"|(.+\.)?((Request|Get|Post|Put|Patch|Delete)Mapping|Http(Get|Post|Put|Patch|Delete))"
    r"|(.+\.)?(GET|POST|PUT|PATCH|DELETE|Scheduled|\w+Listener)"
)
# Frameworks that find their handlers by the file's place.
_ROUTED_FILE = re.compile(
    r"(^|/)(management/commands/[^_/][^/]*\.py|[wa]sgi\.py"
    r"|app/(.+/)?(page|layout|route)\.[jt]sx?|pages/.+\.([jt]sx|vue)|\+(page|layout|server)\.[\w.]+)$"
)


def entry_points(code: Codebase) -> dict[SymbolId, EntryKind]:
    code.graph.load(code.graph.keys)
    found: list[tuple[SymbolId, EntryKind]] = [(node, "labelled") for node in labels.of_all(code)]
    found += [*python.entry_points(code.graph), *npm.entry_points(code.graph), *_in_source(code)]
    return {node: kind for node, kind in reversed(found) if code.graph.key(node.path)}


def _in_source(code: Codebase) -> Iterator[tuple[SymbolId, EntryKind]]:
    graph = code.graph
    for path in graph.keys:
        if paths.basename(path) in ("__main__.py", "Program.cs"):
            yield SymbolId(path, ""), "main"
        elif _ROUTED_FILE.search(path):
            yield SymbolId(path, ""), "handler"
        calls_main = not loads_modules(graph.language(path))
        for symbol in graph.facts(path).symbols:
            if symbol.kind not in facts.CALLABLE_KINDS:
                continue
            is_free = not symbol.parent or symbol.flags & facts.STATIC
            if calls_main and is_free and symbol.leaf in ("main", "Main"):
                yield SymbolId(path, symbol.name), "main"
            elif any(
                _HANDLER.fullmatch(name := spelled(d)) and "mock" not in name
                for d in symbol.decorators
            ):
                yield SymbolId(path, symbol.name), "handler"
