"""C and C++: files depend on what they include, and each is a unit of its own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from gate.graph.members import Site
from gate.graph.signatures import Callee
from gate.graph.values import ImportEdge, Missing, Module, Value
from gate.languages.c.resolve.links import CLinks
from gate.languages.c.resolve.typing_rules import CCalls, CTypeMembers
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Reference
from gate.syntax.language import Affected, Located


class CLookup(CLinks):
    MEMBERS = CTypeMembers
    CALLS = CCalls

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
        if use.expr[0] == facts.MODULE:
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


LOOKUP = CLookup
