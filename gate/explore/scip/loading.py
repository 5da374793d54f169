"""`gate index --scip`. Nothing is stored until the whole index has been read."""

from dataclasses import dataclass
from typing import NamedTuple

from gate.explore.scip import placing, store
from gate.explore.scip.linking import Linker
from gate.explore.scip.messages import Index
from gate.graph.graph import Graph
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import counted, listed


@dataclass(frozen=True)
class Summary:
    """What one index gave."""

    tool: str
    files: int
    edges: int
    changed: tuple[str, ...]  # since the index was made, and so left out
    unknown: int  # documents that are not among the source files

    def __str__(self) -> str:
        parts = [f"{self.tool} gave {counted(self.edges, 'edge')} in {counted(self.files, 'file')}"]
        if self.changed:
            parts.append(f"left out {listed(self.changed, limit=3)}, changed since it ran")
        if self.unknown:
            parts.append(f"passed over {counted(self.unknown, 'file')} that gate does not read")
        return "; ".join(parts)


class Loaded(NamedTuple):
    """An index that has been read, and is not yet stored."""

    summary: Summary
    files: list[store.Indexed]

    def save(self, graph: Graph, home: str) -> Summary:
        store.save(graph, home, self.summary.tool, self.files)
        return self.summary


def read(graph: Graph, file: str) -> Loaded:
    index = Index(file)
    folder = placing.folder_of(index.root, index.paths, graph.keys)
    named = [paths.join(folder, path) for path in index.paths]
    ours = {number: path for number, path in enumerate(named) if path in graph.keys}
    if not ours:
        raise GateError(
            f"{file} is another project's index: this one has no {listed(index.paths, 'or', 1)}; "
            "run the indexer here"
        )
    graph.load(ours.values())
    linker, changed = Linker(graph), set[str]()
    for number, path in ours.items():
        document = index.document(number)
        placed = placing.place(document, graph.text(path))
        if placed is None:
            changed.add(path)
        else:
            linker.add(path, placed, document.implements)
    fresh = sorted(set(ours.values()) - changed)
    if not fresh:
        raise GateError(
            f"{file} fits none of these files, such as {min(changed)}: it is another project's, or "
            "they have changed; run the indexer again"
        )
    files = [store.Indexed(path, linker.edges(path), linker.settled(path)) for path in fresh]
    edges = {edge[:3] for each in files for edge in each.edges}
    unknown = len(set(named) - set(ours.values()))
    tool = index.tool or "the indexer"
    return Loaded(Summary(tool, len(fresh), len(edges), tuple(sorted(changed)), unknown), files)
