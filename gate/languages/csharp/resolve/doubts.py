"""Why a fault in C# may be none: no build has the code, or the name comes from elsewhere now."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.graph import unbound
from gate.graph.members import ANY
from gate.graph.signatures import Callee
from gate.graph.values import UNKNOWN, Definition, Missing, Module, Object, Value, exists
from gate.languages.csharp import library
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Reference

if TYPE_CHECKING:
    from gate.languages.csharp.resolve.lookup import CSharpLookup

_CONTEXTUAL = word_set("_ args dynamic field global nint notnull nuint unmanaged value var")
_DESCRIPTIONS = (".proto", ".tt", ".g4", ".fs", ".vb")  # any word in them may become a type


class Doubts:
    """Gives the reasons why one faulty reference may compile all the same."""

    def __init__(self, base: CSharpLookup, head: CSharpLookup, path: str, use: Reference) -> None:
        self._base, self._head, self._path, self._use = base, head, path, use
        self._projects = head.projects
        self._site = (
            head.site_of(path, use.expr) if facts.is_named(use.expr) else head.site(path, use.owner)
        )

    def about(self, cause: Missing | Callee, before: Value, position: int) -> Iterator[str]:
        if isinstance(cause, Missing) and cause.is_unbound and before is UNKNOWN:
            yield self._from_a_library(cause)
        yield self._unbuilt()
        yield self._conditional(position)
        if isinstance(cause, Callee):
            yield self._plugin(cause.target)
            return
        if position == facts.SUBJECT and not self._was_surely_a_type(before):
            yield self._inherited(cause.name)
        is_call = facts.is_called(self._use.expr, position)
        is_member = isinstance(cause.container, Object | Definition)
        if not is_member:
            yield self._elsewhere(cause.name, before)
        if exists(before) and (not is_member or (is_call and position > facts.SUBJECT)):
            yield self._plugin(before)
            yield self._from_outside(before)

    # The place.

    def _unbuilt(self) -> str:
        projects, homes = self._projects.all, self._projects.homes(self._path)
        if not all(projects[name].is_readable for name in self._projects.seen_from(homes)):
            return "a project file could not be read"
        if not self._projects.is_surely_built(self._path):
            return "it may be that no project compiles this file"
        defined = {name for home in homes for name in projects[home].defines}
        defined.update(self._head.spaces.own(self._path, "defines"))
        for condition in sorted(self._conditions(self._path, self._use.start)):
            if not all(
                n in defined or library.BUILD_SYMBOLS.fullmatch(n) for n in _needs(condition)
            ):
                return f"it may be that no build has `{condition}`"
        return ""

    def _conditions(self, path: str, at: int) -> set[str]:
        branches = self._head.spaces.own(path, "conditions")
        return {condition for start, end, condition in branches if start <= at < end}

    def _conditional(self, position: int) -> str:
        """In the builds that lack a type or an alias, its name means something from outside."""
        head, expr = self._head, self._use.expr
        places = [
            (value.path, symbol.start, symbol.name)
            for value in head.trace(self._path, expr)[:position]
            if isinstance(value, Definition | Object)
            for symbol in head.symbols(value)
            if symbol.kind in facts.CLASS_KINDS
        ]
        imports = head.sources.facts(self._path).imports
        places += [
            (self._path, i.start, i.alias) for i in imports if i.alias == facts.subject(expr)
        ]
        here = self._conditions(self._path, self._use.start)
        name = next((name for path, at, name in places if self._conditions(path, at) - here), "")
        return f"only some builds have this `{name}`" if name else ""

    # The name.

    def _was_surely_a_type(self, before: Value) -> bool:
        if isinstance(before, Module):
            return True
        following = self._base.trace(self._path, self._use.expr)[1:2]
        return self._base.is_type(before) and all(map(exists, following))

    def _from_a_library(self, missing: Missing) -> str:
        """Why a new name that is not found may compile."""
        sources, name = self._head.sources, missing.name
        if missing.container is None:
            files = self._base.sources.containing([name], self._base.sources.family("csharp"))
            is_ours = self._head.spaces.marked(name) and any(
                self._is_witness(f, name) for f in files
            )
            return "" if is_ours else "a library may supply it"
        if name in _CONTEXTUAL or sources.facts(self._path).outline.damage:
            return "the compiler may supply it"
        is_local = unbound.may_be_local(sources, self._path, self._use)
        return unbound.MAY_BE_LOCAL if is_local else unbound.precedent(self._base, name, "csharp")

    def _is_witness(self, path: str, name: str) -> bool:
        """Whether a file took the type by a using, beside all of this file's outside usings.

        Had one of those a namesake, that file would not have compiled.
        """
        base, ours = self._base, set(self._head.scopes.outside_usings(self._site))
        if not self._projects.packages(self._path) <= base.projects.packages(path):
            return False
        for use in base.sources.facts(path).references:
            if facts.is_named(use.expr) and facts.subject(use.expr) == name:
                site, found = base.site_of(path, use.expr), base.trace(path, use.expr)[0]
                if isinstance(found, Definition) and base.is_type(found) and "." not in found.name:
                    is_used = not f"{site.space}.".startswith(f"{base.site(*found.key).space}.")
                    is_alike = base.want(use.expr, 1, True) == base.want(self._use.expr, 1, True)
                    if is_used and is_alike and ours <= set(base.scopes.outside_usings(site)):
                        return True
        return False

    def _inherited(self, name: str) -> str:
        """A bare name may be that of a member which gate cannot see."""
        head, site = self._head, self._site
        if facts.root_kind(self._use.expr) != facts.NAME:
            return ""
        absent = (head.members.absent_member(site, cls, name, ANY) for cls in head.enclosing(site))
        doubts = (found.doubt for found in absent if isinstance(found, Missing))
        return next(filter(None, doubts), "") or head.scopes.static_doubt(site)

    def _elsewhere(self, name: str, before: Value) -> str:
        """Why a type or namespace that no C# file declares may be there all the same."""
        head, sources = self._head, self._head.sources
        for path in (*head.spaces.marked(name), *head.spaces.marked(f"{name}Attribute")):
            if reason := head.spaces.hidden(path, name):
                return reason
        word = re.compile(rf"\b{re.escape(name)}\b")
        for path in head.spaces.other_sources:
            is_described = path.endswith(_DESCRIPTIONS) and word.search(
                sources.snapshot.text(path) or ""
            )
            if paths.stem(path) == name or is_described:
                return f"{path} may supply it"
        seen = self._projects.seen_from(self._projects.homes(self._path))
        generates = any(self._projects.all[project].generates for project in seen)
        if isinstance(before, Module):
            return "the build may generate its types" if generates else ""
        if not isinstance(before, Definition):
            return ""
        if before.path in sources.snapshot.entries and sources.facts(before.path).outline.skipped:
            return f"{before.path} is no longer analysed"
        header = self._base.sources.text(before.path)[:1000]
        is_generated = re.search(rb"(?i)<auto-?generated", header) or before.path.endswith(".g.cs")
        return "the build may generate it" if is_generated else ""

    def _plugin(self, target: Value) -> str:
        """A package that is named after a namespace may well add to it, and extend its types."""
        is_method = isinstance(target, Definition) and isinstance(target.through, Object)
        if not is_method and not isinstance(target, Module):
            return ""
        root = self._space(target).partition(".")[0].lower()
        packages = sorted(self._projects.packages(self._path))
        named = (p for p in packages if p.partition(".")[0] == root and not library.is_known(p))
        return next((f"the package `{package}` may supply it" for package in named), "")

    def _from_outside(self, before: Value) -> str:
        """Why what is gone from the repository may come from a library now."""
        base, is_type = self._base, self._base.is_type(before)
        is_polyfill = library.is_reserved(self._space(before)) and (
            is_type or isinstance(before, Module)
        )
        if is_polyfill or (
            isinstance(before, Definition) and before.name in library.OFTEN_SUPPLIED
        ):
            return "it may come from .NET itself now"
        if base.projects.homes(self._path):
            gained = self._projects.packages(self._path) - base.projects.packages(self._path)
            if gained:
                return f"the package `{min(gained)}` may supply it"
        if base.projects.is_exact(self._path) and not self._projects.is_exact(self._path):
            return "its project has references that gate cannot follow"
        kept = {using.spelled for using in base.scopes.usings_at(self._site)}
        fresh = set(self._head.scopes.outside_usings(self._site)) - kept
        return f"`using {min(fresh)}` may supply it" if fresh else ""

    def _space(self, value: Value) -> str:
        if isinstance(value, Definition):
            side = self._base if self._base.symbols(value) else self._head
            return side.site(*value.key).space
        return value.located.name if isinstance(value, Module) else ""


def _needs(condition: str) -> Iterator[str]:
    """The symbols that a condition may need to be defined: those that it does not negate."""
    negated, pending = [False], False
    for token in re.findall(r"!(?!=)|[()]|\w+", condition):
        if token == "!":
            pending = not pending
            continue
        if token == "(":
            negated.append(negated[-1] != pending)
        elif token == ")":
            negated = negated[:-1] or [False]
        elif negated[-1] == pending:
            yield token
        pending = False
