"""The crates that a `Cargo.toml` depends on."""

import re
from collections.abc import Iterator

from gate.graph.dependencies import FOR_TESTS, Dependencies, Imported, Need, for_tests, squeezed
from gate.graph.values import Missing
from gate.languages.rust.known import STANDARD_CRATES
from gate.languages.rust.resolve.cargo import MANIFEST
from gate.languages.rust.resolve.lookup import RustLookup
from gate.languages.rust.resolve.names import FROM_A_DEPENDENCY
from gate.support import paths
from gate.support.nested import table
from gate.support.text import from_bytes
from gate.syntax import facts, formats
from gate.syntax.source import line_at

_ATTRIBUTE = re.compile(rb"(?m)^[ \t]*#\[(?:derive\([^)]*|\w+::)")
_PATH = re.compile(rb"(?<![\w:])([a-z]\w*)::")
_AS_IMPORTED = facts.placed(facts.NAME, "use", "")
_CONDITION = re.compile(rb"#!?\[cfg")


class RustDependencies(Dependencies):
    """A path's first name is a crate where nothing in scope has that name."""

    FAMILY, SEPARATOR = "rust", "::"

    def imported(self, path: str) -> Iterator[Imported]:
        found, text = self.graph.facts(path), self.graph.text(path)
        named = [(i.expr, i.line, i.start, i.owner) for i in found.imports]
        named += (
            (each.expr, each.line, each.start, each.owner)
            for each in found.references
            if _PATH.match(text, each.start) and facts.steps(each.expr)
        )
        named += (
            ((_AS_IMPORTED, name, "_"), line_at(text, start), start, "")
            for name, start in self._in_attributes(path)
        )
        for expr, line, start, owner in sorted(named, key=lambda each: each[2]):
            name = facts.subject(expr)
            if facts.is_named(expr) and name.islower() and self._is_crate(path, expr):
                # Any condition may be `test`, or a feature that only tests switch on.
                is_conditional = _CONDITION.search(text, 0, start + 1) is not None
                is_for_tests = is_conditional or self.graph.is_test(path, owner)
                yield Imported(name, line, is_for_tests=is_for_tests)

    def need(self, path: str, imported: Imported) -> Need | None:
        name, crates = imported.name, self._lookup(path).crates
        for folder in paths.ancestors(path):
            self.read(paths.child(folder, MANIFEST), formats.toml)
        package = crates.package(path)
        if package is None or name == package.name:
            return None
        manifest = paths.child(package.folder, MANIFEST)
        declared = self.declared_in(manifest)
        is_shipped = not imported.is_for_tests and package.library in crates.roots(path)
        usable = {
            each.removesuffix(FOR_TESTS)
            for each in declared
            if not (is_shipped and each.endswith(FOR_TESTS))
        }
        if supplier := self.supplier(usable, name, _resembles):
            return Need(supplier, manifest, True)
        if supplier := self.supplier(for_tests(declared), name, _resembles):
            return Need(supplier, manifest, False, is_for_tests=True)
        if crates.library(path, name) and name not in package.dependencies:
            return None  # a crate of the repository, whose library has a name of its own
        return Need(name, manifest, False, is_guess=not self.catalogue.knows(name))

    def declared_in(self, manifest: str) -> set[str]:
        data = self.read(manifest, formats.toml) or {}
        return {
            name + (FOR_TESTS if kind.startswith("dev") else "")
            for section in (data, *table(data, "target").values())
            for kind in table(section)
            if kind.endswith("dependencies")
            for name in table(section, kind)
        }

    def words(self, package: str) -> set[str]:
        name = package.removesuffix(FOR_TESTS)
        return {name.replace("-", "_"), _bare(name), *self.catalogue.words(name)}

    def _lookup(self, path: str) -> RustLookup:
        lookup = self.graph.names.of(path)
        assert isinstance(lookup, RustLookup)
        return lookup

    def _in_attributes(self, path: str) -> Iterator[tuple[str, int]]:
        """The first names of paths such as `tokio::main`, which the facts do not hold."""
        found = [each for each in _ATTRIBUTE.finditer(self.graph.text(path)) if b"::" in each[0]]
        root = self.graph.parsed(path).root if found else None
        for each in found:
            node = root and root.descendant_for_byte_range(each.end() - 1, each.end())
            if node and not re.search("string|comment", node.type):
                yield from ((from_bytes(name), each.start()) for name in _PATH.findall(each[0]))

    def _is_crate(self, path: str, expr: facts.Expr) -> bool:
        name, lookup = facts.subject(expr), self._lookup(path)
        if name in STANDARD_CRATES or name in ("crate", "self", "super"):
            return False
        is_extern = facts.place_of(facts.root(expr))[0] == "extern"
        if is_extern or lookup.crates.library(path, name) is not None:
            return not any(s.leaf == name for s in self.graph.facts(path).symbols)
        first = lookup.trace(path, expr)[0]
        is_unbound = isinstance(first, Missing) and first.doubt in ("", FROM_A_DEPENDENCY)
        return is_unbound and not self.catalogue.is_ambient(name) and not self._is_own(path, name)

    def _is_own(self, path: str, name: str) -> bool:
        """A module of that name was likelier meant, or a macro takes the path as it stands."""
        snapshot = self.snapshot
        files = (*snapshot.named(f"{name}.rs"), *snapshot.folders_named(name))
        home = path.rpartition("src/")[0] + "src"
        text = self.graph.text(path)
        is_bound = re.search(rb"\b(?:mod|as)\s+%s\b" % re.escape(name.encode()), text)
        return bool(is_bound) or any(paths.is_within(f, home) and f != path for f in files)


def _bare(package: str) -> str:
    return squeezed(re.sub(r"^(rust|lib)-?|[-_]rs$", "", package))


def _resembles(package: str, crate: str) -> bool:
    """A library's name may differ a little from its package's, as `md5` does from `md-5`."""
    return squeezed(crate) in (squeezed(package), _bare(package))


DEPENDENCIES = RustDependencies
