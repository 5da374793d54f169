"""What labels, resources, packages and a compiler's index add to `gate export`."""

from collections.abc import Iterable, Iterator

from gate.explore.export.records import Record, edge_record
from gate.explore.labels import labelled
from gate.explore.related import records as packages
from gate.explore.resources.reading import resources_of
from gate.explore.scip.guesses import is_refuted
from gate.explore.scip.store import Compiled
from gate.graph.graph import Graph
from gate.model import SymbolId, symbol_id
from gate.specs.policy.config import Policy

_Sites = dict[tuple[str, str, str], list[tuple[str, int]]]  # by kind or relation, and both ends


def with_reach(records: Iterable[Record], graph: Graph, policy: Policy) -> Iterator[Record]:
    """The graph's own records, labelled, and then those of resources and packages."""
    labels = {symbol_id(*key): marks for key, marks in labelled(graph, policy.labels).items()}
    for record in records:
        if record["type"] == "symbol" and record["id"] in labels:
            record = {**record, "labels": [mark._asdict() for mark in labels[record["id"]]]}
        yield record
    yield from _resources(graph, policy)
    yield from packages.records(graph)


def sharpened(records: Iterable[Record], graph: Graph) -> Iterator[Record]:
    """With a compiler's edges, and without the guesses that it has settled."""
    compiled = Compiled(graph)
    added: _Sites = {}
    for kind, source, target, _, _, path, line in compiled.everything():
        added.setdefault((kind, symbol_id(*source), symbol_id(*target)), []).append((path, line))
    for record in records:
        confidence = record.get("confidence") if compiled.stamp else None
        if confidence == "resolved":
            for kind in (record["kind"], "references"):
                added.pop((kind, record["from"], record["to"]), None)
        elif confidence == "guessed":
            path, _, name = record["to"].partition("::")
            places = ((site["path"], site["line"]) for site in record["sites"])
            is_wrong = all(is_refuted(graph, compiled, SymbolId(path, name), *at) for at in places)
            is_wrong = is_wrong and record["count"] == len(record["sites"])
            if is_wrong or (record["kind"], record["from"], record["to"]) in added:
                continue
        yield record
    for key, sites in sorted(added.items()):
        yield {**edge_record(*key, "resolved", sites), "origin": "scip"}


def _resources(graph: Graph, policy: Policy) -> Iterator[Record]:
    found = resources_of(graph, lambda path: not policy.is_excluded(path))
    ties: _Sites = {}
    for id in sorted(found.declared):
        yield {"type": "resource", **vars(found.declared[id])}
    for tie in found.ties:
        ties.setdefault((tie.relation, tie.source, tie.target), []).append((tie.path, tie.line))
    for (relation, source, target), sites in sorted(ties.items()):
        yield {**edge_record("resource", source, target, "resolved", sites), "relation": relation}
