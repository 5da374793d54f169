"""`unmatched-pattern`: an exclusion or a policy's glob matches nothing, where another would."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs, SpecInputs
from gate.git.snapshot import Snapshot
from gate.model import Finding
from gate.specs.policy import config
from gate.support import paths
from gate.support.text import nearest


def check(inputs: Inputs) -> Iterator[Finding]:
    """The head's policy, even in `ci`: a change may bring the mistake, or mend it."""
    head, policy = inputs.head.snapshot, inputs.head_policy
    for glob in policy.globs:
        better = _respelt(glob.pattern, [head])
        if not better and glob.key == "generated" and not head.has_match(glob.pattern):
            better = _nearest(glob.pattern, head)  # it describes files that are there already
        if policy.path and better is not None:
            line = config.line_of(head, policy.path, glob.place)
            yield _finding(policy.path, line, glob.key, glob.pattern, better)


def check_spec(inputs: SpecInputs) -> Iterator[Finding]:
    snapshots = [graph.snapshot for graph in inputs.graphs]
    for grant in inputs.spec.excludes:
        if not grant.document and (better := _respelt(grant.pattern, snapshots)):
            yield _finding(inputs.spec.path, grant.line, grant.key, grant.pattern, better)


def _respelt(pattern: str, snapshots: list[Snapshot]) -> str | None:
    if any(snapshot.has_match(pattern) for snapshot in snapshots):
        return None
    from gate.audit.rules.respelling import respelt

    return next(filter(None, (respelt(pattern, snapshot) for snapshot in snapshots)), None)


def _nearest(pattern: str, snapshot: Snapshot) -> str:
    fixed = paths.fixed_part(pattern)
    places = snapshot.entries if fixed == pattern else snapshot.folders
    spellings = (place + pattern[len(fixed) :] for place in nearest(fixed, places) if fixed)
    return next(filter(snapshot.has_match, spellings), "")


def _finding(path: str, line: int | None, key: str, pattern: str, better: str) -> Finding:
    verb = "matches no file" if paths.has_wildcard(pattern) else "does not exist"
    message = f"`{pattern}` in `{key}` {verb}, so it has no effect"
    hint = f"write `{better}`" if better else "correct it, or remove the entry"
    return Finding("unmatched-pattern", "warning", path, line, None, message, hint)
