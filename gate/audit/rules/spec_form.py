"""`invalid-spec` and `empty-section`: the spec itself is not whole."""

import re
from collections.abc import Iterator

from gate.audit.rules.inputs import SpecInputs
from gate.audit.scope.inferred import names_code
from gate.audit.scope.naming import Naming
from gate.model import Finding
from gate.specs import mastermind
from gate.specs.spec import Spec

_REQUIRED = {
    "Goals": r"goals?( (and )?non goals)?",
    "Acceptance Criteria": r"acceptance criteri(a|on)\b.*",
}
# The last two may be one section, "Risks and Rollback".
_STRICT = {
    "Tests Plan": r"test(s|ing)? plan",
    "Risks": r"(.* )?risks?\b.*",
    "Rollback": r"(.* )?roll ?back\b.*",
}
# These tools' specs are valid without; the headline says that scope was not checked.
_NEED_NO_CODE = ("speckit", "openspec", "kiro")


def check(inputs: SpecInputs) -> Iterator[Finding]:
    spec = inputs.spec
    for line, message, hint in spec.flaws:
        yield Finding("invalid-spec", "error", spec.path, line, None, message, hint)
    if spec.flaws:
        return
    for title, pattern in _sections(spec).items():
        found = [section for section in spec.sections if re.fullmatch(pattern, section.title)]
        if not found:
            message, hint = f"there is no {title} section", f"add `## {title}`, and write under it"
            yield Finding("empty-section", "error", spec.path, None, None, message, hint)
        elif not any(section.has_content for section in found):
            message = f"the {title} section is empty"
            hint = "write under it; a comment, a placeholder or an empty list is not content"
            yield Finding("empty-section", "error", spec.path, found[0].line, None, message, hint)
    is_strict = spec.mode == "strict" and spec.format == "gate"
    if is_strict and not spec.verify:
        message = "a strict spec needs a `verify` command"
        hint = "add this to the frontmatter, with your own command:\nverify:\n  - cmd: pytest"
        yield Finding("invalid-spec", "error", spec.path, 1, None, message, hint)
    hint = "list the files or symbols under `touches` or `creates` in the frontmatter"
    if is_strict and not spec.has_scope:
        message = "a strict spec needs a declared scope"
        yield Finding("invalid-spec", "error", spec.path, 1, None, message, hint)
    elif not (spec.has_scope or spec.format in _NEED_NO_CODE or _names_code(inputs)):
        message = "the spec names no code, so it limits nothing"
        hint = hint if spec.format == "gate" else "name the files or symbols that are to change"
        yield Finding("invalid-spec", "note", spec.path, 1, None, message, hint)


def _names_code(inputs: SpecInputs) -> bool:
    before, after = inputs.graph, inputs.head or inputs.graph
    changed = sorted(before.snapshot.differing(after.snapshot))
    return names_code(inputs.spec, Naming(inputs.spec, (before, after), changed))


def _sections(spec: Spec) -> dict[str, str]:
    """Other tools enforce their own, but for Mastermind's, which go by a mode as gate's do."""
    if spec.format == "mastermind":
        titles = mastermind.SECTIONS.get(spec.mode, ())
        return {title: rf"(.* )?{title.lower()}\b.*" for title in titles}
    if spec.format != "gate":
        return {}
    return _REQUIRED | _STRICT if spec.mode == "strict" else _REQUIRED
