"""History and documents as records for `gate export`."""

from collections.abc import Iterator, Sequence
from typing import Any

from gate.explore.history.companions import CoChanges
from gate.explore.history.documents import Document
from gate.explore.history.links import Linker, surest
from gate.explore.history.log import Log
from gate.explore.history.shaping import Citations
from gate.graph.graph import Graph

Record = dict[str, Any]

_LEAST_TOGETHER = 2
_MOST_COMPANIONS = 20


def history_records(log: Log) -> Iterator[Record]:
    """Edges lead to files by their present names, so they join the graph's own."""
    citations = Citations(log)
    yield {"type": "history", "head": log.tip, "commits": len(log.commits), "partial": log.partial}
    for commit in log.commits.values():
        author, node = log.author(commit), f"commit:{commit.id}"
        yield {
            "type": "commit",
            "id": node,
            "parents": [f"commit:{parent}" for parent in commit.parents],
            "author": author.name,
            "email": author.email,
            "date": commit.date,
            "subject": commit.subject,
            "references": citations.references(commit),
            "release": citations.releases.first(commit.id),
            "ignored": commit.id in log.ignored,
        }
        for path in sorted(set(log.present_names[commit.id].values())):
            yield {"type": "edge", "kind": "changed", "from": node, "to": path}
    for tag, target in sorted(citations.releases.tags.items()):
        if target in log.commits:
            yield {"type": "tag", "id": f"tag:{tag}", "commit": f"commit:{target}"}
    together = CoChanges(log)
    for path, commits in sorted(together.commits.items()):
        for each in together.within(commits, path, [path])[:_MOST_COMPANIONS]:
            if each.together >= _LEAST_TOGETHER:
                edge = {"type": "edge", "kind": "co-changed", "from": path, "to": each.path}
                yield {**edge, "count": each.together, "of": each.commits}


def document_records(graph: Graph, documents: Sequence[Document]) -> Iterator[Record]:
    linker = Linker(graph)
    linker.prepare(m for each in documents for p in each.passages for m in each.mentions(p))
    for document in documents:
        yield {
            "type": "document",
            "id": document.id,
            "kind": document.kind,
            "title": document.title,
        }
        every = (
            linker.links(document, each, document.mentions(each)) for each in document.passages
        )
        for link in surest(link for links in every for link in links):
            edge = {"type": "edge", "kind": "names", "from": document.id, "to": link.id}
            yield {**edge, "confidence": link.confidence, "line": link.line}
