"""`incomplete`: part of the change could not be analysed."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related, Severity
from gate.syntax.source import NOT_TEXT

_EXCLUDE = "add it to `exclude` in gate.toml"


def check(inputs: Inputs) -> Iterator[Finding]:
    yield from _regions(inputs)
    yield from _files(inputs)


def _regions(inputs: Inputs) -> Iterator[Finding]:
    message = "this code could not be parsed, so its symbols and references were not checked"
    hint = "correct the syntax; if it is valid and newer than gate's grammar, or a sample, "
    for path, line in inputs.diff.unreadable.items():
        if _matters(inputs, path):
            related = (Related(path, line, inputs.head.line(path, line)),)
            yield Finding(
                "incomplete", "warning", path, line, None, message, hint + _EXCLUDE, related
            )


def _files(inputs: Inputs) -> Iterator[Finding]:
    head, hint = inputs.head, f"if that is as it should be, {_EXCLUDE}"
    for old, new in inputs.diff.files:
        reason = head.facts(new).outline.skipped if new and head.key(new) else ""
        if not (new and reason and _matters(inputs, new)):
            continue
        if not old or inputs.base.snapshot.blob(old) != head.snapshot.blob(new):
            # A binary may bear a source file's ending; source that turns into one must be seen.
            is_binary = reason == NOT_TEXT or reason.startswith("it does not look like")
            severity: Severity = (
                "note" if is_binary and old not in inputs.diff.before else "warning"
            )
            message = f"the file was not analysed: {reason}"
            yield Finding("incomplete", severity, new, None, None, message, hint)


def _matters(inputs: Inputs, path: str) -> bool:
    """A language with no resolver gives only symbols, and its grammar often fails on valid code."""
    return inputs.head.language(path).resolves or bool(inputs.scope.symbols(path))
