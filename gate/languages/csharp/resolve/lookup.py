"""C#: what a file depends on, its unit of cycles, and the faults that may be none."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from gate.graph.members import Site
from gate.graph.signatures import Callee
from gate.graph.values import (
    UNKNOWN,
    Definition,
    ImportEdge,
    Missing,
    Module,
    Object,
    Value,
    exists,
)
from gate.languages import csharp
from gate.languages.csharp.resolve import changes
from gate.languages.csharp.resolve.access import may_be_hidden
from gate.languages.csharp.resolve.doubts import Doubts
from gate.languages.csharp.resolve.names import CSharpNames
from gate.languages.csharp.resolve.typing_rules import CSharpCalls, CSharpTypeMembers
from gate.support import paths
from gate.syntax import conventions, facts
from gate.syntax.facts import Expr, Import, Reference
from gate.syntax.language import Affected


class CSharpLookup(CSharpNames):
    MEMBERS = CSharpTypeMembers
    CALLS = CSharpCalls

    def depended_on(self, path: str, expr: Expr, written: int) -> Iterable[str]:
        """Each part of the types that are named, and the file of a member that a using brings."""
        values = self.trace(path, expr)
        for at, value in enumerate(values[written - 1 :], written):
            if not isinstance(value, Definition) or not facts.is_name(expr[at]):
                continue
            following = values[at : at + 1]
            if self.is_type(value):
                is_meant = not may_be_hidden(value) or all(map(exists, following))
                yield from (file for file, _ in self.declarations(*value.key) if is_meant)
            elif self.flags(value) & csharp.EXTENDS or (
                at == 1 and self._is_brought(path, expr, value)
            ):
                yield value.path
            elif at == 1 and following:
                yield from self._namesake_type(value, following[0])

    def _is_brought(self, path: str, expr: Expr, member: Definition) -> bool:
        around = self.enclosing(Site(path, *facts.place_of(expr[0])))
        return member.through is not None and all(member.through != cls for cls in around)

    def _namesake_type(self, member: Definition, following: Value) -> Iterator[str]:
        """`Color.Red` names the type, even where a property `Color` of that type is in scope."""
        held, leaf = self.stored(member), member.name.rpartition(".")[2]
        is_namesake = isinstance(held, Object) and held.name.rpartition(".")[2] == leaf
        if is_namesake and isinstance(held, Object) and self.flags(following) & facts.STATIC:
            yield from (file for file, _ in self.declarations(held.path, held.name))

    def imports(self, path: str) -> Iterator[ImportEdge]:
        yield from super().imports(path)
        for use in self.sources.facts(path).references:
            names = filter(facts.is_name, use.expr[use.written :] if use.written > 1 else ())
            if any(map(self.extensions_named, names)):
                place = (use.line, use.start, use.end)
                statement = Import("", "", "", *place, "runtime", 0, use.owner, "call", use.expr)
                for target in sorted(set(self.depended_on(path, use.expr, use.written)) - {path}):
                    yield ImportEdge(target, "runtime", statement)

    def names_in(self, module: Module) -> Iterable[str]:
        return map(paths.stem, self.spaces.marked(csharp.NAMESPACE + module.located.name))

    def unit(self, path: str) -> str | None:
        if conventions.is_test_code(path, self.sources.snapshot):
            return None
        homes = self.projects.homes(path)
        home = min(homes & set(self.projects.owners(path)) or homes, default="")
        return f"{home}\0{self.site(path, '').space}"

    def files_in(self, unit: str) -> Sequence[str]:
        home, _, space = unit.partition("\0")
        marked = self.spaces.marked(csharp.NAMESPACE + space)
        files = [path for path in marked if not home or home in self.projects.homes(path)]
        self.sources.load(files)
        return [path for path in files if self.unit(path) == unit]

    def unit_name(self, unit: str) -> str:
        return unit.partition("\0")[2] or "the global namespace"

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        return changes.affected(base, self, changed)

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        reasons = Doubts(base, self, path, use).about(cause, before or UNKNOWN, position)
        return next(filter(None, reasons), "")


LOOKUP = CSharpLookup
