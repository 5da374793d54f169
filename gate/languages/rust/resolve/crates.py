"""Rust's module trees. A file's place is found from below, so only its ancestors are read."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gate.graph.sources import Sources
from gate.languages.rust.resolve.cargo import Package, Packages
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Expr

Place = SymbolId  # a file, and an inline module or a function in it ("" for the file)

_ROOTS = ("lib.rs", "main.rs")
_DEEPEST = 40


class Own(NamedTuple):
    """What the reader adds to a file's outline. A holder is a module or a function."""

    concrete: list[str]  # names that it uses as no trait can be used
    conditional: list[tuple[str, str]]  # holders and their names that are under a `cfg`
    files: dict[str, list[str]]  # each `mod x;`, with its `#[path]`s; "" for the usual place
    folders: dict[str, str]  # of each inline module
    impls: list[tuple[str, Expr, Expr, list[str], bool]]  # see `impls.Impl`
    invocations: list[tuple[str, str, list[str], bool]]  # holder, macro, words, is an item
    is_for_tests: bool
    macros: dict[str, list[str]]  # the words in each
    suppliers: dict[str, str]  # by holder: an attribute that may add names to it


class Crates:
    """Places each file in the module trees of its crates."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.packages = Packages(sources.snapshot)
        self.own = cache(self._own)
        self.roots = cache(self._roots)
        self.package = cache(self._package)
        self.is_only_for_tests = cache(self._is_only_for_tests)
        self._parents: dict[str, list[Place]] = {}

    def _own(self, path: str) -> Own:
        own = self._sources.facts(path).outline.own
        return Own(**own) if own else Own([], [], {}, {}, [], [], False, {}, {})

    def expected(self, path: str, module: str) -> list[list[str]]:
        """For each form of a `mod` declaration, the files that would answer it."""
        own, (*inline, name) = self.own(path), module.split(".")
        beside = folder = paths.parent(path)
        if not self._owns_its_folder(path):
            folder = path.removesuffix(".rs")
        for depth in range(len(inline)):
            given = own.folders.get(".".join(inline[: depth + 1]), "")
            folder = paths.join(folder if depth or given == inline[0] else beside, given)
        usual = [paths.child(folder, f"{name}.rs"), paths.child(folder, f"{name}/mod.rs")]
        return [
            [paths.join(folder if inline else beside, given)] if given else usual
            for given in own.files.get(module, ())
        ]

    def files(self, path: str, module: str) -> list[str]:
        forms, entries = self.expected(path, module), self._sources.snapshot.entries
        return list(dict.fromkeys(file for form in forms for file in form if file in entries))

    def _owns_its_folder(self, path: str) -> bool:
        if paths.basename(path) == "mod.rs":
            return True
        parents = self.parents(path)
        if not parents:
            return self.is_root(path) or paths.basename(path) in _ROOTS
        file, module = parents[0]
        return all(self.own(file).files[module]) or not path.endswith(f"{_leaf(module)}.rs")

    def parents(self, path: str) -> list[Place]:
        """The declarations that make a file a module."""
        if path not in self._parents:
            self._parents[path] = []  # files may name each other
            found = [place for place in self._mentions(path) if path in self.files(*place)]
            self._parents[path] = sorted(found, key=lambda p: (not p.path.endswith("lib.rs"), p))
        return self._parents[path]

    def _mentions(self, path: str) -> Iterator[Place]:
        base, declaring = paths.basename(path), self._sources.declaring
        name = paths.basename(paths.parent(path)) if base == "mod.rs" else base.removesuffix(".rs")
        for file in declaring(f"mod:{name}", "rust"):
            if file != path and paths.is_within(path, paths.parent(file)):
                yield from (Place(file, m) for m in self.own(file).files if _leaf(m) == name)
        for file in declaring(f"path:{base}", "rust"):
            for module, places in self.own(file).files.items() if file != path else ():
                yield from [Place(file, module)] if base in map(paths.basename, places) else []

    def is_root(self, path: str) -> bool:
        packages = list(self.packages.around(path))
        if packages:
            return any(package.has_root(path) for package in packages)
        return paths.basename(path) in _ROOTS  # built by something other than Cargo

    def ancestry(self, path: str) -> Iterator[list[Place]]:
        """Each way up from a file to a crate's root, as the declarations on it."""
        pending: list[tuple[str, list[Place]]] = [(path, [])]
        seen = {path}
        while pending:
            file, way = pending.pop(0)
            fresh = [p for p in self.parents(file) if p.path not in seen and len(way) < _DEEPEST]
            seen.update(parent for parent, _ in fresh)
            pending += [(place.path, [*way, place]) for place in fresh]
            if self.is_root(file) and not self.parents(file):
                yield way

    def _roots(self, path: str) -> list[str]:
        """The crates that a file is part of. Of one that is in none, nothing can be proved."""
        return [way[-1].path if way else path for way in self.ancestry(path)]

    def doubt(self, path: str) -> str:
        return "" if self.roots(path) else f"gate finds no crate that {path} is part of"

    def _package(self, path: str) -> Package | None:
        roots = self.roots(path)
        found = (p for root in roots for p in self.packages.around(root) if p.has_root(root))
        return next(found, None)

    def library(self, user: str, name: str) -> str | None:
        """The root of the crate that a file knows by a name; "" if it is not in the repository."""
        package = self.package(user)
        if package is None:
            return None
        for key, (folder, is_renamed) in package.dependencies.items():
            other = None if folder is None else self.packages.at(folder)
            if name == (other.name if other and not is_renamed else key):
                return other.library if other and self._sources.key(other.library) else ""
        is_own = name == package.name and package.library not in self.roots(user)
        return package.library if is_own and self._sources.key(package.library) else None

    def is_inside(self, inner: Place, outer: Place) -> bool:
        """Whether code can see what is private to a module."""
        ways = self.ancestry(inner.path) if inner.path != outer.path else ()
        return any(
            file == outer.path and f"{holder}.".startswith(f"{outer.name}." if outer.name else "")
            for file, holder in (inner, *(place for way in ways for place in way))
        )

    def below(self, path: str, module: str = "") -> set[str]:
        """The files of all the modules within one, or of the one that a declaration names."""
        found: set[str] = set()
        prefix = f"{module}." if module else ""
        pending = [(path, m) for m in self.own(path).files if f"{m}.".startswith(prefix)]
        while pending:
            fresh = set(self.files(*pending.pop())) - found
            found |= fresh
            self._sources.load(fresh)
            pending += [(file, inner) for file in fresh for inner in self.own(file).files]
        return found

    def _is_only_for_tests(self, path: str) -> bool:
        """Whether every way to a file passes a declaration such as `#[cfg(test)] mod helpers;`."""
        ways = list(self.ancestry(path))
        return bool(ways) and all(any(self.is_for_tests(*place) for place in way) for way in ways)

    def is_for_tests(self, path: str, module: str) -> bool:
        """Whether a `mod` declaration is compiled only for tests."""
        found, expr = self._sources.facts(path), (facts.MODULE, module.replace(".", "/"))
        own = [item for item in found.imports if item.expr == expr]
        return self.own(path).is_for_tests or all(
            item.use == "test" or facts.is_test_only(found, item.owner) for item in own
        )


def _leaf(name: str) -> str:
    return name.rpartition(".")[2]
