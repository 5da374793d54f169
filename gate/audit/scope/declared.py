"""What the specs name, resolved against the code."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gate.audit.diff.edit import Edit
from gate.audit.diff.keys import is_data, symbols_of
from gate.git.snapshot import Snapshot
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.specs.spec import Breaking, Grant, Named, Spec
from gate.support import paths
from gate.syntax import conventions, facts
from gate.syntax.facts import Facts


def candidates(found: Facts, name: str) -> list[str]:
    """The symbols that a name may mean: itself, or else those whose lexical names end in it."""
    if name in found.named:
        return [name]
    spaces = (found.outline.spaces or {}).values()
    for space in sorted({space.replace("\\", ".") for space in spaces}, key=len, reverse=True):
        if (inner := name.replace("\\", ".").removeprefix(f"{space}.")) in found.named:
            return [inner]
    ending = [full for full in found.named if full.endswith(f".{name}")]
    quoted = (full for full in found.named if '"' in full)  # a key that has a dot in it
    ending = ending or [q for q in quoted if f".{q}".replace('"', "").endswith(f".{name}")]
    return [full for full in ending if not found.named[full][0].flags & facts.LOCAL] or ending


def is_nested(name: str, outer: str) -> bool:
    return name == outer or name.startswith(f"{outer}.")


def with_outer_names(name: str) -> list[str]:
    """Every name in which this one `is_nested`."""
    parts = name.split(".")
    return [".".join(parts[:size]) for size in range(1, len(parts) + 1)]


def is_inside(symbol: SymbolId, outer: SymbolId) -> bool:
    return symbol.path == outer.path and is_nested(symbol.name, outer.name)


def files_of(grant: Grant, snapshot: Snapshot) -> list[str]:
    if grant.pattern in snapshot.entries:
        return [grant.pattern]
    return sorted(path for path in snapshot.entries if paths.matches(grant.pattern, path, snapshot))


def matches(graph: Graph, grant: Grant, named: Named) -> list[SymbolId]:
    """The symbols that a name under a grant may mean."""
    return _in_files(graph, files_of(grant, graph.snapshot), named.name)


def _in_files(graph: Graph, files: Sequence[str], name: str) -> list[SymbolId]:
    graph.load(files)
    return [
        SymbolId(path, full) for path in files for full in candidates(symbols_of(graph, path), name)
    ]


def locate(breaking: Breaking, spec: Spec, graph: Graph) -> list[SymbolId]:
    """The symbols that a `breaking_changes` entry may mean. The spec's own files come first."""
    if breaking.file is not None:
        searched = [files_of(Grant("touches", breaking.file), graph.snapshot)]
    else:
        touched = [path for grant in spec.touches for path in files_of(grant, graph.snapshot)]
        searched = [touched, list(graph.keys)]
    for files in searched:
        holding = graph.containing([breaking.name.rpartition(".")[2]], filter(graph.key, files))
        holding += [path for path in files if is_data(path) and breaking.file is not None]
        found = sorted(set(_in_files(graph, holding, breaking.name)))
        # Tests are often named after what they test.
        found = [s for s in found if not conventions.is_test_code(s.path, graph.snapshot)] or found
        if found:
            return [place for place in found if place.name == breaking.name] or found
    return []


class Exclusion(NamedTuple):
    """An entry of `excludes`, and the spec that has it."""

    spec: Spec
    grant: Grant


class Declared:
    """The pooled scope of a change's specs."""

    def __init__(self, specs: Sequence[Spec], baseline: Graph, head: Graph) -> None:
        self.specs = specs
        self._baseline, self._head = baseline, head
        self._grants: dict[str, list[Grant]] = {}

    def __contains__(self, path: object) -> bool:
        """Whether a path exists on either side, and so is to be taken literally."""
        return path in self._baseline.snapshot or path in self._head.snapshot

    @property
    def is_inferred(self) -> bool:
        """Whether all its bounds are drawn from prose. One declared scope makes all strict."""
        bounding = [spec for spec in self.specs if spec.has_scope]
        return bool(bounding) and all(spec.is_inferred for spec in bounding)

    def non_goal(self, path: str) -> Grant | None:
        return next((g for spec in self.specs for g in spec.non_goals if g.pattern == path), None)

    def exclusion(self, path: str) -> Exclusion | None:
        every = (Exclusion(spec, grant) for spec in self.specs for grant in spec.excludes)
        return next((e for e in every if paths.matches(e.grant.pattern, path, self)), None)

    def grants(self, path: str) -> list[Grant]:
        if path not in self._grants:
            every = (grant for spec in self.specs for grant in spec.grants)
            self._grants[path] = [g for g in every if paths.matches(g.pattern, path, self)]
        return self._grants[path]

    def grants_whole(self, path: str) -> bool:
        return any(not grant.symbols for grant in self.grants(path))

    def names_file(self, path: str) -> bool:
        return bool(self.grants(path)) or any(place.path == path for place in self.breaking)

    def symbols(self, path: str) -> list[str]:
        """The names that the specs give in a file, as they wrote them."""
        named = [symbol.name for grant in self.grants(path) for symbol in grant.symbols]
        return list(
            dict.fromkeys([*named, *(name for file, name in self.breaking if file == path)])
        )

    @cached_property
    def breaking(self) -> dict[SymbolId, Breaking]:
        entries = ((entry, spec) for spec in self.specs for entry in spec.breaking)
        return {
            declaration: entry
            for entry, spec in entries
            for place in locate(entry, spec, self._baseline)
            for declaration in self._baseline.names.declarations(*place)
        }

    def breaks(self, place: SymbolId) -> Breaking | None:
        """The `breaking_changes` entry that covers a symbol of the baseline."""
        return next((e for outer, e in self.breaking.items() if is_inside(place, outer)), None)

    def reason(self, edit: Edit) -> str | None:
        """Why an edit is declared, if it is. What changes file must be declared at both ends."""
        ends = [self._reason(place, edit) for place in (edit.old, edit.new) if place]
        if edit.old and edit.new and edit.old.path == edit.new.path:
            return ends[0]
        return ends[-1] if all(ends) else None

    def _reason(self, place: SymbolId, edit: Edit) -> str | None:
        path, name = place
        for grant in self.grants(path):
            if grant.document:
                return f"{paths.basename(grant.document)}:{grant.line} names `{grant.written}`"
            if not grant.symbols:
                return f"`{grant.key}` names `{grant.glob}`"
        for grant in self.grants(path):
            if (
                edit.unread
                and not edit.part_of
                and (self._baseline.key(path) or symbols_of(self._baseline, path).outline.skipped)
            ):
                return f"`{grant.key}` names the file, and its symbols could not be told apart"
            for written, full in self._named(grant, path):
                is_new_parent = edit.kind == "added" and name and is_nested(full, name)
                if is_nested(name, full) or is_new_parent:
                    return f"`{grant.key}` names `{written}`"
        if entry := self.breaks(place):
            return f"`breaking_changes` names `{entry.name}`"
        for (file, old), entry in self.breaking.items():
            if file == path and entry.to and is_nested(name, _renamed(old, entry.to)):
                return f"`breaking_changes` names `{entry.to}`"
        return None

    def _named(self, grant: Grant, path: str) -> Iterator[tuple[str, str]]:
        """Each name as the grant writes it, with each lexical name that it may mean."""
        old, new = symbols_of(self._baseline, path), symbols_of(self._head, path)
        first, second = (new, old) if grant.key == "creates" else (old, new)
        for symbol in grant.symbols:
            found = candidates(first, symbol.name) or candidates(second, symbol.name)
            yield from ((symbol.name, full) for full in found)


def _renamed(old: str, to: str) -> str:
    """A symbol's lexical name once it is renamed, where `to` may leave out its parents."""
    return ".".join([*old.split(".")[: -len(to.split("."))], to])
