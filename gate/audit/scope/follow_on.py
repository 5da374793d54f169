"""Edits that the declared work needs, though the spec does not name them."""

from collections.abc import Sequence
from itertools import pairwise

from gate.audit.diff.edit import Edit
from gate.audit.scope import links
from gate.audit.scope.references import References
from gate.audit.scope.tests import Tests
from gate.audit.scope.typed_links import TypedLinks
from gate.audit.scope.work import Work
from gate.graph.values import Definition
from gate.model import SymbolId
from gate.syntax import conventions, facts
from gate.syntax.facts import Symbol
from gate.syntax.tokens import ACCESSORS, words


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
        is_in_place = _is_in_place(work, edit) and not (edit.unread or edit.chmod)
        adapted[edit] = (
            references.reason(edit)
            if is_in_place and (edit.rewritten or edit.old != edit.new)
            else None
        )
        accept(
            edit,
            (adapted[edit] if edit.name else None) or tests.reason(edit) or _lockfile(work, edit),
        )
    size = -1
    while size != len(found):
        size = len(found)
        for edit in undeclared:
            if edit.name and edit not in found:
                accept(edit, _new_symbol(work, edit) or _listing(work, edit) or _twin(work, edit))
    for edit in undeclared:
        if not edit.name and edit not in found and not (edit.unread or edit.chmod):
            accept(edit, _top_level(work, edit, adapted[edit]))
    return found


def _is_in_place(work: Work, edit: Edit) -> bool:
    """A method that is written outside its type stays where it is when the type is renamed."""
    if edit.old is None or edit.new is None or edit.old == edit.new:
        return edit.old == edit.new
    (was, _, old), (now, _, new) = (key[1].rpartition(".") for key in (edit.old, edit.new))
    if edit.kind == "moved" or edit.old[0] != edit.path:
        return False
    return (old == new and bool(was and now)) or all(
        symbol.kind == "impl" for symbol in work.diff.head.facts(edit.path).named[edit.name]
    )


def _lockfile(work: Work, edit: Edit) -> str | None:
    manifests = (other.path for other in work.declared if edit.unread)
    manifest = next(
        (
            path
            for path in manifests
            if conventions.is_locked_by(path, edit.path, work.diff.head.snapshot)
        ),
        None,
    )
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
    is_used = any(_uses(work, user, edit.key, symbol) for user in work.new_keys)
    return "a new symbol that the work in scope uses" if is_used else None


def _uses(work: Work, user: SymbolId, target: SymbolId, symbol: Symbol) -> bool:
    head, (path, owner) = work.diff.head, user
    references = [r for r in head.facts(path).references if r.owner == owner]
    if any(use.target == target for r in references for use in head.uses(path, r)):
        return True
    version = work.version(path, at_head=True)
    if version and version.language.resolution == "none" and path != target[0]:
        # With no resolver, a name is all that joins two files.
        same_language = version.language is head.language(target[0])
        return same_language and symbol.leaf.rpartition(".")[2] in version.tokens(owner)
    if version is None or symbol.leaf not in work.words(user, at_head=True):
        return False
    tokens = version.tokens(owner)
    if not symbol.parent:
        quoted = (token for token in tokens if token.startswith("'"))
        return symbol.kind in (*facts.CLASS_KINDS, "type") and symbol.leaf in words(list(quoted))
    # On a receiver of unknown type a member shows only by its name. That is not enough for a
    # method which may override one of a base that gate cannot see.
    may_override = None in head.names.lineage(target[0], symbol.parent).classes
    return not (may_override and symbol.kind == "method") and any(
        token == symbol.leaf and (symbol.kind != "method" or before in ACCESSORS)
        for before, token in pairwise(tokens)
    )


def _links_are_needed(work: Work, edit: Edit) -> bool:
    is_typed = work.diff.head.names.typed(edit.path) is not None
    return (TypedLinks if is_typed else links.Links)(work, edit).are_needed()


def _twin(work: Work, edit: Edit) -> str | None:
    """A prototype follows its definition, and the definition's header follows its prototype."""
    graph, keys = (work.diff.head, work.new_keys) if edit.new else (work.diff.base, work.old_keys)
    twins = [key for key in graph.names.declarations(*edit.key) if key != edit.key and key in keys]
    if not twins or graph.names.is_class(Definition(*edit.key)):
        return None
    sides = ((edit.old, False), (edit.new, True))
    bodies = [
        [token for token in version.body_tokens(key[1]) if token != ";"]
        for key, at_head in sides
        if key and (version := work.version(key[0], at_head))
    ]
    is_only_a_header = not any(bodies) or (len(bodies) == 2 and bodies[0] == bodies[1])
    return f"it is one symbol with that in {twins[0][0]}" if is_only_a_header else None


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
            or not _links_are_needed(work, edit)
        ):
            return None
        return "the file holds only symbols that are in scope"
    if (
        edit.old != edit.new
        or (edit.rewritten and not adapted)
        or not _links_are_needed(work, edit)
    ):
        return None
    if edit.gained or edit.lost:
        return adapted or "imports or exports that the work in scope needs, or no longer does"
    has_work = any(path == edit.path for path, _ in work.new_keys)
    return adapted or (
        "the same imports, rearranged beside the work in scope" if has_work else None
    )
