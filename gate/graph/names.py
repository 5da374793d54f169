"""Evaluating expressions across files, each by the rules of its own file's family."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from gate.graph.evaluator import Evaluator, Lineage
from gate.graph.module_names import ModuleNames
from gate.graph.sources import Sources
from gate.graph.values import Definition, Object, Value
from gate.model import SymbolId
from gate.syntax.facts import Expr
from gate.syntax.language import Language
from gate.syntax.registry import language_for

if TYPE_CHECKING:
    from gate.graph.lookup import Lookup


class Names(Evaluator):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self._by_module = ModuleNames(sources)
        self._by_family: dict[str, Lookup] = {}
        self.modules = self._by_module.modules

    def of(self, path: str) -> Evaluator:
        return self.typed(path) or self._by_module

    def typed(self, path: str) -> "Lookup | None":
        language = language_for(path)
        return self.lookup(language) if language and language.resolution == "types" else None

    def lookup(self, language: Language) -> "Lookup":
        if language.family not in self._by_family:
            module = import_module(f"gate.languages.{language.family}.resolve.lookup")
            self._by_family[language.family] = module.LOOKUP(self.sources, language)
        return self._by_family[language.family]

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        """Every place of one symbol, the chief one first."""
        lookup = self.typed(path) if name else None
        return lookup.declarations(path, name) if lookup else [SymbolId(path, name)]

    def is_class(self, value: Value) -> bool:
        return self._home(value).is_class(value)

    def trace(self, path: str, expr: Expr) -> list[Value]:
        return self.of(path).trace(path, expr)

    def checked(self, path: str, expr: Expr) -> list[Value]:
        return self.of(path).checked(path, expr)

    def stored(self, value: Value) -> Value:
        return self._home(value).stored(value)

    def result(self, callee: Value) -> Value:
        return self._home(callee).result(callee)

    def member(self, user: str, value: Value, name: str) -> Value:
        return self.of(user).member(user, value, name)

    def top(self, path: str, name: str) -> Value:
        return self.of(path).top(path, name)

    def lineage(self, path: str, name: str) -> Lineage:
        return self.of(path).lineage(path, name)

    def members_of(self, path: str, name: str) -> dict[str, Expr]:
        return self.of(path).members_of(path, name)

    def _home(self, value: Value) -> Evaluator:
        return self.of(value.path) if isinstance(value, Definition | Object) else self._by_module
