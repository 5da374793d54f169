"""Follow-on edits to a file's imports and exports."""

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Link, Version
from gate.audit.scope.work import Work
from gate.graph.values import Definition, Value, exists, key_of
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Reference

_UNNAMED = ("", "*")  # an import for its effects, and a star
_FOR_ANNOTATIONS = ("TYPE_CHECKING", "annotations")


class Links:
    def __init__(self, work: Work, edit: Edit) -> None:
        self.work, self.edit = work, edit
        self.base, self.head = work.diff.base, work.diff.head
        self.old_path = edit.old[0] if edit.old else ""
        self.path = edit.new[0] if edit.new else ""

    def are_needed(self) -> bool:
        """Whether the work in scope accounts for every import and export that came or went."""
        before, after = self.work.diff.before, self.work.diff.after
        if (
            self.old_path
            and self.path
            and _contests(before[self.old_path]) != _contests(after[self.path])
        ):
            return False
        return all(map(self.needs, self.edit.gained)) and all(map(self.drops, self.edit.lost))

    def needs(self, link: Link) -> bool:
        work = self.work
        value = self.head.names.evaluate(self.path, link.expr)
        if self._rebinds(link, value):
            return False
        if self._follows_a_move(link, value):
            return True
        if self._passes_on(link) and work.covers(value, at_head=True):
            return True
        if link.exported or link.name == "*":
            return False
        # A file that is imported for its effects, such as a stylesheet, must be in scope itself.
        if self._serves_annotations(link) or (not link.name and work.covers(value, at_head=True)):
            return any(path == self.path for path, _ in work.new_keys)
        uses = [r for r in self._uses(link) if (self.path, r.owner) in work.new_keys]
        may_be_quoted = link.manner[0] == "type" or link.name[:1].isupper()
        return bool(uses) or (may_be_quoted and work.mentions(link.name, self.path, at_head=True))

    def _uses(self, link: Link) -> list[Reference]:
        found = self.head.facts(self.path).references
        return [use for use in found if facts.is_named(use.expr) and use.expr[1] == link.name]

    def drops(self, link: Link) -> bool:
        work = self.work
        value = self.base.names.evaluate(self.old_path, link.expr)
        key = key_of(value)
        if key and any(edit.old == key and edit.new != key for edit in work.declared):
            return True  # what it named is removed, renamed or moved
        if link.exported or link.name == "*":
            return work.covers(value, at_head=False)
        if not link.name:
            return False
        if any(other.name == link.name and not other.exported for other in self.edit.gained):
            return True  # it is bound anew, and that is judged in its turn
        if self._uses(link):
            return False
        if link.name in _FOR_ANNOTATIONS or link.expr[1:] == ("typing",):
            return any(path == self.old_path for path, _ in work.old_keys)
        return work.mentions(link.name, self.old_path, at_head=False)

    def _follows_a_move(self, link: Link, value: Value) -> bool:
        """Whether it takes the place of an import of the same thing, from where that used to be."""
        for lost in self.edit.lost:
            before = self.base.names.evaluate(self.old_path, lost.expr)
            had_its_name = isinstance(before, Definition) and before.name.endswith(lost.name)
            if (
                (lost.exported, lost.manner) == (link.exported, link.manner)
                and (lost.name == link.name or had_its_name)
                and self.work.is_same(before, value)
                and self.work.covers(before, at_head=False)
            ):
                return True
        return False

    def _passes_on(self, link: Link) -> bool:
        """Whether it is there for other files to import in turn."""
        outline = self.head.facts(self.path).outline
        if outline.exports is not None:
            names = [(link.name,)]
            return link.exported or any(
                o.exported and o.expr[1:] in names for o in self.edit.gained
            )
        lived_here = (self.old_path, link.name) in self.work.diff.successors
        is_package = paths.stem(self.path) == "__init__"
        return is_package or lived_here or link.name in (outline.listed or ())

    def _is_taken(self, name: str) -> bool:
        """Whether another file imports a name from this one."""
        others = self.head.holding(name, self.head.language(self.path).family)
        edges = (edge for other in others for edge in self.head.imports(other))
        return any(edge.target == self.path and edge.statement.name == name for edge in edges)

    def _serves_annotations(self, link: Link) -> bool:
        has_type_imports = any(other.manner[0] == "type" for other in self.edit.gained)
        return link.name in _FOR_ANNOTATIONS or (has_type_imports and link.expr[1:] == ("typing",))

    def _rebinds(self, link: Link, value: Value) -> bool:
        """Whether a name that other code uses would now mean something else."""
        if not self.old_path or link.name in _UNNAMED:
            return False
        names, work = self.base.names, self.work
        if link.exported:
            offered = names.modules.offered(self.old_path).get(link.name)
            if offered is None:
                return bool(names.modules.through_stars(self.old_path, link.name)[0])
            return not work.is_same(names.evaluate(self.old_path, offered), value)
        before = names.top(self.old_path, link.name)
        was_bound = exists(before) or link.name in self.base.language(self.old_path).ambient_names
        earlier = (old for old in work.diff.before[self.old_path].links if old.name == link.name)
        if link.manner[0] == "type" and any(o.name == link.name for o in self.edit.lost):
            version = work.diff.after[self.path]
            if not all(version.is_in_type(version.node_of(use)) for use in self._uses(link)):
                return True  # it is no longer there when the code runs
        if not was_bound or work.is_same(before, value) or _bound(link) in map(_bound, earlier):
            return False
        is_offered = exists(before) and (self._passes_on(link) or self._is_taken(link.name))
        return is_offered or work.others_relied_on(link.name, self.old_path, self.path)


def _contests(version: Version) -> dict[str, list[tuple[str, ...]]]:
    """The names that several imports bind, in order: the last one wins."""
    rivals: dict[str, list[tuple[str, ...]]] = {}
    for link in sorted(version.links, key=version.links.__getitem__):
        if link.name and not link.exported and link.manner == ("runtime", 0):
            rivals.setdefault(link.name, []).append(_bound(link))
    return {name: bound for name, bound in rivals.items() if name != "*" and len(set(bound)) > 1}


def _bound(link: Link) -> tuple[str, ...]:
    """What a link binds: `import a.b` and `import a.c` both bind `a`."""
    is_dotted = len(link.expr) == 2 and link.expr[1].partition(".")[0] == link.name
    return (link.name,) if is_dotted else link.expr[1:]


def lists_work(work: Work, edit: Edit) -> bool:
    """Whether an edit to `__all__` only adds and drops symbols that are in scope."""
    if edit.name != "__all__" or edit.old is None or edit.new is None:
        return False
    base, head = work.diff.base, work.diff.head
    before, after = base.facts(edit.old[0]).outline.listed, head.facts(edit.path).outline.listed
    if before is None or after is None or set(before) == set(after):
        return False
    added = (head.names.top(edit.path, name) for name in {*after} - {*before})
    dropped = (base.names.top(edit.old[0], name) for name in {*before} - {*after})
    return all(work.covers(value, at_head=True) for value in added) and all(
        work.covers(value, at_head=False) for value in dropped
    )
