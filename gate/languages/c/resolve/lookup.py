"""C and C++: files depend on what they include, and each is a unit of its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from gate.graph.lookup import Lookup
from gate.graph.manifests import ManifestKind
from gate.graph.members import ANY, Site, Want
from gate.graph.signatures import Callee
from gate.graph.sources import Sources
from gate.graph.values import (
    UNKNOWN,
    Definition,
    Foreign,
    ImportEdge,
    Missing,
    Module,
    Object,
    Value,
)
from gate.languages.c import ADDRESS, ARROW, POINTER
from gate.languages.c.resolve import builds
from gate.languages.c.resolve.calls import CCalls
from gate.languages.c.resolve.files import Files
from gate.languages.c.resolve.linker import Linker
from gate.languages.c.resolve.members import CMembers
from gate.languages.c.resolve.scopes import Scopes
from gate.model import SymbolId
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import facts, formats
from gate.syntax.facts import Expr, Reference
from gate.syntax.language import Affected, Language, Located

_POINTERS = word_set("* unique_ptr shared_ptr optional")
_LISTS = word_set("* vector array deque list span initializer_list")


class CLookup(Lookup):
    """Resolves the names and includes of C and C++, and says what a change affects."""

    MANIFESTS = (ManifestKind((builds.DATABASE,), formats.json_list, builds.described_by),)
    MEMBERS, CALLS = CMembers, CCalls
    DEPENDS_BY_USE = False
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        **{f"{t}.{m}": "0" for t in _LISTS for m in ("at", "front", "back")},
        **{f"{t}.get": f"{POINTER} 0" for t in ("unique_ptr", "shared_ptr")},
        "weak_ptr.lock": "shared_ptr 0",
        "optional.value": "0",
    }

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.files = Files(sources)
        self.scopes = Scopes(self, sources, self.files)
        self.linker = Linker(self, sources, self.files, self.scopes)

    def name(self, site: Site, name: str, want: Want) -> Value:
        return self.scopes.find(site, name, want)

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        return self.scopes.module_member(site, module, name, want)

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        return self.linker.declarations(path, name)

    def own_class(self, path: str, name: str) -> Value:
        found = self.scopes.around(path, name)[0]
        return found if isinstance(found, Definition) and self.is_class(found) else UNKNOWN

    def home(self, path: str, name: str) -> object:
        return self.site(path, name), self.linker.linkage_name(Definition(path, name))

    def checked(self, path: str, expr: Expr) -> list[Value]:
        values = list(self.trace(path, expr))
        for index, value in enumerate(values):
            if isinstance(value, Definition):
                step = facts.step_after(expr, index + 1)
                values[index] = self.linker.as_linked(value, step if facts.is_call(step) else "")
                if isinstance(values[index], Missing):
                    return values[: index + 1]
        return values

    def top(self, path: str, name: str) -> Value:
        found = super().top(path, name)
        return self.linker.as_linked(found, "") if isinstance(found, Definition) else found

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        if holder.name == POINTER and holder.arguments:  # C code, with a header read as C++
            return self.step(site, holder.arguments[0], name, want)
        return super().foreign_member(site, holder, name, want)

    def element(self, value: Value) -> Value:
        if isinstance(value, Foreign):
            return super().item(value, 0) if value.name in _LISTS else UNKNOWN
        return value if self._is_plain_c(value) else UNKNOWN

    def item(self, value: Value, index: int) -> Value:
        step = facts.item_step(index)
        if step == ADDRESS:
            return Foreign(POINTER, (value,)) if isinstance(value, Object | Foreign) else UNKNOWN
        if isinstance(value, Foreign):
            return super().item(value, 0) if value.name in _POINTERS else UNKNOWN
        if not isinstance(value, Object) or self._is_plain_c(value):
            return value if isinstance(value, Object) else UNKNOWN
        operator = self.members.find_member(
            value, "operator->" if step == ARROW else "operator*", ANY
        )
        result = self.calls.result_of(operator, None) if operator else UNKNOWN
        if step == ARROW:
            result = self.item(result, index) if isinstance(result, Foreign) else UNKNOWN
        return replace(result, how="bound") if isinstance(result, Object) else result

    def _is_plain_c(self, value: Value) -> bool:
        """Facts about C do not tell a struct from a pointer to it."""
        return isinstance(value, Object) and not self.files.own(value.path).get("is_cpp")

    def module(self, site: Site, specifier: str) -> Value:
        if target := self.files.includes.locate(site.path, specifier):
            return Module(Located(target), "c")
        name = specifier.strip("<>")
        expected = paths.join(paths.parent(site.path), name)
        return Missing(name, None, foreign=True, expected=(expected,))

    def imports(self, path: str) -> Iterator[ImportEdge]:
        for statement in self.sources.facts(path).imports:
            if target := self.files.includes.locate(path, statement.module):
                yield ImportEdge(target, "runtime", statement)

    def unit(self, path: str) -> str | None:
        return path

    def files_in(self, unit: str) -> Sequence[str]:
        return [unit] if self.sources.key(unit) else []

    def doubt(
        self,
        base: Self,
        path: str,
        use: Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        from gate.languages.c.resolve.doubts import Doubts

        doubts = Doubts(base, self, path, use)
        if isinstance(cause, Callee):
            return doubts.about_call(cause)
        if facts.root(use.expr) == facts.MODULE:
            return doubts.about_include(cause.name, before)
        return doubts.about_name(cause, before)

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        """A file whose includes lead elsewhere changes which names its includers see."""
        rewired = [
            path
            for path in sorted(self._maybe_rewired(base, changed))
            if base.sources.key(path) and base._offers(path) != self._offers(path)
        ]
        modules = set(rewired)
        for path in rewired:
            old, new = base.files.closure(path), self.files.closure(path)
            # What is gained can break only what already had another meaning.
            words = base._names_in(old.keys() - new) | (
                self._names_in(new.keys() - old) & base._names_in(old)
            )
            is_total = base._offers(path)[1:] != self._offers(path)[1:]
            if is_total or words:
                above = self.files.above([path]) | base.files.above([path]) | {*old, *new}
                users = set(filter(self.sources.key, above)) - modules
                modules.update(users if is_total else self.sources.containing(words, users))
        return Affected(frozenset(modules))

    def _maybe_rewired(self, base: Self, changed: Sequence[str]) -> set[str]:
        own = {
            path
            for path in changed
            if self.sources.key(path) and self.sources.language(path).family == "c"
        }
        entries = base.sources.snapshot.entries, self.sources.snapshot.entries
        moved = [path for path in changed if (path in entries[0]) != (path in entries[1])]
        is_configured = any(
            self.language.settings.search(p) or p.endswith((".gitignore", ".in")) for p in changed
        )
        others = (
            self.sources.family("c")
            if is_configured
            else {file for path in moved for file in self.files.naming(path)}
        )
        return own | {p for p in others if base.files.indexed(p) != self.files.indexed(p)}

    def _offers(self, path: str) -> tuple[object, ...]:
        """What a file passes on, apart from its symbols."""
        own = self.files.own(path)
        return self.files.direct(path), own.get("using"), own.get("widened")

    def _names_in(self, files: Iterable[str]) -> set[str]:
        names: set[str] = set()
        for path in files:
            spaces = self.files.own(path).get("namespaces", ())
            names.update(name for space in ("", *spaces) for name in self.table(path, space))
        return names
