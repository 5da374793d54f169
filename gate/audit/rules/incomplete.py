"""`incomplete`: part of the change could not be analysed."""

from collections.abc import Iterator

from gate.audit.rules import passed_over, unread_manifests
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related, Severity
from gate.syntax.registry import language_for
from gate.syntax.source import FILTERED, NOT_TEXT

_EXCLUDE = "add it to `exclude` in gate.toml"
_VIDEO = (".ts", ".mts")  # MPEG streams share these endings with TypeScript


def check(inputs: Inputs) -> Iterator[Finding]:
    yield from passed_over.check(inputs)
    yield from unread_manifests.check(inputs)
    yield from _regions(inputs)
    yield from _files(inputs)
    yield from _hidden_users(inputs)
    yield from _links(inputs)


def _regions(inputs: Inputs) -> Iterator[Finding]:
    message = "this code could not be parsed, so its symbols and references were not checked"
    hint = "correct the syntax; if it is valid and newer than gate's grammar, or a sample, "
    for path, line in inputs.diff.unreadable.items():
        if _matters(inputs, path):
            related = (Related(path, line, inputs.head.line(path, line)),)
            severity: Severity = "note" if _is_harmless(inputs, path) else "warning"
            yield Finding(
                "incomplete", severity, path, line, None, message, hint + _EXCLUDE, related
            )


def _is_harmless(inputs: Inputs, path: str) -> bool:
    old, new = inputs.diff.before.get(inputs.diff.base_path(path) or ""), inputs.diff.after[path]
    # Only where macros make valid code unreadable, and no spec needs the file's symbols.
    if not (old and new.language.parse) or inputs.scope.symbols(path):
        return False
    from gate.audit.rules.old_damage import is_harmless

    return is_harmless(old, new)


def _files(inputs: Inputs) -> Iterator[Finding]:
    head, hint = inputs.head, f"if that is as it should be, {_EXCLUDE}"
    for old, new in inputs.diff.files:
        reason = head.facts(new).outline.skipped if new and head.key(new) else ""
        if not (new and reason):
            continue
        is_filtered = _is_filtered(inputs, new, reason)
        if not (is_filtered or _matters(inputs, new)):
            continue
        if not old or inputs.base.snapshot.blob(old) != head.snapshot.blob(new):
            # A binary may bear a source file's ending; source that turns into one must be seen.
            is_video = reason == NOT_TEXT and new.endswith(_VIDEO) and not is_filtered
            is_other = is_video or reason.startswith("it does not look like")
            severity: Severity = "note" if is_other and old not in inputs.diff.before else "warning"
            message = f"the file was not analysed: {reason}"
            yield Finding("incomplete", severity, new, None, None, message, hint)


def _is_filtered(inputs: Inputs, path: str, reason: str) -> bool:
    if reason != NOT_TEXT:
        return reason == FILTERED
    from gate.git.attributes import maybe_filtered

    ending = path[path.rfind(".") :]
    return path in maybe_filtered(inputs.head.snapshot, lambda name: name.endswith(ending))


def _hidden_users(inputs: Inputs) -> Iterator[Finding]:
    """Unchanged source behind a filter, where the change takes away what it may use."""
    base, head = inputs.base, inputs.head
    languages = (base.language(path) for path in _taken_from(inputs) if base.key(path))
    families = {language.family for language in languages if language.resolves}
    if not families:
        return
    from gate.git.attributes import maybe_filtered

    def is_kin(name: str) -> bool:
        language = language_for(name)
        return language is not None and language.family in families

    message = "the file is behind a git filter, so its uses of the changed code were not checked"
    hint = f"check them by hand; if that is as it should be, {_EXCLUDE}"
    for path in sorted(maybe_filtered(head.snapshot, is_kin)):
        is_unchanged = head.key(path) and base.snapshot.blob(path) == head.snapshot.blob(path)
        if is_unchanged and head.facts(path).outline.skipped in (FILTERED, NOT_TEXT):
            yield Finding("incomplete", "warning", path, None, None, message, hint)


def _links(inputs: Inputs) -> Iterator[Finding]:
    """Imports are not followed through a link, so what they find there may change unseen."""
    head, taken = inputs.head.snapshot, _taken_from(inputs)
    replaced = {path for path in inputs.diff.paths if path in inputs.base.snapshot.entries}
    message = "this is a link, and the code behind it changed; imports of it were not checked"
    hint = f"check them by hand; if that is as it should be, {_EXCLUDE}"
    for path in sorted(head.links if taken else replaced):
        language = language_for(path)
        if not (language and language.resolves) or inputs.head.is_excluded(path):
            continue
        target = head.followed(path)
        if target != path and (path in replaced or target in taken):
            yield Finding("incomplete", "warning", path, None, None, message, hint)


def _taken_from(inputs: Inputs) -> set[str]:
    """The files in which the change removes, moves or reshapes something."""
    return {
        edit.old.path
        for edit in inputs.diff.edits
        if edit.old and (edit.old != edit.new or edit.reshaped or edit.lost)
    }


def _matters(inputs: Inputs, path: str) -> bool:
    """A language with no resolver gives only symbols, and its grammar often fails on valid code."""
    return inputs.head.language(path).resolves or bool(inputs.scope.symbols(path))
