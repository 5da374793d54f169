"""Which `impl` blocks and traits each of Rust's types has."""

from typing import NamedTuple

from gate.graph.lookup import Lookup
from gate.graph.sources import Sources
from gate.graph.values import Definition, Object, Value
from gate.languages.rust.resolve.names import Paths
from gate.model import SymbolId
from gate.syntax.facts import Expr
from gate.syntax.language import Language

Holder = Object | Definition


class Impl(NamedTuple):
    path: str
    name: str
    target: Expr
    trait: Expr  # empty for an inherent one
    members: list[str]  # with "*" if an attribute may add more
    forwards: bool  # it is for a pointer to what has the trait already

    @property
    def key(self) -> SymbolId:
        return SymbolId(self.path, self.name)


class RustImpls(Lookup):
    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.paths = Paths(sources)
        self.crates = self.paths.crates

    def impls_in(self, path: str) -> list[Impl]:
        return [Impl(path, *row) for row in self.crates.own(path).impls]

    def target(self, impl: Impl) -> SymbolId | None:
        made = self.instance(self.evaluate(impl.path, impl.target), ())
        return SymbolId(made.path, made.name) if isinstance(made, Object) else None

    def trait(self, impl: Impl) -> Definition | None:
        found = self.evaluate(impl.path, impl.trait) if impl.trait else None
        return found if isinstance(found, Definition) and self._is_trait(found) else None

    def impls(self, key: SymbolId) -> list[Impl]:
        """Those that call the type by its own name."""

        def find() -> list[Impl]:
            leaf = key[1].rpartition(".")[2]
            files = self.sources.declaring(f"impl:{leaf}", "rust")
            self.sources.load(files)
            own = (i for path in files for i in self.impls_in(path) if i.target[-1] == leaf)
            return [i for i in own if self.target(i) == key and self._is_compiled(i.path, key)]

        none: list[Impl] = []
        return self.memo.once(("impls", key), find, none)

    def _is_compiled(self, path: str, key: SymbolId) -> bool:
        return path == key[0] or bool(self.crates.roots(path))

    def own_class(self, path: str, name: str) -> Value:
        if self.is_class(Definition(path, name)):
            return Definition(path, name)
        targets = (self.target(impl) for impl in self.impls_in(path) if impl.name == name)
        return Definition(*next(filter(None, targets), (path, name)))

    def _is_trait(self, value: Holder) -> bool:
        return any(symbol.kind == "trait" for symbol in self.symbols(value))
