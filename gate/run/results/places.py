"""The definitions that a runner's name for a test may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from gate.audit.testing.suite import Suite
from gate.model import SymbolId
from gate.run.results import titles
from gate.run.results.runners import Dialect
from gate.support import paths
from gate.syntax import conventions
from gate.syntax.facts import CLASS_KINDS

Name = Mapping[str, str]  # the groups of a dialect's pattern


class Fit(NamedTuple):
    """A definition that a result may be of. With no name, it is a file that did not load."""

    test: SymbolId
    origin: str  # what all the cases of the suite share, if this is so: a root folder, or a file
    exactness: float = 1


def files_called(written: str, files: Sequence[str]) -> list[str]:
    """The files that a path may mean, which starts in some folder, or on another machine."""
    written = re.sub(r"^(?:\.\.?/)+", "", written.replace("\\", "/"))
    if not re.match("/|[A-Za-z]:/", written):
        return [path for path in files if f"/{path}".endswith(f"/{written}")]
    return sorted((path for path in files if written.endswith(f"/{path}")), key=len)[-1:]


class Places:
    """Looks names up among the tests of one language, and reads only the files that it must."""

    def __init__(self, suite: Suite, family: str) -> None:
        self._suite, self._graph, self._family = suite, suite.graph, family
        self._titles = cache(self._read_titles)
        self._holding = cache(self._files_holding)

    def fits(self, dialect: Dialect, name: Name, file: str) -> list[Fit]:
        """`file` is the case's own attribute, which only some runners write."""
        name = defaultdict(str, name)
        if dialect.place == "titles":
            return list(self._by_titles(name, name["file"] or file, dialect.unloaded))
        find = {
            "path": self._by_path,
            "namespace": self._by_namespace,
            "name": self._by_name,
            "binary": self._by_binary,
        }[dialect.place]
        fits = list(find(name))
        called = files_called(file, [fit.test.path for fit in fits]) if file else ()
        return [fit for fit in fits if fit.test.path in called] or fits

    @cached_property
    def _files(self) -> list[str]:
        snapshot = self._graph.snapshot
        return [
            p for p in self._graph.family(self._family) if conventions.may_hold_tests(p, snapshot)
        ]

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in self._files:
            groups[_dotted(path).rpartition(".")[2]].append(path)
        return groups

    def _files_holding(self, word: str) -> list[str]:
        return self._graph.containing([word], self._files)

    def _by_path(self, name: Name) -> Iterator[Fit]:
        parts = name["scope"].split(".")
        for end, stem in enumerate(parts, 1):
            module, holder = ".".join(parts[:end]), ".".join(parts[end:])
            for path in self._by_stem.get(stem, ()):
                if f".{_dotted(path)}".endswith(f".{module}"):
                    root = _dotted(path).removesuffix(module)
                    yield from (Fit(t, root) for t in self._member(path, holder, name["name"]))

    def _by_namespace(self, name: Name) -> Iterator[Fit]:
        scope = _separated(name["scope"])
        for path in self._holding(scope.rpartition(".")[2]):
            found = self._graph.facts(path)
            spaces = found.outline.spaces or {}
            for holder in (
                n for n, symbols in found.named.items() if symbols[0].kind in CLASS_KINDS
            ):
                space = spaces.get(holder.partition(".")[0], spaces.get("", ""))
                if _separated(f"{space}.{holder}") == scope:
                    yield from (Fit(t, path) for t in self._member(path, holder, name["name"]))

    def _by_name(self, name: Name) -> Iterator[Fit]:
        wanted = f".{name['scope']}.{name['name']}"
        for path in self._holding(name["name"]):
            own = (each for each in self._suite.names(path) if f".{each}".endswith(wanted))
            yield from (Fit(SymbolId(path, each), path) for each in own)

    def _by_binary(self, name: Name) -> Iterator[Fit]:
        *modules, leaf = name["name"].split("::")
        for path in self._holding(leaf) if leaf else self._files:
            for binary in self._graph.names.of(path).test_binaries(path):
                if binary.name != name["scope"]:
                    continue
                if not leaf:
                    yield Fit(SymbolId(path, ""), "")
                elif name["caller"]:
                    yield from self._suite_methods(path, name["caller"], leaf)
                elif tuple(modules[: len(binary.modules)]) == binary.modules:
                    own = ".".join((*modules[len(binary.modules) :], leaf))
                    yield from (
                        [Fit(SymbolId(path, own), "")] if own in self._suite.names(path) else []
                    )

    def _suite_methods(self, path: str, caller: str, leaf: str) -> Iterator[Fit]:
        """A method of a type that the calling test mentions fits best; it may embed another."""
        beside = (p for p in self._holding(caller) if paths.parent(p) == paths.parent(path))
        references = (
            r for p in beside for r in self._graph.facts(p).references if r.owner == caller
        )
        mentioned = {word for reference in references for word in reference.expr}
        for name in self._suite.names(path):
            holder, _, own = name.rpartition(".")
            if holder and own == leaf:
                yield Fit(SymbolId(path, name), "", 1 if holder in mentioned else 0.5)

    def _member(self, path: str, holder: str, leaf: str) -> list[SymbolId]:
        """A function, or a method that a class has or inherits."""
        named = self._graph.facts(path).named
        own = ".".join(filter(None, (holder, leaf)))
        if not own or own in named:
            return [SymbolId(path, own)] if bool(leaf) == bool(own) else []
        if holder not in named or named[holder][0].kind not in CLASS_KINDS:
            return []
        classes = filter(None, self._graph.names.of(path).lineage(path, holder).classes)
        members = (SymbolId(each.path, f"{each.name}.{leaf}") for each in classes)
        return [each for each in members if each.name in self._graph.facts(each.path).named][:1]

    def _by_titles(self, name: Name, file: str, is_unloaded: bool) -> Iterator[Fit]:
        files = files_called(file, self._files) if file else self._files
        if is_unloaded:
            yield from (Fit(SymbolId(path, ""), path) for path in files)
            return
        written = titles.joined(f"{name['scope']} {name['name']}")
        for path in files:
            for test, title in self._titles(path):
                if (exactness := title.fit(written)) is not None:
                    yield Fit(SymbolId(path, test), path, exactness)

    def _read_titles(self, path: str) -> list[tuple[str, titles.Title]]:
        names = self._suite.names(path)
        return [(n, title) for n in names for title in titles.titles_of(self._graph, path, n)]


def _dotted(path: str) -> str:
    return path.rpartition(".")[0].replace("/", ".")


def _separated(name: str) -> str:
    """A class's full name, with a dot for whatever parts namespaces and nested classes."""
    return re.sub(r"[$+\\/]", ".", name).strip(".")
