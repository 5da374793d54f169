"""`test-weakened`: a test checks less, while the code that it tests stays."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gate.audit.diff.cases import Assertion, Case, Cases
from gate.audit.diff.version import Version
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related, SymbolId
from gate.support import paths
from gate.support.text import counted, nearest
from gate.syntax import conventions, tokens
from gate.syntax.registry import language_for

Files = dict[str, Cases]  # the changed files that may hold tests, on one side

_HINT = "restore the test, or make the code pass it; if it is obsolete, say why in the commit"


def check(inputs: Inputs) -> Iterator[Finding]:
    diff = inputs.diff
    edited = {path for edit in diff.edits if edit.kind != "cosmetic" for path in edit.paths}
    # Nothing is concluded of a file that is still there, but cannot be read.
    unread = {
        path
        for old, new in diff.files
        if new and (new in diff.unreadable or new not in diff.after)
        for path in (old, new)
    }
    before, after = _cases(diff.before, edited - unread), _cases(diff.after, edited - unread)
    found: dict[str, list[Related]] = {}
    for place in (*_weakened(inputs, before, after), *_focused(inputs, before, after)):
        found.setdefault(place.path, []).append(place)
    for path, (first, *others) in found.items():
        message = f"{len(others) + 1} tests check less than before" if others else first.message
        related = (first, *others[:19]) if others else ()
        yield Finding("test-weakened", "warning", path, first.line, None, message, _HINT, related)


def _cases(versions: dict[str, Version], wanted: set[str]) -> Files:
    return {
        path: Cases(version)
        for path, version in versions.items()
        if path in wanted and conventions.may_hold_tests(path, version.graph.snapshot)
    }


def _weakened(inputs: Inputs, before: Files, after: Files) -> Iterator[Related]:
    if not before:
        return
    diff, gone = inputs.diff, _gone(inputs)
    # An assertion that turns up in another test has moved, not gone.
    still_there = _undiminished(before.values(), after.values())
    for path, cases in before.items():
        for name, case in cases.cases.items():
            test = diff.successor(SymbolId(path, name))
            now = _now(after, path, test) or _replacement(inputs, after, test)
            if how := _weakening(diff.before[path], name, case, now, still_there, gone):
                place = test if now else diff.successor(SymbolId(path, ""))
                yield Related(place.path, now.line if now else None, f"`{name}` {how}")


def _focused(inputs: Inputs, before: Files, after: Files) -> Iterator[Related]:
    for path, cases in after.items():
        for name, line in cases.focused.items():
            old = inputs.diff.predecessors.get(SymbolId(path, name), SymbolId(path, name))
            if old.path not in before or old.name not in before[old.path].focused:
                yield Related(path, line, f"`{name}` is focused, so the other tests do not run")


def _undiminished(before: Iterable[Cases], after: Iterable[Cases]) -> set[Assertion]:
    """The assertions that the changed files hold at least as often as they did."""
    old, new = (
        Counter(a for cases in side for a in cases.assertions.elements())
        for side in (before, after)
    )
    return {assertion for assertion, count in new.items() if count >= old[assertion]}


def _now(after: Files, old_path: str, test: SymbolId) -> Case | None:
    if _loses_its_name(old_path, test.path):
        return None  # no runner collects it now
    return after[test.path].cases.get(test.name) if test.path in after else None


def _loses_its_name(old_path: str, path: str) -> bool:
    language = language_for(old_path)
    is_lost = conventions.is_test_file(old_path) and not conventions.is_test_file(path)
    return bool(language and language.testing.needs_name and is_lost)


def _replacement(inputs: Inputs, after: Files, test: SymbolId) -> Case | None:
    """A test that was retitled and rewritten at once, as when it is given parameters."""
    path = inputs.diff.successor(SymbolId(test.path, "")).path
    if path not in after or _loses_its_name(test.path, path):
        return None
    added = (edit.name for edit in inputs.diff.edits if edit.old is None and edit.path == path)
    titles = {_title(name): name for name in added if name in after[path].cases}
    return next((after[path].cases[titles[t]] for t in nearest(_title(test.name), titles, 1)), None)


def _title(name: str) -> str:
    return name.rpartition(".")[2].removeprefix("test")


def _weakening(
    version: Version,
    name: str,
    case: Case,
    now: Case | None,
    still_there: set[Assertion],
    gone: list[set[str]],
) -> str | None:
    if now is None:
        is_merged = case.assertions and still_there.issuperset(case.assertions)
        if case.skips or is_merged or _names_any(version.whole_tokens(name), gone):
            return None
        return "was deleted, or is no longer collected"
    if case.is_collected and not now.is_collected:
        return "is no longer collected"
    if now.skips > case.skips:
        return "is now skipped, or expected to fail"
    dropped = case.assertions - now.assertions
    excused = sum(n for a, n in dropped.items() if a in still_there or _names_any(a, gone))
    lost = case.assertions.total() - now.assertions.total() - excused
    if lost <= 0:
        return None
    if not now.assertions:
        return "no longer asserts anything"
    return f"lost {lost} of its {counted(case.assertions.total(), 'assertion')}"


def _names_any(code: Sequence[str], gone: list[set[str]]) -> bool:
    return any(map(tokens.words(code).issuperset, gone))


def _gone(inputs: Inputs) -> list[set[str]]:
    """The words that name each symbol, parameter and file under test that the change removes."""
    diff, names = inputs.diff, []
    for edit in diff.edits:
        if edit.old is None or inputs.base.is_test(*edit.old):
            continue
        if edit.new is None:
            names.append({edit.name.rpartition(".")[2] or paths.stem(edit.path)})
        elif edit.reshaped:
            was = diff.before[edit.old.path].symbol(edit.old.name)
            now = diff.after[edit.path].symbol(edit.name)
            old, new = ({each.name for each in symbol.parameters or ()} for symbol in (was, now))
            *outer, leaf = edit.old.name.split(".")
            is_constructor = inputs.base.language(edit.old.path).constructs(was) and outer
            names += [{outer[-1] if is_constructor else leaf, name} for name in old - new]
    return names
