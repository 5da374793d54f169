"""What a Python project installs, which packages it uses, and where it is entered."""

import re
from collections.abc import Iterator

from gate.graph.graph import Graph
from gate.graph.packaging import EntryKind, Offered, homes_of, is_shipped, strings_in
from gate.graph.values import key_of
from gate.languages.python.names import STANDARD_LIBRARY
from gate.languages.python.resolve.projects import MANIFESTS, read_project, read_toml
from gate.model import SymbolId
from gate.support import paths
from gate.support.nested import value_at
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.language import Located

MAIN_GUARD = re.compile(rb"""(?m)^if \(?__name__ *== *["']__main__["']""")
_TARGET = re.compile(r"\s*([\w.]+)\s*(?::\s*([\w.]+))?")
_WRITTEN_SCRIPT = re.compile(r"""(?m)(?:^\s+|["'])[\w.-]+\s*=\s*([\w.]+:[\w.]+)""")
_ENTRY_TABLES: dict[str, EntryKind] = {
    "project.scripts": "command",
    "project.gui-scripts": "command",
    "tool.poetry.scripts": "command",
    "project.entry-points": "plugin",
    "tool.poetry.plugins": "plugin",
}
# What lies beside a Python project's manifest, and is not installed with it.
_NOT_INSTALLED = word_set(
    """
    bench benchmarks bin build ci conftest doc docs example examples fabfile manage noxfile scripts
    setup src tasks tools versioneer
    """
)


def package_of(graph: Graph, folder: str, module: str) -> str | None:
    top = module.partition(".")[0]
    return None if top in STANDARD_LIBRARY else top


def offered_modules(graph: Graph) -> Iterator[Offered]:
    files = [path for path in graph.family("python") if is_shipped(graph, path, MANIFESTS)]
    homes = homes_of(graph, *MANIFESTS) if files else []
    homes = [h for h in homes if not h or paths.child(h, "__init__.py") not in graph.snapshot]
    for home in homes or [""] * bool(files):
        project = read_project(graph.snapshot, home)
        inner = tuple(f"{other}/" for other in homes if other != home and other.startswith(home))
        own = [path for path in files if not path.startswith(inner)]
        places = [*project.packages, *(("", root) for root in project.roots if root != home)]
        named = [pair for package, place in places for pair in _modules(own, place, package)]
        named += [
            (module, path)
            for module, path in _modules(own, home, "")
            if (top := module.partition(".")[0]) == project.name
            or not (named or top in _NOT_INSTALLED)
        ]
        # A stub stands for a module only where there is no source.
        for module, path in sorted(named, key=lambda pair: pair[1].endswith(".pyi")):
            folders = (paths.parent(path),) if paths.stem(path) == "__init__" else ()
            yield Offered(module.partition(".")[0], module, Located(path, folders))


def _modules(files: list[str], root: str, package: str) -> Iterator[tuple[str, str]]:
    for path in files:
        if paths.is_within(path, root):
            inside = path[len(root) :].lstrip("/").rpartition(".")[0].split("/")
            parts = [
                part for part in (*package.split("."), *inside) if part not in ("", "__init__")
            ]
            if parts and all(part.isidentifier() for part in parts):
                yield ".".join(parts), path


def entry_points(graph: Graph) -> Iterator[tuple[SymbolId, EntryKind]]:
    sources = graph.family("python")
    for manifest in graph.snapshot.named(*MANIFESTS):
        near = next((p for p in sources if paths.is_within(p, paths.parent(manifest))), None)
        for target, kind in _declared(manifest, graph.snapshot.text(manifest) or ""):
            if near and (named := _TARGET.match(target)):
                steps = named[2].split(".") if named[2] else []
                node = key_of(graph.names.evaluate(near, (facts.MODULE, named[1], *steps)))
                yield from [(node, kind)] if node else []
    guarded = graph.matching(MAIN_GUARD.search, graph.containing(["__main__"], sources))
    yield from ((SymbolId(path, ""), "main") for path in guarded)


def _declared(manifest: str, text: str) -> Iterator[tuple[str, EntryKind]]:
    if not manifest.endswith(".toml"):
        yield from ((target, "command") for target in _WRITTEN_SCRIPT.findall(text))
        return
    toml = read_toml(text)
    for table, kind in _ENTRY_TABLES.items():
        yield from ((target, kind) for target in strings_in(value_at(toml, *table.split("."))))
