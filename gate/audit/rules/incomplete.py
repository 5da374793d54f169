"""`incomplete`: part of the change could not be analysed."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related
from gate.syntax.source import NOT_TEXT

_EXCLUDE = "add it to `exclude` in gate.toml"


def check(inputs: Inputs) -> Iterator[Finding]:
    head = inputs.head
    for path, line in inputs.diff.unreadable.items():
        if not _matters(inputs, path):
            continue
        message = "this code could not be parsed, so its symbols and references were not checked"
        hint = (
            "correct the syntax; if it is valid and newer than gate's grammar, "
            f"or a sample, {_EXCLUDE}"
        )
        yield Finding(
            "incomplete",
            "warning",
            path,
            line,
            None,
            message,
            hint,
            (Related(path, line, head.line(path, line)),),
        )
    for old, new in inputs.diff.files:
        reason = head.facts(new).outline.skipped if new and head.key(new) else ""
        if (
            new
            and reason
            and _matters(inputs, new)
            and (not old or inputs.base.snapshot.blob(old) != head.snapshot.blob(new))
        ):
            # A binary may bear a source file's ending; source that turns into one must be seen.
            is_source = old in inputs.diff.before or not (
                reason == NOT_TEXT or reason.startswith("it does not look like")
            )
            message = f"the file was not analysed: {reason}"
            yield Finding(
                "incomplete",
                "warning" if is_source else "note",
                new,
                None,
                None,
                message,
                f"if that is as it should be, {_EXCLUDE}",
            )


def _matters(inputs: Inputs, path: str) -> bool:
    """A language with no resolver gives only symbols, and its grammar often fails on valid code."""
    return inputs.head.language(path).resolution != "none" or bool(inputs.scope.symbols(path))
