"""Which `impl` blocks and traits each of Rust's types has."""

from typing import NamedTuple

from gate.graph.lookup import Lookup
from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Definition, Object, Value
from gate.languages.rust.resolve.crates import Crates
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Expr

Holder = Object | Definition


class Impl(NamedTuple):
    """One `impl` block."""

    path: str
    name: str
    target: Expr
    trait: Expr  # empty for an inherent one
    members: list[str]  # with "*" if an attribute may add more
    forwards: bool  # it is for a pointer to what has the trait already

    @property
    def type_name(self) -> str:
        return facts.last(self.target)

    @property
    def is_deref(self) -> bool:
        return bool(self.trait) and facts.last(self.trait) == "Deref"

    @property
    def key(self) -> SymbolId:
        return SymbolId(self.path, self.name)


class Impls:
    """Finds a type's `impl` blocks, and the type and trait of each."""

    def __init__(self, lookup: Lookup, sources: Sources, crates: Crates) -> None:
        self._lookup = lookup
        self._sources = sources
        self._crates = crates

    def in_file(self, path: str) -> list[Impl]:
        return [Impl(path, *row) for row in self._crates.own(path).impls]

    def target(self, impl: Impl) -> SymbolId | None:
        made = self._lookup.instance(self._lookup.evaluate(impl.path, impl.target), ())
        return SymbolId(made.path, made.name) if isinstance(made, Object) else None

    def trait(self, impl: Impl) -> Definition | None:
        found = self._lookup.evaluate(impl.path, impl.trait) if impl.trait else None
        return found if isinstance(found, Definition) and self.is_trait(found) else None

    def of(self, key: SymbolId) -> list[Impl]:
        """Those that call the type by its own name."""

        def find() -> list[Impl]:
            leaf = key.name.rpartition(".")[2]
            files = self._sources.declaring(f"impl:{leaf}", "rust")
            self._sources.load(files)
            own = (i for path in files for i in self.in_file(path) if i.type_name == leaf)
            return [i for i in own if self.target(i) == key and self._is_compiled(i.path, key)]

        none: list[Impl] = []
        return self._lookup.memo.once(("impls", key), find, none)

    def _is_compiled(self, path: str, key: SymbolId) -> bool:
        return path == key.path or bool(self._crates.roots(path))

    def is_trait(self, value: Holder) -> bool:
        return any(symbol.kind == "trait" for symbol in self._lookup.symbols(value))

    def dereferenced(self, holder: Object) -> Value | None:
        """What a value dereferences to, if its type says that it does."""
        if "Deref" not in self._lookup.lineage(holder.path, holder.name).outside:
            return None
        own = (i for i in self.of(SymbolId(holder.path, holder.name)) if i.is_deref)
        targets = {
            self._lookup.value_in(impl.path, symbol.value, holder)
            for impl in own
            for symbol in self._lookup.symbols(Definition(impl.path, f"{impl.name}.Target"))
        }
        return targets.pop() if len(targets) == 1 else UNKNOWN
