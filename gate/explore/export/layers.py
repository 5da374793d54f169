"""What `gate export --with` adds to the graph."""

from collections.abc import Collection, Iterator

from gate.audit.workspace import Workspace
from gate.explore.history import documents, export
from gate.explore.history.export import Record
from gate.explore.history.log import Log
from gate.explore.history.memo import Memo
from gate.explore.query.documents import notes_in
from gate.git.snapshot import Snapshot


def added_records(
    workspace: Workspace, snapshot: Snapshot, layers: Collection[str]
) -> Iterator[Record]:
    """A commit's documents are those in it. The working tree's include ignored ones and notes."""
    repository, commit = workspace.repository, snapshot.revision.commit
    if "history" in layers:
        yield from export.history_records(Log(repository, snapshot, commit or repository.head))
    if "documents" in layers:
        root = repository.root if commit is None and repository.has_working_tree else None
        found = documents.in_snapshot(snapshot, Memo(repository.common_dir), root)
        found += notes_in(repository.common_dir) if root else ()
        yield from export.document_records(workspace.graph(snapshot), found)
