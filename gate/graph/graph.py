"""The graph of one snapshot. Nothing is parsed or resolved until something asks."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.graph.index.store import Store
from gate.graph.names import Names
from gate.graph.signatures import Callee, callee_of, misfit
from gate.graph.sources import Sources
from gate.graph.values import Definition, ImportEdge, Object, Value
from gate.model import SymbolId
from gate.support.text import to_bytes
from gate.syntax import conventions, facts
from gate.syntax.facts import Call, Expr, Import, Reference
from gate.syntax.language import Located


class Use(NamedTuple):
    """A symbol that a reference reaches."""

    target: SymbolId  # path and lexical name
    position: int  # in the reference's expression
    is_call: bool


class Graph(Sources):
    def __init__(
        self, snapshot: Snapshot, store: Store, is_excluded: Callable[[str], bool] = lambda _: False
    ) -> None:
        super().__init__(snapshot, store, is_excluded)
        self.names = Names(self)
        self.subclasses: dict[SymbolId, set[SymbolId]] = {}  # see `users.descendants`
        self._imports: dict[str, list[ImportEdge]] = {}
        self._loading: dict[str, list[ImportEdge]] = {}
        self._loads: dict[str, dict[str, ImportEdge]] = {}

    def imports(self, path: str) -> list[ImportEdge]:
        """The file that each of a file's imports names, where that is in the repository."""
        if path not in self._imports:
            lookup = self.names.typed(path)
            self._imports[path] = list(
                lookup.imports(path) if lookup else self._resolve(path, self.facts(path).imports)
            )
        return self._imports[path]

    def loading(self, path: str) -> list[ImportEdge]:
        """The imports that run when a file is loaded."""
        if path not in self._loading:
            key = self.key(path)
            if key and path not in self._imports and self.language(path).resolution == "modules":
                edges: Iterable[ImportEdge] = self._resolve(path, self.store.loading(key))
            else:
                edges = self.imports(path)
            self._loading[path] = [edge for edge in edges if edge.when == "runtime"]
        return self._loading[path]

    def loads(self, path: str) -> dict[str, ImportEdge]:
        """The files that loading this one runs, each with the first import that does it."""
        if path not in self._loads:
            edges = self.loading(path)
            loaded = {edge.target: edge for edge in reversed(edges)}
            for target in dict.fromkeys(edge.target for edge in edges):
                edge = loaded[target]
                for package in self.resolver(path).also_loaded(path, target):
                    loaded.setdefault(package, edge)
            self._loads[path] = dict(sorted(loaded.items()))
        return self._loads[path]

    def is_test(self, path: str, name: str) -> bool:
        """Whether a symbol is in test code, or is compiled only for tests."""
        is_inline = self.key(path) and self.language(path).testing.is_inline
        is_marked = is_inline and facts.is_test_only(self.facts(path), name)
        return bool(is_marked) or conventions.is_test_code(path, self.snapshot)

    def callee(self, value: Value) -> Callee | None:
        if isinstance(value, Definition | Object) and (lookup := self.names.typed(value.path)):
            return lookup.callee(value)
        held = self.names.stored(value)
        if not isinstance(held, Definition | Object):
            return None
        return callee_of(self.names.of(held.path), held, self.language(held.path).constructors)

    def uses(self, path: str, reference: Reference) -> Iterator[Use]:
        """The symbols that a reference names or calls."""
        expr, first = reference.expr, reference.written
        first -= first > 1 and facts.is_alias(expr[:first])
        for position, value in enumerate(self.names.trace(path, expr), 1):
            is_called = position + 1 < len(expr) and facts.is_call(expr[position + 1])
            if position < first - is_called:
                continue
            called = self._called(path, value) if is_called else None
            reached = {called.key} if isinstance(called, Definition) else set()
            if called and (callee := self.callee(called)):
                reached.add(callee.target.key)
                if self.is_for_another(callee) and misfit(callee, Call.of(expr[position + 1])):
                    continue
            yield from (Use(target, position, True) for target in sorted(reached))
            if isinstance(value, Definition) and value.key not in reached and position >= first:
                yield Use(value.key, position, False)

    def line_of(self, path: str, reference: Reference, position: int) -> int:
        """The line of one step, in a chain that may span several."""
        if position <= reference.written:
            return reference.line
        text, name = self.text(path), re.escape(to_bytes(reference.expr[position]))
        if text.find(b"\n", reference.start, reference.end) < 0:
            return reference.line
        steps = re.compile(rb"(?:\.|->|::)\s*%s\b" % name).finditer(
            text, reference.start, reference.end
        )
        repeats = reference.expr[reference.written + 1 : position].count(reference.expr[position])
        step = next(islice(steps, repeats, None), None)
        return reference.line + (text.count(b"\n", reference.start, step.end()) if step else 0)

    def is_for_another(self, callee: Callee) -> bool:
        """Whether a call that does not fit is likely one of an overload that gate cannot see."""
        lookup = self.names.typed(callee.target.path) if callee.doubt else None
        return bool(lookup and lookup.INHERITS_OVERLOADS)

    def _called(self, path: str, value: Value) -> Value:
        if lookup := self.names.typed(path):
            return lookup.called(value)
        held = self.names.stored(value)
        if not isinstance(held, Object) or held.how == "super":
            return held
        if held.how == "class":
            return Definition(held.path, held.name)
        return self.names.member(path, held, "__call__")

    def _resolve(self, path: str, statements: list[Import]) -> Iterator[ImportEdge]:
        if not statements:
            return
        resolver = self.resolver(path)
        for statement in statements:
            found = resolver.target(path, statement)
            if isinstance(found, Located) and found.path and found.path != path:
                when = resolver.when(path, statement, partial(self._flags, path, statement))
                is_data = found.as_data and when == "runtime" and self.key(found.path)
                yield ImportEdge(found.path, "deferred" if is_data else when, statement)

    def _flags(self, path: str, statement: Import) -> int:
        return self.names.flags(self.names.evaluate(path, imported(statement)))


def imported(statement: Import) -> Expr:
    """What an import statement names."""
    named = () if statement.name in ("", "*") else (statement.name,)
    return statement.expr or (facts.MODULE, statement.module, *named)
