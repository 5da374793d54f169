"""Building a review from what the audit saw."""

from collections import Counter
from collections.abc import Container, Iterator

from gate.audit.diff.edit import Edit
from gate.audit.pipeline import change_of
from gate.audit.rules import blast
from gate.audit.rules.inputs import Inputs
from gate.audit.scope.declared import candidates, is_nested
from gate.model import SCOPES, Change
from gate.reports.review import lines
from gate.reports.review.values import Affected, Declaration, FileDiff, Line, Review
from gate.specs.spec import Grant
from gate.support import paths
from gate.support.disclosure import why_withheld
from gate.support.text import counted
from gate.syntax import conventions

_MOST_LINES = 20_000  # on the whole page
_MOST_LINES_A_FILE = 1_500
_MOST_MEASURED = 60  # changed symbols; each costs a search


def gather(inputs: Inputs, untracked: Container[str]) -> Review:
    changes = {edit: change_of(edit, judgement) for edit, judgement in inputs.judged.items()}
    altered = sorted(blast.altered(inputs), key=lambda edit: (not edit.reshaped, edit.key))
    affected = [
        Affected(changes[edit], dict(sorted(Counter(path for path, _ in users).items())))
        for edit in altered[:_MOST_MEASURED]
        if (users := blast.untouched_users(inputs, edit))
    ]
    files = {path for entry in affected for path in entry.users}
    return Review(
        list(_declared(inputs, changes)),
        list(_files(inputs, changes, untracked)),
        sorted(affected, key=lambda entry: -sum(entry.users.values())),
        len(altered[_MOST_MEASURED:]),
        frozenset(path for path in files if conventions.is_test_code(path, inputs.head.snapshot)),
        frozenset(path for path in inputs.diff.paths if why_withheld(path, untracked)),
    )


def _declared(inputs: Inputs, changes: dict[Edit, Change]) -> Iterator[Declaration]:
    def under(grant: Grant, symbol: str | None) -> list[Change]:
        return [c for edit, c in changes.items() if _falls_under(inputs, edit, grant, symbol)]

    for spec in inputs.scope.specs:
        for grant in (*spec.grants, *spec.excludes, *spec.non_goals):
            for name in [symbol.name for symbol in grant.symbols] or [""]:
                yield Declaration(
                    grant.key, grant.pattern or "**", name or None, under(grant, name)
                )
    for (path, name), entry in inputs.scope.breaking.items():
        key = "renames" if entry.to else "removes"
        yield Declaration(key, path, entry.name, under(Grant("touches", path), name))


def _falls_under(inputs: Inputs, edit: Edit, grant: Grant, symbol: str | None) -> bool:
    for graph, key in ((inputs.base, edit.old), (inputs.head, edit.new)):
        if key and paths.matches(grant.pattern, key.path, inputs.scope):
            names = candidates(graph.facts(key.path), symbol) if symbol else ()
            if not symbol or any(is_nested(key.name, name) for name in names):
                return True
    return False


def _files(
    inputs: Inputs, changes: dict[Edit, Change], untracked: Container[str]
) -> Iterator[FileDiff]:
    """Creep first, and what is only cosmetic last."""
    before = {edit.old: change for edit, change in changes.items() if edit.old}
    after = {edit.new: change for edit, change in changes.items() if edit.new}
    by_path: dict[str, dict[Change, None]] = {}
    for edit, change in sorted(changes.items(), key=lambda item: item[0].line or 0):
        for path in edit.paths:
            by_path.setdefault(path, {})[change] = None

    def within(old: str | None, new: str | None) -> list[Change]:
        return list({**by_path.get(new or "", {}), **by_path.get(old or "", {})})

    def rank(pair: tuple[str | None, str | None]) -> tuple[int, str]:
        gravest = min((SCOPES.index(change.scope) for change in within(*pair)), default=len(SCOPES))
        return gravest, pair[1] or pair[0] or ""

    room = _MOST_LINES
    for old, new in sorted(inputs.diff.files, key=rank):
        found = None
        withheld = why_withheld(new or "", untracked) or why_withheld(old or "")
        if room > 0 and not withheld:
            sides = lines.Side(inputs.base, old, before), lines.Side(inputs.head, new, after)
            found = lines.hunks(*sides)
        signs = Counter(line.sign for hunk in found or () for line in hunk)
        shown = list(_first(found or [], min(room, _MOST_LINES_A_FILE)))
        if withheld:
            remark = withheld
        elif found is None:
            remark = "It is binary, or too large." if room > 0 else "The page is full."
        else:
            left = signs.total() - sum(map(len, shown))
            remark = f"{counted(left, 'more line')} left out." if left else ""
        room -= sum(map(len, shown))
        previous = old if new and old != new else None
        path = new or old or ""
        yield FileDiff(path, previous, within(old, new), shown, signs["+"], signs["-"], remark)


def _first(hunks: list[list[Line]], room: int) -> Iterator[list[Line]]:
    for hunk in hunks:
        if room > 0:
            yield hunk[:room]
        room -= len(hunk)
