"""Evaluating expressions across files, each by the rules of its own file's family."""

from importlib import import_module

from gate.graph.evaluator import Evaluator, Lineage
from gate.graph.module_names import ModuleNames
from gate.graph.sources import Sources
from gate.graph.values import Definition, Object, Value
from gate.languages import pack_for
from gate.languages.facts import Expr


class Names(Evaluator):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self._by_module = ModuleNames(sources)
        self._by_family: dict[str, Evaluator] = {}
        self.modules = self._by_module.modules

    def of(self, path: str) -> Evaluator:
        pack = pack_for(path)
        if pack is None or pack.resolution != "types":
            return self._by_module
        if pack.family not in self._by_family:
            module = import_module(f"gate.graph.lookups.{pack.family}")
            self._by_family[pack.family] = module.LOOKUP(self._sources, pack)
        return self._by_family[pack.family]

    def trace(self, path: str, expr: Expr) -> list[Value]:
        return self.of(path).trace(path, expr)

    def held(self, value: Value) -> Value:
        return self._home(value).held(value)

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
