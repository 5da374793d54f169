"""Where a change to Rust's module tree, imports or traits alters what names mean."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gate.languages.rust.resolve.lookup import RustLookup


class Difference:
    """What one snapshot of a Rust file has that the other lacks, and which code that affects."""

    def __init__(self, lookup: "RustLookup", other: "RustLookup") -> None:
        self._lookup = lookup
        self._other = other
        self._sources, self._crates, self._impls = lookup.sources, lookup.crates, lookup.impls

    def moved_files(self, path: str) -> Iterator[str]:
        """The files whose place in the module tree, or whose inherited globs, may differ."""
        own, theirs = self._crates.own(path), self._other.crates.own(path)
        if self._sources.key(path) and not self._other.sources.key(path):
            yield from (parent for parent, _ in self._crates.parents(path))
            yield from self._crates.below(path)
        for module in own.files:
            is_same = own.files[module] == theirs.files.get(module) and (
                self._crates.files(path, module) == self._other.crates.files(path, module)
                and self._crates.is_for_tests(path, module)
                == self._other.crates.is_for_tests(path, module)
            )
            yield from () if is_same else self._crates.below(path, module)
        kept = {(item.owner, item.expr) for item in self._other.sources.facts(path).imports}
        for item in self._sources.facts(path).imports:
            if item.alias == "*" and (item.owner, item.expr) not in kept:
                yield from self._crates.below(path, item.owner)

    def changed_words(self, path: str) -> Iterator[str]:
        found, theirs = self._sources.facts(path), self._other.sources.facts(path)
        kept = {(impl.target, impl.trait) for impl in self._other.impls.in_file(path)}
        for impl in self._impls.in_file(path):
            if (impl.target, impl.trait) not in kept and (trait := self._impls.trait(impl)):
                classes = filter(None, self._lookup.lineage(*trait.key).classes)
                yield from (member for entry in classes for member in self._lookup.table(*entry))
        # A scope's table holds only one of the things that share a name, and not who may see it.
        imports = {(item.owner, item.alias, item.expr, item.use) for item in theirs.imports}
        for item in found.imports:
            is_new = (item.owner, item.alias, item.expr, item.use) not in imports
            yield from (
                [item.alias] if is_new and item.alias in self._other.table(path, item.owner) else []
            )
        for symbol in found.symbols:
            rivals = theirs.named.get(symbol.name, ()) if symbol.kind == "struct" else ()
            if symbol.parameters and rivals and symbol.bases[-1:] != rivals[0].bases[-1:]:
                yield from (field.name for field in symbol.parameters)
