"""The members of C#'s types, and the values that their calls, indexers and loops give."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from gate.graph.lookup import Lookup
from gate.graph.members import ANY, Site, Want
from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Definition, Foreign, Object, Value
from gate.languages import csharp
from gate.languages.csharp import EXPLICIT, library
from gate.languages.csharp.resolve.projects import MARKUP
from gate.languages.csharp.resolve.spaces import Spaces
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Expr, Symbol
from gate.syntax.language import Language

OUTSIDE_INTERFACE = "(interface)"  # it gives a class no members, but may bring extension methods


class CSharpMembers(Lookup):
    INHERITS_OVERLOADS = True
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = library.RESULTS

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.spaces = Spaces(sources)
        self.projects = self.spaces.projects

    def want(self, expr: Expr, at: int, is_type: bool) -> Want:
        """Its detail is the number of type arguments, after an `@` for an attribute."""
        want, following = super().want(expr, at, is_type), "".join(expr[at + 1 : at + 2])
        if following == facts.INSTANCE:
            return want._replace(detail=str(csharp.count_arguments(expr, at + 2) or ""))
        marks = following.split() if facts.is_call(following) else ()
        count = "".join(m.removeprefix(csharp.GENERIC) for m in marks if csharp.GENERIC in m)
        return want._replace(detail="@" * (csharp.ATTRIBUTE in marks) + count) if marks else want

    # Classes.

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        return self.spaces.declarations(path, name)

    def own_class(self, path: str, name: str) -> Value:
        return Definition(*self.declarations(path, name)[0])

    def parts_of(self, value: Definition | Object) -> list[Symbol]:
        return [
            s
            for key in self.declarations(value.path, value.name)
            for s in self.symbols(Definition(*key))
        ]

    def is_kind(self, value: Definition | Object, *kinds: str) -> bool:
        return any(symbol.kind in kinds for symbol in self.symbols(value))

    def is_type(self, value: Value) -> bool:
        return isinstance(value, Definition) and self.is_kind(value, "type", *facts.CLASS_KINDS)

    def why_open(self, cls: Object | Definition) -> str:
        found = self.parts_of(cls)
        if self.site(cls.path, cls.name).space.partition(".")[0] == "System":
            return f"`{cls.name}` may stand in for a type that .NET has"
        if any(symbol.flags & facts.OPEN for symbol in found):
            return f"`{cls.name}` may get members that are not written in it"
        if not any(symbol.flags & csharp.PARTIAL for symbol in found):
            return ""
        files = [path for path, _ in self.declarations(cls.path, cls.name)]
        if self.projects.homes(cls.path):
            # The generators that come with .NET are asked for by an attribute.
            may_grow = not self.projects.is_closed(cls.path) or any(s.decorators for s in found)
        else:
            members = (s for f in files for s in self.sources.facts(f).symbols)
            may_grow = any(s.decorators for s in members if cls.name in (s.name, s.parent))
            may_grow = may_grow or any(f.removesuffix(".cs").endswith(MARKUP) for f in files)
        return f"`{cls.name}` is partial, and the build may add to it" if may_grow else ""

    def outside_bases(self, value: Object) -> list[Foreign]:
        """The types from outside that a value is, with their arguments."""
        found: list[Foreign] = []
        for entry in filter(None, self.lineage(value.path, value.name).classes):
            seen = self.members.upcast(value, entry)
            found += (
                [base for base in self.members.bases(seen) if isinstance(base, Foreign)]
                if seen
                else []
            )
        return found

    # Members.

    def symbols(self, definition: Definition | Object) -> list[Symbol]:
        found = super().symbols(definition)
        return [s for s in found if not s.flags & EXPLICIT] or found if found[1:] else found

    def is_accessible(self, site: Site, member: Value) -> bool:
        if not isinstance(member, Definition) or not self.flags(member) & csharp.PRIVATE:
            return True
        return f"{site.container}.".startswith(member.name.rpartition(".")[0] + ".")

    def hidden(self, path: str, name: str) -> str:
        """Why a file may declare a name that gate did not read."""
        is_unread = name in self.spaces.own(path, "unread")
        reason = f"a branch of an `#if` in {paths.basename(path)} was not read" if is_unread else ""
        return reason or self.sources.damage(path, name)

    # Values.

    def contents(self, value: Value) -> Value:
        held = super().contents(value)
        is_loose = (
            isinstance(value, Definition)
            and isinstance(value.through, Object)
            and value.through.how == "bound"
        )
        return loose(held) if is_loose else held

    def foreign(self, name: str, arguments: tuple[Value, ...]) -> Value:
        if name == "Func":
            return Foreign("func", arguments[-1:])
        return (
            UNKNOWN if name == "dynamic" else Foreign(library.KEYWORDS.get(name, name), arguments)
        )

    def item(self, value: Value, index: int) -> Value:
        step = f"{facts.ITEM}{index}"
        if step == csharp.CLASS_OF:
            return Definition(value.path, value.name) if isinstance(value, Object) else UNKNOWN
        if step == csharp.NULLABLE:
            is_struct = isinstance(value, Object) and self.is_kind(value, "struct", "enum")
            return loose(value) if is_struct else value
        if step == csharp.AWAITED:
            is_task = isinstance(value, Foreign) and value.name in library.TASKS
            return self.item(value, 0) if is_task else UNKNOWN
        return self._iterated(value) if step == csharp.ITERATED else super().item(value, index)

    def _iterated(self, value: Value) -> Value:
        if isinstance(value, Object):
            items = {self._iterated(base) for base in self.outside_bases(value)} - {UNKNOWN}
            return loose(items.pop()) if len(items) == 1 else UNKNOWN
        if isinstance(value, Foreign) and value.name in library.MAPS:
            return Foreign("KeyValuePair", value.arguments)
        is_list = isinstance(value, Foreign) and value.name in library.LISTS
        return self.item(value, 0) if is_list else UNKNOWN

    def element(self, value: Value) -> Value:
        if isinstance(value, Object):
            # No word spells an indexer's use, so a change to it could not be followed to a fault.
            return loose(
                self.contents(self.members.find_member(value, csharp.INDEXER, ANY) or UNKNOWN)
            )
        is_map = isinstance(value, Foreign) and value.name in library.MAPS
        return self.item(value, 1) if is_map else self._iterated(value)


def loose(value: Value) -> Value:
    if isinstance(value, Foreign):
        return Foreign(value.name, tuple(map(loose, value.arguments)))
    return replace(value, how="bound") if isinstance(value, Object) else value
