"""`import-denied`: an added import breaks the config's `deny` or `layers`."""

from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.audit.rules.unread_manifests import unless_revealed
from gate.graph.values import ImportEdge
from gate.model import Finding, Related
from gate.specs.policy.config import Policy
from gate.support import paths


def check(inputs: Inputs) -> Iterator[Finding]:
    policy, head = inputs.policy, inputs.head
    for path in sorted(inputs.suspects.files):
        reported: set[object] = set()
        for edge in head.imports(path):
            breach = _breach(policy, path, edge.target)
            # One import of a package leads to each of its files.
            keys = {edge.target, (edge.statement.start, breach)}
            if breach and keys.isdisjoint(reported) and _is_introduced(inputs, path, edge):
                reported |= keys
                line = edge.statement.line
                related = (Related(path, line, head.line(path, line)),)
                hint = (
                    f"pass in what it needs from {edge.target}, "
                    "or move that to where both may import it"
                )
                found = Finding("import-denied", "error", path, line, None, breach, hint, related)
                yield unless_revealed(inputs, found)


def _breach(policy: Policy, path: str, target: str) -> str | None:
    for denial in policy.deny:
        is_denied = paths.matches(denial.source, path) and paths.matches(denial.target, target)
        # Files that are each on both sides of an entry may import each other.
        are_peers = paths.matches(denial.target, path) and paths.matches(denial.source, target)
        if is_denied and not are_peers:
            reason = f": {denial.reason}" if denial.reason else ""
            return f"`{denial.source}` may not import `{denial.target}`{reason}"
    own, other = _layer(policy, path), _layer(policy, target)
    if own is not None and other is not None and other < own:
        return (
            f"the layer `{policy.layers[own]}` may not import `{policy.layers[other]}`, "
            "which is above it"
        )
    return None


def _layer(policy: Policy, path: str) -> int | None:
    return next((at for at, layer in enumerate(policy.layers) if paths.matches(layer, path)), None)


def _is_same_package(old: ImportEdge, new: ImportEdge) -> bool:
    """A file that joins a package, or a partial class, adds nothing to what names that."""
    is_same_name = bool(old.statement.expr) and old.statement.expr == new.statement.expr
    return is_same_name and paths.parent(old.target) == paths.parent(new.target)


def _is_introduced(inputs: Inputs, path: str, edge: ImportEdge) -> bool:
    target = inputs.diff.base_path(edge.target)
    targets = {target, *inputs.base_files(edge.target)}
    for file in inputs.base_files(path):
        if any(
            (old.target in targets or _is_same_package(old, edge))
            and _breach(inputs.policy, file, old.target)
            for old in inputs.base.imports(file)
        ):
            return False
    if path in inputs.diff.after or target is not None:
        return True
    # An untouched import that led nowhere, until its file was added, is not an added import.
    return any(old.statement == edge.statement for old in inputs.base.imports(path))
