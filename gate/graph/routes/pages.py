"""Routes that a file declares by where it lies."""

import re
from collections.abc import Iterator

from gate.graph.graph import Graph
from gate.graph.routes.patterns import ANY, METHODS, Pattern
from gate.graph.routes.route import Route
from gate.graph.routes.table import Framework
from gate.graph.values import key_of
from gate.model import SymbolId
from gate.support import paths

_NO_SEGMENT = re.compile(r"\(.*\)|@.*")  # a group of routes, or a slot


def routes(framework: Framework, graph: Graph, family: str) -> Iterator[Route]:
    for expression in framework.pages:
        for page in filter(None, map(re.compile(expression).search, graph.family(family))):
            if _is_used(framework, graph, page.string[: page.start()]):
                yield from _of_page(framework, graph, page)


def _is_used(framework: Framework, graph: Graph, project: str) -> bool:
    folders = paths.ancestors(f"{project}x")
    manifests = (paths.child(folder, framework.manifest) for folder in folders)
    name = f'"{framework.package}"'
    return any(name in (graph.snapshot.text(manifest) or "") for manifest in manifests)


def _of_page(framework: Framework, graph: Graph, page: re.Match[str]) -> Iterator[Route]:
    path, segments = page.string, page["path"].split("/")
    pattern = Pattern("/".join(each for each in segments if not _NO_SEGMENT.fullmatch(each)))
    found = graph.facts(path)
    exports = found.outline.exports or {}
    names = [name for name in METHODS if name in exports]
    for name in names or ["default"] * bool(exports or found.outline.stars):
        named = key_of(graph.names.evaluate(path, exports[name])) if name in exports else None
        handler = named or SymbolId(path, "")
        line = next((s.line for s in found.named.get(handler.name, ())), 1)
        if names or "default" in exports or found.outline.stars or found.outline.commonjs:
            yield Route(name if names else ANY, pattern, handler, path, line, framework.name)
