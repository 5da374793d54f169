"""What an npm package offers, which packages it uses, and where it is entered."""

import re
from collections.abc import Iterator
from typing import Any

from gate.graph.graph import Graph
from gate.graph.packaging import EntryKind, Offered, homes_of, is_shipped, strings_in
from gate.languages.typescript.names import NODE_MODULES
from gate.languages.typescript.resolve import manifests
from gate.languages.typescript.resolve.files import CODE, Files, without_extension
from gate.languages.typescript.resolve.tsconfig import split_package
from gate.model import SymbolId
from gate.support import paths
from gate.support.nested import strings
from gate.syntax.language import Located

_NPM_NAME = re.compile(r"(@[\w~-][\w.~-]*/)?\w[\w.~-]*")


def package_of(graph: Graph, folder: str, module: str) -> str | None:
    name = split_package(module)[0]
    return name if name not in NODE_MODULES and _NPM_NAME.fullmatch(name) else None


def plain_specifier(specifier: str) -> str:
    """`pkg/lib/a`, however Node lets it be written."""
    package = split_package(specifier)[0]
    inside = specifier.removeprefix(package)
    return f"{package}{without_extension(inside).removesuffix('/index').rstrip('/')}"


def offered_modules(graph: Graph) -> Iterator[Offered]:
    homes = homes_of(graph, "package.json")
    files = Files(graph.snapshot)
    sources: dict[str, list[str]] = {}
    for path in graph.keys if homes else ():
        if path.endswith(CODE) and is_shipped(graph, path):
            for home in files.manifests.around(paths.parent(path))[:1]:
                sources.setdefault(home, []).append(path[len(home) :].lstrip("/"))
    for home in homes:
        manifest = files.manifests.at(home)
        entries = _unmapped if manifest.get("exports") is None else _mapped
        for name in strings(manifest.get("name"))[:1]:
            for subpath, located in entries(files, home, sources.get(home, [])):
                if located and located.path and graph.key(located.path):
                    yield Offered(name, plain_specifier(name + subpath[1:]), located)


def _mapped(files: Files, home: str, sources: list[str]) -> Iterator[tuple[str, Located | None]]:
    """The entries of `exports`. A `*` is tried with each ending of each source's path."""
    mapping = manifests.subpath_map(files.manifests.at(home)["exports"])
    spellings = (form for path in sources for form in (path, *_without_endings(path)))
    tails = {"/".join(p.split("/")[n:]) for p in spellings for n in range(p.count("/") + 1)}
    for key in mapping:
        for subpath in sorted(key.replace("*", tail) for tail in tails) if "*" in key else [key]:
            targets = manifests.mapped_targets(mapping, subpath, commonjs=False)
            places = [paths.join(home, target) for target in targets if target.startswith(".")]
            yield subpath, files.entry(places, typed=True)


def _without_endings(path: str) -> tuple[str, str]:
    return without_extension(path), without_extension(path).removesuffix("/index")


def _unmapped(files: Files, home: str, sources: list[str]) -> Iterator[tuple[str, Located | None]]:
    """With no `exports`, any file can be imported: where it lies, or where it is built to."""
    yield ".", files.find(home, typed=True, only_folder=True)
    entries = (files.manifests.at(home).get(field) for field in manifests.ENTRY_FIELDS)
    built = {paths.parent(paths.join("", e)) for entry in entries for e in strings(entry)}
    for path in map(without_extension, sources):
        outputs = (paths.child(folder, path.partition("/")[2]) for folder in sorted(built - {""}))
        for inside in (path, *(outputs if path.startswith(("src/", "source/")) else ())):
            place = paths.join(home, inside)
            yield f"./{inside}", files.find(place, typed=True) or files.source_of(place)


def entry_points(graph: Graph) -> Iterator[tuple[SymbolId, EntryKind]]:
    files = Files(graph.snapshot)
    for folder in map(paths.parent, graph.snapshot.named("package.json")):
        data = files.manifests.at(folder)
        offered = [data.get(field) for field in ("exports", *manifests.ENTRY_FIELDS)]
        fields: tuple[tuple[Any, EntryKind], ...] = (
            (data.get("bin"), "command"),
            (offered, "package"),
        )
        for value, kind in fields:
            for target in strings_in(value):
                found = files.entry([paths.join(folder, target)], True)
                yield from [(SymbolId(found.path, ""), kind)] if found and found.path else []
