"""The questions that an audit could not ask, which its headline must own up to."""

from collections.abc import Sequence

from gate.audit.rules.inputs import Inputs
from gate.model import Finding, Unasked
from gate.support.text import counted


def unasked(inputs: Inputs, findings: Sequence[Finding]) -> tuple[Unasked, ...]:
    """`findings` are as the rules gave them: silencing `incomplete` does not get a file read."""
    if not inputs.diff.edits:
        return ()
    return tuple(filter(None, (_breakage(inputs, findings), _scope(inputs), _criteria(inputs))))


def _breakage(inputs: Inputs, findings: Sequence[Finding]) -> Unasked | None:
    unread = {f for f in findings if f.rule == "incomplete" and f.severity != "note"}
    if unread:
        from gate.audit.rules import incomplete, passed_over

        # The rule also speaks of specs, configs and history, which hold no code.
        unread &= set(incomplete.check(inputs)) - set(passed_over.check(inputs))
    if not unread:
        return None
    files = counted(len({finding.path for finding in unread}), "file")
    hint = "mend what the `incomplete` rule reports, or `exclude` it in gate.toml"
    return Unasked("breakage", f"{files} could not be read", hint)


def _scope(inputs: Inputs) -> Unasked | None:
    if inputs.is_bounded:
        return None
    if not inputs.chosen:
        hint = "add a spec with `gate new-spec`"
        return Unasked("scope", "no spec applies", hint)
    if any(entry.spec.flaws for entry in inputs.chosen):
        return Unasked("scope", "the spec is not valid", "mend what `gate verify-spec` reports")
    if inputs.only_specs:
        return Unasked("scope", "only specs have changed", "begin the work")
    return Unasked("scope", "the spec names no files", "name in the spec what the task may change")


def _criteria(inputs: Inputs) -> Unasked | None:
    """With no spec, or none that is valid, the headline says so already."""
    specs = [entry.spec for entry in inputs.chosen]
    if not specs or inputs.only_specs or any(spec.criteria or spec.flaws for spec in specs):
        return None
    hint = "list in the spec what must be true once the work is done, and name a test for each"
    return Unasked("criteria", "the spec has none", hint)
