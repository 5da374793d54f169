"""`broad-scope`: a spec's new entries, alone or with the rest, leave it hardly any bounds."""

from collections.abc import Iterator, Sequence

from gate.audit.rules.inputs import Inputs
from gate.audit.rules.wording import flow_list
from gate.audit.scope.declared import files_of
from gate.model import Finding
from gate.specs.lifetime import place_of
from gate.specs.spec import Grant, Spec
from gate.support import paths
from gate.support.text import counted, listed

_MANY_FILES = 200
_SMALL_REPOSITORY = 20  # files; one task may well concern them all
_NEARLY_ALL = 0.9
_ANY_FILE = ("zq.zq", "zq/zq/zq.zq")  # only globs that take everything match both


def check(inputs: Inputs) -> Iterator[Finding]:
    for chosen in inputs.chosen:
        spec, old = chosen.spec, chosen.earlier.grants if chosen.earlier else ()
        known = {grant.pattern for grant in old}
        new = [grant for grant in spec.grants if grant.pattern not in known]
        if chosen.source != "head" or spec.flaws or not new:
            continue
        alone = [(grant, extent) for grant in new if (extent := _extent(inputs, [grant]))]
        for grant, extent in alone:
            yield _finding(inputs, spec, [grant], f"`{grant.glob}` covers {extent}")
        if not alone and (extent := _extent(inputs, spec.grants)) and not _extent(inputs, old):
            message = f"{listed(grant.glob for grant in spec.grants)} together cover {extent}"
            yield _finding(inputs, spec, [*new, *spec.grants], message)


def _extent(inputs: Inputs, grants: Sequence[Grant]) -> str | None:
    """How much some entries cover, if that is too much."""
    if all(any(paths.matches(grant.pattern, path) for grant in grants) for path in _ANY_FILE):
        return "the whole repository"
    snapshot = inputs.head.snapshot
    files = {path for grant in grants for path in files_of(grant, snapshot)}
    # A file that is named, and changes, is as narrow as a scope can be.
    files -= {grant.pattern for grant in grants}.intersection(inputs.task.paths)
    if len(files) > _MANY_FILES:
        return counted(len(files), "file")
    if (
        len(grants) > 1
        and len(files) > _SMALL_REPOSITORY
        and len(snapshot.entries) < 10 * len(files)
    ):
        others = sum(path not in files and not place_of(path) for path in snapshot.entries)
        if len(files) >= _NEARLY_ALL * (len(files) + others):
            return "nearly the whole repository" if others else "the whole repository"
    return None


def _finding(inputs: Inputs, spec: Spec, grants: Sequence[Grant], message: str) -> Finding:
    own = (path for path in inputs.task.paths if not spec.owns(path))
    changed = [path for path in own if any(paths.matches(g.pattern, path) for g in grants)]
    hint = "name the files or folders that the task needs"
    if 0 < len(changed) <= 10:
        hint += f"; so far they are:\n{grants[0].key}: {flow_list(changed)}"
    return Finding("broad-scope", "warning", spec.path, grants[0].line, None, message, hint)
