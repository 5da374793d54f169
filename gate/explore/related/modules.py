"""The modules that another repository could import from a snapshot. Nothing is parsed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.explore.related.keys import Ecosystem
from gate.graph.graph import Graph
from gate.languages.go.modules import Modules
from gate.languages.python.resolve.projects import MANIFESTS, read_project
from gate.languages.typescript.resolve import manifests
from gate.languages.typescript.resolve.files import CODE, Files, without_extension
from gate.languages.typescript.resolve.tsconfig import split_package
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import conventions
from gate.syntax.language import Located

# What lies beside a Python project's manifest, and is not installed with it.
_NOT_INSTALLED = word_set(
    """
    bench benchmarks bin build ci conftest doc docs example examples fabfile manage noxfile scripts
    setup src tasks tools versioneer
    """
)


class Offered(NamedTuple):
    ecosystem: Ecosystem
    package: str
    module: str
    located: Located


def offered_modules(graph: Graph) -> list[Offered]:
    """Where two offer one name, the one nearer the root has it."""
    found: dict[tuple[str, str], Offered] = {}
    for offer in (*_python(graph), *_npm(graph), *_go(graph)):
        found.setdefault((offer.ecosystem, offer.module), offer)
    return [found[key] for key in sorted(found)]


def plain_specifier(specifier: str) -> str:
    """`pkg/lib/a`, however Node lets it be written."""
    package = split_package(specifier)[0]
    inside = specifier.removeprefix(package)
    return f"{package}{without_extension(inside).removesuffix('/index').rstrip('/')}"


def _homes(graph: Graph, *names: str) -> list[str]:
    found = {paths.parent(p) for p in graph.snapshot.named(*names) if _is_shipped(graph, p)}
    return sorted(found, key=lambda folder: (folder.count("/"), folder))


def _is_shipped(graph: Graph, path: str) -> bool:
    is_borrowed = re.search(r"(^|/)(node_modules|vendor|site-packages)/", path)
    is_manifest = not graph.key(path) or paths.basename(path) == "setup.py"
    is_sample = is_manifest and conventions.is_sample(path)
    return not (is_borrowed or is_sample or conventions.is_test_code(path, graph.snapshot))


def _python(graph: Graph) -> Iterator[Offered]:
    files = [path for path in graph.family("python") if _is_shipped(graph, path)]
    homes = _homes(graph, *MANIFESTS) if files else []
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
            yield Offered("python", module.partition(".")[0], module, Located(path, folders))


def _modules(files: list[str], root: str, package: str) -> Iterator[tuple[str, str]]:
    for path in files:
        if paths.is_within(path, root):
            inside = path[len(root) :].lstrip("/").rpartition(".")[0].split("/")
            parts = [
                part for part in (*package.split("."), *inside) if part not in ("", "__init__")
            ]
            if parts and all(part.isidentifier() for part in parts):
                yield ".".join(parts), path


def _npm(graph: Graph) -> Iterator[Offered]:
    homes = _homes(graph, "package.json")
    files = Files(graph.snapshot)
    sources: dict[str, list[str]] = {}
    for path in graph.keys if homes else ():
        if path.endswith(CODE) and _is_shipped(graph, path):
            for home in files.manifests.around(paths.parent(path))[:1]:
                sources.setdefault(home, []).append(path[len(home) :].lstrip("/"))
    for home in homes:
        manifest = files.manifests.at(home)
        entries = _unmapped if manifest.get("exports") is None else _mapped
        for name in manifests.strings(manifest.get("name"))[:1]:
            for subpath, located in entries(files, home, sources.get(home, [])):
                if located and located.path and graph.key(located.path):
                    yield Offered("npm", name, plain_specifier(name + subpath[1:]), located)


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
    built = {paths.parent(paths.join("", e)) for entry in entries for e in manifests.strings(entry)}
    for path in map(without_extension, sources):
        outputs = (paths.child(folder, path.partition("/")[2]) for folder in sorted(built - {""}))
        for inside in (path, *(outputs if path.startswith(("src/", "source/")) else ())):
            place = paths.join(home, inside)
            yield f"./{inside}", files.find(place, typed=True) or files.source_of(place)


def _go(graph: Graph) -> Iterator[Offered]:
    modules, homes = Modules(graph.snapshot), set(_homes(graph, "go.mod"))
    files = graph.family("go") if homes else []
    for folder in sorted({paths.parent(path) for path in files if _is_shipped(graph, path)}):
        if (home := modules.home(folder)) is not None and home in homes:
            name = modules.import_path(folder)
            # `internal` is open to any module whose path begins alike, so it is offered too.
            yield Offered(
                "go", modules.import_path(home), name, Located(None, (folder,), name=name)
            )
