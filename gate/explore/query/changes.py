"""`change-class` and `changed-since`: the symbol diff of the working tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from gate.audit.diff.edit import Edit
from gate.audit.diff.symbols import Diff
from gate.explore.query.asking import About, Limit, Page, Under, page, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Symbol, describe
from gate.graph import users
from gate.model import ChangeKind, SymbolId, symbol_id
from gate.support import paths

Since = Annotated[str, About("Compare the files with where HEAD left this revision.", "REV")]
Class = Literal["structural", "cosmetic", "unchanged"]

_MOST_DEPENDENTS = 10


@dataclass(frozen=True)
class Changed:
    symbol: Symbol  # as it is now or, where it was removed, as it was
    change: ChangeKind
    previous: str | None  # the id that it had, if that was another

    def __str__(self) -> str:
        was = f"  (was {self.previous})" if self.previous else ""
        return f"{self.change:<9}  {self.symbol.label}{was}"


@dataclass(frozen=True)
class FileClass:
    path: str
    change_class: Class
    changes: tuple[ChangeKind, ...]

    def __str__(self) -> str:
        return f"{self.change_class:<10}  {self.path}  {', '.join(self.changes)}".rstrip()


@dataclass(frozen=True)
class Classes:
    base: str | None
    change_class: Class
    files: Page[FileClass]

    def lines(self) -> Iterator[str]:
        yield self.change_class
        yield from self.files.section("files")


@dataclass(frozen=True)
class Used:
    changed: Changed
    resolved: Page[str]  # the ids of its direct dependents
    guessed: Page[str]

    def __str__(self) -> str:
        return str(self.changed)


@dataclass(frozen=True)
class Changes:
    base: str | None
    changes: Page[Used]

    def lines(self) -> Iterator[str]:
        heading, *rows = self.changes.section("changes", none="nothing has changed")
        yield heading
        for row, entry in zip(rows, self.changes.items, strict=False):
            yield row
            for title, ids in (("used by", entry.resolved), ("perhaps used by", entry.guessed)):
                more = f", and {ids.total - len(ids.items):,} more" if ids.truncated else ""
                yield from [f"      {title} {', '.join(ids.items)}{more}"] if ids.total else []
        yield from rows[len(self.changes.items) :]


def change_class(
    code: Codebase, path: Under = None, *, since: Since = "HEAD", limit: Limit = 100
) -> Classes:
    """Whether a change is structural or cosmetic. Use to learn whether it needs testing."""
    diff, wanted = diff_since(code, since), "" if path is None else code.path(path)
    if wanted not in diff.base.snapshot:
        code.under(path)  # for its error, where there is no such place
    kinds: dict[str, set[ChangeKind]] = {}
    for edit in edits_of(code, diff):
        if any(paths.matches(wanted, file, code.snapshot) for file in edit.paths):
            kinds.setdefault(edit.path, set()).add(edit.kind)
    files = [
        FileClass(file, "structural" if real else "cosmetic", tuple(sorted(real)))
        for file, found in sorted(kinds.items())
        for real in [found - {"cosmetic"}]
    ]
    files.sort(key=lambda file: file.change_class != "structural")
    overall = files[0].change_class if files else "unchanged"
    return Classes(diff.base.snapshot.revision.commit, overall, page(files, limit))


def changed_since(code: Codebase, revision: Since, *, limit: Limit = 50) -> Changes:
    """The symbols changed since a revision, each with its direct users. Use to review a branch."""
    diff = diff_since(code, revision)
    edits = sorted(edits_of(code, diff), key=lambda edit: edit.kind == "cosmetic")
    real = [edit.new for edit in edits[:limit] if edit.new and edit.kind != "cosmetic"]
    into = code.edges.of_many([code.graph.names.declarations(*node)[0] for node in real])

    def used(edit: Edit) -> Used:
        is_real = edit.new and edit.kind != "cosmetic"
        edges = into.get(code.graph.names.declarations(*edit.key)[0], []) if is_real else []
        sure = {edge.source for edge in edges if edge.confidence == "resolved"}
        sure |= left_behind(diff, edit)
        unsure = {edge.source for edge in edges} - sure
        ids = (sorted(symbol_id(*n) for n in nodes - {edit.key}) for nodes in (sure, unsure))
        return Used(changed(diff, edit), *(page(each, _MOST_DEPENDENTS) for each in ids))

    return Changes(diff.base.snapshot.revision.commit, page_of(edits, limit, used))


def diff_since(code: Codebase, revision: str) -> Diff:
    git = code.repository
    start = git.head if revision == "HEAD" else git.merge_base(revision, git.head)
    return Diff(code.graph_of(git.commit(start)), code.graph)


def edits_of(code: Codebase, diff: Diff) -> list[Edit]:
    return [edit for edit in diff.edits if not code.is_ignored(edit.path)]


def changed(diff: Diff, edit: Edit) -> Changed:
    previous = symbol_id(*edit.old) if edit.old and edit.new and edit.old != edit.new else None
    return Changed(describe(diff.head if edit.new else diff.base, edit.key), edit.kind, previous)


def left_behind(diff: Diff, edit: Edit) -> set[SymbolId]:
    """The code that used a symbol by a name that has gone, and that is still there."""
    if edit.old is None or edit.old == edit.new or not edit.old.name:
        return set()
    earlier = {SymbolId(path, use.owner) for path, use, _ in users.users(diff.base, edit.old)}
    now = (diff.successors.get(node, node) for node in earlier)
    return {
        SymbolId(path, name)
        for path, name in now
        if diff.head.key(path) and (not name or name in diff.head.facts(path).named)
    }
