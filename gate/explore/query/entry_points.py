"""Where a project's code is entered from outside."""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from typing import Any, Literal

from gate.explore.query import labels
from gate.explore.query.codebase import Codebase
from gate.graph.readings import spelled
from gate.graph.values import key_of
from gate.languages.typescript.resolve import manifests
from gate.languages.typescript.resolve.files import Files
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts

Kind = Literal["command", "main", "plugin", "package", "handler", "labelled"]

MAIN_GUARD = re.compile(rb"""(?m)^if \(?__name__ *== *["']__main__["']""")
_TARGET = re.compile(r"\s*([\w.]+)\s*(?::\s*([\w.]+))?")
_WRITTEN_SCRIPT = re.compile(r"""(?m)(?:^\s+|["'])[\w.-]+\s*=\s*([\w.]+:[\w.]+)""")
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


def entry_points(code: Codebase) -> dict[SymbolId, Kind]:
    code.graph.load(code.graph.keys)
    found: list[tuple[SymbolId, Kind]] = [(node, "labelled") for node in labels.of_all(code)]
    found += [*_python_scripts(code), *_node_entries(code), *_in_source(code)]
    return {node: kind for node, kind in reversed(found) if code.graph.key(node[0])}


def _in_source(code: Codebase) -> Iterator[tuple[SymbolId, Kind]]:
    graph = code.graph
    guarded = graph.containing(["__main__"], graph.family("python"))
    yield from ((SymbolId(path, ""), "main") for path in graph.matching(MAIN_GUARD.search, guarded))
    for path in graph.keys:
        if paths.basename(path) in ("__main__.py", "Program.cs"):
            yield SymbolId(path, ""), "main"
        elif _ROUTED_FILE.search(path):
            yield SymbolId(path, ""), "handler"
        is_compiled = graph.language(path).resolution != "modules"
        for symbol in graph.facts(path).symbols:
            if symbol.kind not in facts.CALLABLE_KINDS:
                continue
            is_free = not symbol.parent or symbol.flags & facts.STATIC
            if is_compiled and is_free and symbol.leaf in ("main", "Main"):
                yield SymbolId(path, symbol.name), "main"
            elif any(
                _HANDLER.fullmatch(name := spelled(d)) and "mock" not in name
                for d in symbol.decorators
            ):
                yield SymbolId(path, symbol.name), "handler"


def _python_scripts(code: Codebase) -> Iterator[tuple[SymbolId, Kind]]:
    graph, sources = code.graph, code.graph.family("python")
    for manifest in code.snapshot.named("pyproject.toml", "setup.cfg", "setup.py"):
        near = next((p for p in sources if paths.is_within(p, paths.parent(manifest))), None)
        for target, kind in _declared(manifest, code.snapshot.text(manifest) or ""):
            if near and (named := _TARGET.match(target)):
                steps = named[2].split(".") if named[2] else []
                node = key_of(graph.names.evaluate(near, (facts.MODULE, named[1], *steps)))
                yield from [(node, kind)] if node else []


def _declared(manifest: str, text: str) -> Iterator[tuple[str, Kind]]:
    if not manifest.endswith(".toml"):
        yield from ((target, "command") for target in _WRITTEN_SCRIPT.findall(text))
        return
    with contextlib.suppress(tomllib.TOMLDecodeError, RecursionError):
        data = tomllib.loads(text)
        project = manifests.table(data.get("project"))
        poetry = manifests.table(manifests.table(data.get("tool")).get("poetry"))
        commands = [project.get("scripts"), project.get("gui-scripts"), poetry.get("scripts")]
        yield from ((target, "command") for target in _leaves(commands))
        plugins = [project.get("entry-points"), poetry.get("plugins")]
        yield from ((target, "plugin") for target in _leaves(plugins))


def _node_entries(code: Codebase) -> Iterator[tuple[SymbolId, Kind]]:
    files = Files(code.snapshot)
    for folder in map(paths.parent, code.snapshot.named("package.json")):
        data = files.manifests.at(folder)
        offered = [data.get(field) for field in ("exports", *manifests.ENTRY_FIELDS)]
        fields: tuple[tuple[Any, Kind], ...] = ((data.get("bin"), "command"), (offered, "package"))
        for value, kind in fields:
            for target in _leaves(value):
                found = files.entry([paths.join(folder, target)], True)
                yield from [(SymbolId(found.path, ""), kind)] if found and found.path else []


def _leaves(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list) and depth < 10:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _leaves(inner, depth + 1)
