"""Evaluating expressions across files, each by the rules of its own file's language."""

from collections.abc import Sequence

from gate.graph.evaluator import Evaluator, Lineage
from gate.graph.module_names import ModuleNames
from gate.graph.sources import Sources
from gate.graph.values import Definition, Object, Value
from gate.model import SymbolId
from gate.syntax.facts import Expr, Symbol
from gate.syntax.language import Language
from gate.syntax.registry import language_for


class Names:
    """Hands each question to the `Evaluator` of the language that it is about."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._unresolved = ModuleNames(sources)  # for files that have only symbols, or none
        self._by_family: dict[str, Evaluator] = {}
        self._by_path: dict[str, Evaluator] = {}
        self.modules = self._unresolved.modules

    def of(self, path: str) -> Evaluator:
        found = self._by_path.get(path)
        if found is None:
            found = self._by_path[path] = self.for_language(language_for(path))
        return found

    def for_language(self, language: Language | None) -> Evaluator:
        if language is None or language.names is None:
            return self._unresolved
        if language.family not in self._by_family:
            self._by_family[language.family] = language.names()(self._sources, language)
        return self._by_family[language.family]

    def home(self, value: Value) -> Evaluator:
        return self.of(value.path) if isinstance(value, Definition | Object) else self._unresolved

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        return self.of(path).declarations(path, name) if name else [SymbolId(path, name)]

    def symbols(self, definition: Definition | Object) -> list[Symbol]:
        return self._unresolved.symbols(definition)

    def flags(self, value: Value) -> int:
        return self._unresolved.flags(value)

    def is_class(self, value: Value) -> bool:
        return self.home(value).is_class(value)

    def trace(self, path: str, expr: Expr) -> list[Value]:
        return self.of(path).trace(path, expr)

    def evaluate(self, path: str, expr: Expr) -> Value:
        return self.of(path).evaluate(path, expr)

    def stored(self, value: Value) -> Value:
        return self.home(value).stored(value)

    def result(self, callee: Value) -> Value:
        return self.home(callee).result(callee)

    def member(self, user: str, value: Value, name: str) -> Value:
        return self.of(user).member(user, value, name)

    def top(self, path: str, name: str) -> Value:
        return self.of(path).top(path, name)

    def lineage(self, path: str, name: str) -> Lineage:
        return self.of(path).lineage(path, name)

    def members_of(self, path: str, name: str) -> dict[str, Expr]:
        return self.of(path).members_of(path, name)

    def provider(self, lineage: Lineage, name: str) -> SymbolId | None:
        first = next(filter(None, lineage.classes))
        return self.of(first.path).provider(lineage, name)
