"""How each language with declared types finds a name, and what its files depend on.

A module here is named for its family, and its `LOOKUP` is a subclass of `Lookup`.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from gate.graph.signatures import Callee
from gate.graph.typed_names import TypedNames
from gate.graph.values import BOUND, Definition, ImportEdge, Missing, Module, Value, exists
from gate.syntax import facts
from gate.syntax.facts import Expr, Import, Reference
from gate.syntax.language import Affected


class Lookup(TypedNames):
    # Other files can see a name that a file imports.
    PASSES_IMPORTS_ON: ClassVar[bool] = False
    # Naming a type depends on its file, with or without an import.
    DEPENDS_BY_USE: ClassVar[bool] = True

    @abstractmethod
    def unit(self, path: str) -> str | None:
        """The package or other unit of cycles that a file is in; None for test code."""

    @abstractmethod
    def files_in(self, unit: str) -> Sequence[str]: ...

    def unit_name(self, unit: str) -> str:
        return unit

    def depended_on(self, path: str, expr: Expr, written: int) -> Iterable[str]:
        """The files that an import, or the written part of a reference, depends on."""
        spelled = next((i for i in range(written, len(expr)) if not facts.is_name(expr[i])), None)
        # One more step, so that the last name is looked up as what it is.
        values = self.trace(path, expr[: None if spelled is None else spelled + 1])
        for value in values[written - 1 : None if spelled is None else spelled - 1]:
            if isinstance(value, Definition) and self.is_class(value):
                yield from (file for file, _ in self.declarations(value.path, value.name))

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        """Where names may mean something else, though no symbol of that name has changed.

        Every reference is looked at again in `modules`, below `folders`, and in files that hold one
        of `words`. A change to a file's symbols needs no mention here.
        """
        is_configured = any(map(self.language.settings.search, changed))
        return Affected(folders=frozenset([""] if is_configured else []))

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        """Why a fault may be none, where that takes the base to tell, or costs much to find."""
        return ""

    def takes_what_it_took(self, old: facts.Symbol, new: facts.Symbol) -> bool:
        """Whether every call that fitted still does, and leads where it did."""
        return old.parameters == new.parameters

    def home(self, path: str, name: str) -> object:
        """What a symbol belongs to. That can change while its own text does not."""
        return self.site(path, name)

    def built_together(self, files: Sequence[str]) -> bool:
        """False where no one build holds all of some files, so that they make no cycle."""
        return True

    def import_name(self, path: str, expr: Expr, alias: str, use: str) -> str:
        """The name that an import binds, where its file alone does not show that."""
        return alias

    def names_in(self, module: Module) -> Iterable[str]:
        """What a package offers, from which to suggest the name that was meant."""
        return ()

    def imports(self, path: str) -> Iterator[ImportEdge]:
        found = self.sources.facts(path)
        for statement in found.imports:
            for target in self.depended_on(path, statement.expr, 1):
                yield from [ImportEdge(target, "runtime", statement)] if target != path else []
        seen = set()
        for reference in found.references if self.DEPENDS_BY_USE else ():
            key = (reference.expr, reference.written, self.is_test_only(path, reference.owner))
            if key not in seen and reference.written == 1:
                seen.add(key)
                targets = set(self.depended_on(path, reference.expr, 1)) - {path}
                yield from (
                    ImportEdge(t, "runtime", _as_import(reference)) for t in sorted(targets)
                )

    def is_test_only(self, path: str, name: str) -> bool:
        return self.language.testing.is_inline and facts.is_test_only(
            self.sources.facts(path), name
        )

    def imported(self, path: str, expr: Expr) -> Value:
        """What a name that an import binds stands for. A broken import is reported where it is."""
        value = self.evaluate(path, expr)
        return value if exists(value) else BOUND


def _as_import(use: Reference) -> Import:
    place = (use.line, use.start, use.end)
    return Import(use.expr[1], "", "", *place, "runtime", use.guards, use.owner, "call", use.expr)
