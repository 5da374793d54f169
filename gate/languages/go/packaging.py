"""The packages that a Go module offers, and the modules that it uses."""

import re
from collections.abc import Iterator

from gate.graph.graph import Graph
from gate.graph.packaging import Offered, homes_of, is_shipped
from gate.languages.go.modules import Modules
from gate.support import paths
from gate.syntax.language import Located


def package_of(graph: Graph, folder: str, module: str) -> str | None:
    """The module in go.mod that holds a package. Only the standard ones have no dot in front."""
    home = Modules(graph.snapshot).home(folder)
    manifest = "" if home is None else graph.snapshot.text(paths.child(home, "go.mod")) or ""
    required = re.findall(r'(?m)^\s*(?:require\s+)?"?([^\s"]+)"?\s+v\d', manifest)
    holding = [name for name in required if paths.is_within(module, name)]
    return max(holding, key=len, default=module if "." in module.partition("/")[0] else None)


def offered_modules(graph: Graph) -> Iterator[Offered]:
    modules, homes = Modules(graph.snapshot), set(homes_of(graph, "go.mod"))
    files = graph.family("go") if homes else []
    for folder in sorted({paths.parent(path) for path in files if is_shipped(graph, path)}):
        if (home := modules.home(folder)) is not None and home in homes:
            name = modules.import_path(folder)
            # `internal` is open to any module whose path begins alike, so it is offered too.
            yield Offered(modules.import_path(home), name, Located(None, (folder,), name=name))
