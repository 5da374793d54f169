"""`suppression-added`: a line is hidden from a checker. For all of an old file, `guard-lowered`."""

from collections.abc import Iterator

from gate.audit.guards.directives import Directive, Directives
from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Related
from gate.support import paths
from gate.syntax import conventions

_HINT = "fix what the checker reports, or say why it is wrong"
_WHOLE_FILE_HINT = "fix what the checker reports, or silence only the lines that need it"


def check(inputs: Inputs) -> Iterator[Finding]:
    directives = Directives(inputs.diff)
    for old, path in inputs.diff.files:
        if not (path and inputs.head.key(path)) or conventions.is_sample(path):
            continue
        added = {(each.line, each.text): each for each in directives.added(path)}
        for each in added.values():
            related = (Related(path, each.line, inputs.head.line(path, each.line)),)
            if old and each.says == "file":
                message = f"the file was checked, and now `{each.text}` holds for all of it"
                yield Finding(
                    "guard-lowered", "warning", path, each.line, None, message, _WHOLE_FILE_HINT
                )
            else:
                message = f"`{each.text}` is added, and silences a checker"
                yield Finding(
                    "suppression-added", "note", path, each.line, None, message, _HINT, related
                )
        dropped = (each for each in directives.dropped(path) if not _has_moved(inputs, each))
        for each in dropped:
            what = f"`{each.text}`" + (f", and `{each.rule}` is" if each.rule else ", which is")
            message = f"the file had {what} no longer enforced"
            yield Finding("guard-lowered", "warning", path, None, None, message, "restore it")


def _has_moved(inputs: Inputs, directive: Directive) -> bool:
    """Whether a config that the change edits now asks for the same."""
    word = directive.rule.rpartition(":")[2] or ("checkJs" if "ts-" in directive.text else "strict")
    configs = (p for p in inputs.diff.paths if paths.basename(p).endswith((".toml", ".json")))
    return any(
        (inputs.head.snapshot.text(path) or "").count(word)
        > (inputs.base.snapshot.text(path) or "").count(word)
        for path in configs
    )
