"""Follow-on edits to lockfiles: a lockfile follows only its manifest's dependencies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gate.audit.diff import keys
from gate.audit.diff.edit import Edit
from gate.audit.scope.lock_formats import MANIFESTS, Locked, names_in, normal, packages
from gate.audit.scope.work import Work
from gate.graph.graph import Graph
from gate.support import paths
from gate.syntax import conventions


@dataclass
class _Asked:
    """What the declared edits to some manifests ask of their lockfile."""

    names: set[str] = field(default_factory=set)
    is_own: bool = False  # the project's own entry may change
    is_open: bool = False  # any package may move


class Lockfiles:
    """Judges whether an edit to a lockfile belongs with the work."""

    def __init__(self, work: Work, declared: Sequence[Edit]) -> None:
        self._base, self._head = work.diff.base, work.diff.head
        self._scope, self._declared = work.scope, [e for e in declared if e.unread or not e.name]

    def reason(self, edit: Edit) -> str | None:
        if not edit.unread:
            return None
        causes = [
            other
            for other in dict.fromkeys(each.part_of or each for each in self._declared)
            if conventions.is_locked_by(other.path, edit.path, self._head.snapshot)
        ]
        if edit.new is None or len(edit.paths) > 1:  # it goes only where its manifest does
            folders = [end and paths.parent(end.path) for end in (edit.old, edit.new)]
            causes = [
                c for c in causes if [e and paths.parent(e.path) for e in (c.old, c.new)] == folders
            ]
            return f"the lockfile of {causes[0].path}" if causes else None
        asked = _Asked()
        for cause in causes:
            self._read(cause, asked)
        is_asked = asked.names or asked.is_own
        is_due = asked.is_open or (is_asked and not self._has_strays(edit.path, asked, causes))
        return f"the lockfile of {causes[0].path}" if is_due else None

    def _read(self, edit: Edit, asked: _Asked) -> None:
        path, graphs = edit.path, (self._base, self._head)
        manifest = MANIFESTS.get(paths.basename(path))
        if edit.old != edit.new:
            asked.is_open = True
            return
        old, new = (keys.document(graph, path) for graph in graphs)
        if not (manifest and old and new):
            before, after = (_lines(graph.snapshot.text(path) or "") for graph in graphs)
            changed = "\n".join(before ^ after)
            asked.names |= names_in(changed)
            asked.is_open |= bool(re.search(r"(?m)^(source|ruby|gemspec)\b", changed))
            return
        changes = keys.by_key(self._base, self._head, [edit], lambda path: True)
        declared = {each.name for each in changes if self._scope.reason(each)}
        for key in {*old.entries, *new.entries}:
            name = keys.name_of(key)
            if name not in declared:
                continue
            was, now = (side.entries.get(key) for side in (old, new))
            if was and now and (was.kind, was.items) == (now.kind, now.items):
                continue  # it only stands elsewhere
            if re.match(rf"({manifest.packages})(\.|$)", name):
                items = {*(was.items if was else ())} ^ {*(now.items if now else ())}
                asked.names |= names_in(" ".join([*key[1:], *items]))
            elif re.match(rf"({manifest.everything})(\.|$)", name):
                asked.is_open |= any(each and each.kind != "table" for each in (was, now))
            elif re.match(rf"({manifest.own})(\.|$)", name):
                asked.is_own = True

    def _has_strays(self, path: str, asked: _Asked, causes: Sequence[Edit]) -> bool:
        """Whether a package comes, goes or moves, though nothing that was asked involves it."""
        old, new = (
            packages(paths.basename(path), graph.snapshot.text(path) or "")
            for graph in (self._base, self._head)
        )
        before, after = _pins(old), _pins(new)
        changed = {name for name in {*before, *after} if before.get(name) != after.get(name)}
        if changed <= asked.names:
            return False
        filenames = {paths.basename(cause.path) for cause in causes}
        manifests = [_manifests(graph, filenames) for graph in (self._base, self._head)]
        own = {name for side in manifests for name in _own_names(side)}
        needs = _needs(each for each in (*old, *new) if each.name not in own)
        # A lockfile that had fallen behind its manifests catches up with them.
        listed = {name for text in manifests[1].values() for name in names_in(text)}
        needed = listed.union(*_needs(new).values())
        dropped = before.keys() - after.keys() - needed
        involved, fresh = set[str](), asked.names | (listed & (after.keys() - before.keys()))
        moved = changed & before.keys() & after.keys()
        while fresh:
            involved |= fresh
            # What needs a package that moved may have to move too.
            users = {name for name in moved if needs.get(name, set()) & involved & changed}
            fresh = users.union(*(needs.get(name, ()) for name in fresh)) - involved
        return bool(changed - involved - dropped - own)


def _manifests(graph: Graph, filenames: set[str]) -> dict[str, str]:
    return {path: graph.snapshot.text(path) or "" for path in graph.snapshot.named(*filenames)}


def _own_names(manifests: dict[str, str]) -> Iterator[str]:
    """The repository's own packages, by their names and by their folders."""
    for path, text in manifests.items():
        yield from map(normal, re.findall(r"""\bname"? *[=:] *["']([^"']+)""", text))
        yield normal(paths.parent(path))


def _needs(locked: Iterable[Locked]) -> dict[str, set[str]]:
    needs: dict[str, set[str]] = {}
    for each in locked:
        needs.setdefault(each.name, set()).update(names_in(each.text) - {each.name})
    return needs


def _lines(text: str) -> set[str]:
    return {" ".join(re.sub(r"(^|\s)(#|//).*", "", line).split()) for line in text.splitlines()}


def _pins(locked: list[Locked]) -> dict[str, set[str]]:
    pins: dict[str, set[str]] = {}
    for each in locked:
        pins.setdefault(each.name, set()).add(each.pin)
    return pins
