"""`invalid-spec` and `empty-section`: the spec itself is not whole."""

import re
from collections.abc import Iterator

from gate.model import Finding
from gate.rules.inputs import SpecInputs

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


def check(inputs: SpecInputs) -> Iterator[Finding]:
    spec = inputs.spec
    for line, message, hint in spec.flaws:
        yield Finding("invalid-spec", "error", spec.path, line, None, message, hint)
    if spec.flaws:
        return
    is_strict = spec.mode == "strict"
    for title, pattern in (_REQUIRED | _STRICT if is_strict else _REQUIRED).items():
        found = [section for section in spec.sections if re.fullmatch(pattern, section.title)]
        if not found:
            hint = f"add `## {title}`, and write under it"
            yield Finding(
                "empty-section",
                "error",
                spec.path,
                None,
                None,
                f"there is no {title} section",
                hint,
            )
        elif not any(section.has_content for section in found):
            hint = "write under it; a comment or an empty list is not content"
            yield Finding(
                "empty-section",
                "error",
                spec.path,
                found[0].line,
                None,
                f"the {title} section is empty",
                hint,
            )
    if is_strict and not spec.verify:
        hint = "add this to the frontmatter, with your own command:\nverify:\n  - cmd: pytest"
        yield Finding(
            "invalid-spec",
            "error",
            spec.path,
            1,
            None,
            "a strict spec needs a `verify` command",
            hint,
        )
    if not spec.has_scope:
        hint = "list the files or symbols under `touches` or `creates` in the frontmatter"
        message = (
            "a strict spec needs a declared scope"
            if is_strict
            else "the spec declares no scope, so it limits nothing"
        )
        yield Finding(
            "invalid-spec", "error" if is_strict else "note", spec.path, 1, None, message, hint
        )
