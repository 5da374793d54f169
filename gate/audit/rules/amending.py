"""Help for a finding that an edit to the spec would settle.

Once the work has begun, such an edit is `spec-amended`, so the help must not offer it as free.
"""

from gate.audit.rules.inputs import Inputs


def is_draft(inputs: Inputs) -> bool:
    """Whether the specs may still be edited freely, as far as this audit can see."""
    is_committed = inputs.head.snapshot.revision.commit is not None
    return not (is_committed or any(entry.earlier or entry.original for entry in inputs.chosen))


def or_add(inputs: Inputs, way_out: str, *lines: str) -> str:
    """`way_out`, or else the lines of frontmatter that would grant the edit."""
    if inputs.policy.require_approved_spec:
        return (
            f"{way_out}, or get a spec that names it merged first: only approved specs grant scope"
        )
    if is_draft(inputs):
        lead = "or, if it was meant, add this to the spec before you commit the work:"
    else:
        lead = (
            "in this change. If the task needs it, add this to the spec, "
            "which the reviewer is then asked about as `spec-amended`:"
        )
    return "\n".join([f"{way_out} {lead}", *lines])


def or_edit(inputs: Inputs, way_out: str, edit: str) -> str:
    """`way_out`, or else an `edit` to the spec while that is free."""
    if is_draft(inputs):
        return f"{way_out} or, before you commit the work, {edit}"
    return f"{way_out}; to {edit} now is `spec-amended`"
