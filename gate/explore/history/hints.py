"""The usual companions that a change or a spec leaves out.

They are told beside a report and never in it: a report is the same in any clone, and history
is not.
"""

from collections.abc import Iterable

from gate.audit.diff.edit import Edit
from gate.audit.diff.symbols import Diff
from gate.audit.scope.naming import Naming
from gate.audit.workspace import Workspace
from gate.explore.history import companions
from gate.explore.history.companions import Companion
from gate.git.repository import Repository
from gate.model import Report
from gate.specs import homes
from gate.support import paths


def for_change(repository: Repository, diff: Diff, edits: Iterable[Edit]) -> list[Companion]:
    """Of the files of some edits, by the commits before the change."""
    base, files = diff.base.snapshot, {edit.old[0] if edit.old else edit.path for edit in edits}
    return companions.left_out(
        repository, base, base.revision.commit, files, set(diff.paths).__contains__
    )


def for_spec(workspace: Workspace, report: Report) -> list[Companion]:
    """Of the files that it names one by one. What it covers, or excludes, it has thought of."""
    repository, path = workspace.repository, report.specs[0].path
    tree = repository.working_tree([path]) if repository.has_working_tree else repository.current()
    spec = homes.read(tree, path)
    if spec is None or spec.flaws:
        return []
    named = [grant.pattern for grant in spec.grants] + [e.file for e in spec.breaking if e.file]
    covered = [*named, *(grant.pattern for grant in spec.excludes)]
    if not spec.has_scope:
        naming = Naming(spec, [workspace.graph(tree)])
        for mention in spec.mentions:
            if mention.kind == "path" and mention.role != "refers":
                places = naming.places(mention)
                covered += places
                named += places if mention.role == "grants" else []

    def is_settled(file: str) -> bool:
        return spec.owns(file) or any(paths.matches(each, file, tree) for each in covered)

    files = [file for file in named if file in tree.entries]
    return companions.left_out(
        repository, tree, report.base.commit or repository.head, files, is_settled
    )
