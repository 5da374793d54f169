"""Follow-on edits to a file's imports and exports."""

from gate import paths
from gate.diff.edit import Edit
from gate.diff.version import Link
from gate.graph.graph import Graph
from gate.graph.values import Definition, Value, exists
from gate.scope.work import Work

# They only serve other imports and annotations.
_AUXILIARY = frozenset({"TYPE_CHECKING", "annotations"})


def unexplained(work: Work, edit: Edit) -> list[Link]:
    """The imports and exports that came or went, and that the work in scope does not need."""
    gained = [link for link in edit.gained if not _needs(work, edit, link)]
    return [*gained, *(link for link in edit.lost if not _drops(work, edit, link))]


def _value(graph: Graph, path: str, link: Link) -> Value:
    return graph.names.evaluate(path, link.expr)


def _needs(work: Work, edit: Edit, link: Link) -> bool:
    assert edit.new is not None
    path, diff = edit.new[0], work.diff
    value = _value(diff.head, path, link)
    old_path = edit.old[0] if edit.old else None
    for lost in edit.lost:
        if old_path and (lost.exported, lost.manner) == (link.exported, link.manner):
            before = _value(diff.base, old_path, lost)
            is_renamed = isinstance(before, Definition) and before.name.endswith(lost.name)
            if (lost.name == link.name or is_renamed) and work.is_same(before, value):
                if work.covers(before, at_head=False) and not _rebinds(work, edit, link, value):
                    return True
    if link.name in ("", "*") and not link.exported:
        return (
            link.name == "*" and _is_barrel(work, path, link) and work.covers(value, at_head=True)
        )
    if _rebinds(work, edit, link, value):
        return False
    if link.exported or _is_barrel(work, path, link):
        if work.covers(value, at_head=True):
            return True
    if link.exported:
        return False
    is_auxiliary = link.name in _AUXILIARY or (
        link.expr[1:] == ("typing",) and _has_type_imports(edit)
    )
    if is_auxiliary and any(key[0] == path for key in work.new_keys):
        return True
    is_exported = any(other.exported and other.expr[1:] == (link.name,) for other in edit.gained)
    return work.mentions(link.name, path, at_head=True) or (
        is_exported and work.covers(value, at_head=True)
    )


def _drops(work: Work, edit: Edit, link: Link) -> bool:
    assert edit.old is not None
    old_path, diff = edit.old[0], work.diff
    value = _value(diff.base, old_path, link)
    if _is_gone(work, value):
        return True
    if link.name in ("", "*") or link.exported or edit.new is None:
        return work.covers(value, at_head=False) and (link.exported or link.name == "*")
    path = edit.new[0]
    if any(other.name == link.name and not other.exported for other in edit.gained):
        return True  # it is bound anew, and that is judged in its turn
    if link.name in _AUXILIARY or link.expr[1:] == ("typing",):
        if not work.others_use(link.name, path) and any(
            key[0] == old_path for key in work.old_keys
        ):
            return True
    return work.mentions(link.name, old_path, at_head=False) and not work.others_use(
        link.name, path
    )


def _is_gone(work: Work, value: Value) -> bool:
    """Whether the declared work removes, renames or moves what an import named."""
    key = (
        value.key
        if isinstance(value, Definition)
        else (getattr(getattr(value, "located", None), "path", None), "")
    )
    return any(edit.old == key and edit.new != key for edit in work.declared)


def _rebinds(work: Work, edit: Edit, link: Link, value: Value) -> bool:
    """Whether a name that other code uses would now mean something else."""
    if edit.old is None or edit.new is None or link.name in ("", "*"):
        return False
    base, old_path = work.diff.base, edit.old[0]
    if link.exported:
        offered = base.names.modules.offered(old_path).get(link.name)
        before = base.names.evaluate(old_path, offered) if offered else None
        was_starred = bool(base.names.modules.through_stars(old_path, link.name)[0])
        return was_starred if before is None else not work.is_same(before, value)
    before = base.names.top(old_path, link.name)
    was_bound = exists(before) or link.name in base.pack(old_path).ambient_names
    same_origin = any(
        old.name == link.name and _bound(old) == _bound(link)
        for old in work.diff.before[old_path].links
    )
    if not was_bound or same_origin or work.is_same(before, value):
        return False
    return work.others_use(link.name, edit.new[0]) or _is_barrel(work, edit.new[0], link)


def _bound(link: Link) -> tuple[str, ...]:
    """What a link binds: `import a.b` and `import a.c` both bind `a`."""
    is_dotted = len(link.expr) == 2 and link.expr[1].partition(".")[0] == link.name
    return (link.name,) if is_dotted else link.expr[1:]


def _is_barrel(work: Work, path: str, link: Link) -> bool:
    """Whether a plain import is there for others to import in turn."""
    outline = work.diff.head.facts(path).outline
    if outline.exports is not None:
        return False
    lived_here = (work.diff.base_path(path) or "", link.name) in work.diff.successors
    return paths.stem(path) == "__init__" or link.name in (outline.listed or ()) or lived_here


def _has_type_imports(edit: Edit) -> bool:
    return any(link.manner[0] == "type" for link in edit.gained)


def lists_work(work: Work, edit: Edit) -> bool:
    """Whether an edit to `__all__` only adds and drops symbols that are in scope."""
    if edit.name != "__all__" or edit.old is None or edit.new is None:
        return False
    base, head = work.diff.base, work.diff.head
    before, after = base.facts(edit.old[0]).outline.listed, head.facts(edit.new[0]).outline.listed
    if before is None or after is None or set(before) == set(after):
        return False
    return all(
        work.covers(head.names.top(edit.new[0], name), at_head=True)
        for name in {*after} - {*before}
    ) and all(
        work.covers(base.names.top(edit.old[0], name), at_head=False)
        for name in {*before} - {*after}
    )
