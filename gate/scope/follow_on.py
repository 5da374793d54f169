"""Edits that the declared work needs, though the spec does not name them."""

from collections.abc import Sequence

from gate.diff.edit import Edit
from gate.languages import conventions, facts
from gate.scope import links
from gate.scope.references import References
from gate.scope.tests import Tests
from gate.scope.work import Work


def follow_on(work: Work, undeclared: Sequence[Edit]) -> dict[Edit, str]:
    """The reason for each edit that follows from the work. One may need another."""
    references, tests = References(work), Tests(work)
    found: dict[Edit, str] = {}

    def accept(edit: Edit, reason: str | None) -> None:
        if reason:
            found[edit] = reason
            work.accept(edit)

    adapted: dict[Edit, str | None] = {}
    for edit in undeclared:
        is_in_place = (
            edit.old is not None and edit.old == edit.new and not (edit.unread or edit.chmod)
        )
        adapted[edit] = references.reason(edit) if is_in_place and edit.rewritten else None
        accept(
            edit,
            (adapted[edit] if edit.name else None) or tests.reason(edit) or _lockfile(work, edit),
        )
    size = -1
    while size != len(found):
        size = len(found)
        for edit in undeclared:
            if edit.name and edit not in found:
                accept(edit, _new_symbol(work, edit) or _listing(work, edit))
    for edit in undeclared:
        if not edit.name and edit not in found and not (edit.unread or edit.chmod):
            accept(edit, _top_level(work, edit, adapted[edit]))
    return found


def _lockfile(work: Work, edit: Edit) -> str | None:
    manifests = (other.path for other in work.declared if edit.unread)
    manifest = next((path for path in manifests if conventions.is_locked_by(path, edit.path)), None)
    return f"the lockfile of {manifest}" if manifest else None


def _listing(work: Work, edit: Edit) -> str | None:
    return "it lists the symbols in scope" if links.lists_work(work, edit) else None


def _new_symbol(work: Work, edit: Edit) -> str | None:
    if edit.kind != "added" or not work.scope.names_file(edit.path):
        return None
    path, head = edit.path, work.diff.head
    symbol = head.facts(path).named[edit.name][0]
    if any(
        other.old is None and other.name and other.new == (path, symbol.parent)
        for other in work.edits
    ):
        return f"it is part of `{symbol.parent}`"
    if symbol.flags & facts.LOCAL or work.shadows(edit):
        return None
    # A member may be used on a receiver of unknown type, which shows only as a word.
    is_used = work.mentions(symbol.leaf, None if symbol.parent else path, at_head=True) or any(
        use.target == edit.key
        for user, owner in work.new_keys
        for reference in head.facts(user).references
        if reference.owner == owner
        for use in head.uses(user, reference)
    )
    return "a new symbol that the work in scope uses" if is_used else None


def _top_level(work: Work, edit: Edit, adapted: str | None) -> str | None:
    if edit.old is None or edit.new is None:
        version = work.version(edit.path, at_head=edit.new is not None)
        symbols = [
            other
            for other in work.diff.edits
            if other.name and edit.path in (k[0] for k in (other.old, other.new) if k)
        ]
        holds_only_work = (
            version and symbols and not version.tokens("") and set(symbols) <= set(work.edits)
        )
        if (
            not holds_only_work
            or not work.scope.names_file(edit.path)
            or not links.are_needed(work, edit)
        ):
            return None
        return "the file holds only symbols that are in scope"
    if edit.old != edit.new or (edit.rewritten and not adapted) or not links.are_needed(work, edit):
        return None
    if edit.gained or edit.lost:
        return adapted or "imports or exports that the work in scope needs, or no longer does"
    has_work = any(path == edit.path for path, _ in work.new_keys)
    return adapted or (
        "the same imports, rearranged beside the work in scope" if has_work else None
    )
