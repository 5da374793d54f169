"""Which of gate's guesses by name a compiler has shown to be wrong."""

from gate.explore.scip.store import Compiled
from gate.graph.graph import Graph
from gate.model import SymbolId


def is_refuted(graph: Graph, compiled: Compiled, guess: SymbolId, path: str, line: int) -> bool:
    """A guess stands where the compiler names an interface or a base, which it may implement."""
    owner, _, leaf = guess.name.rpartition(".")
    lineage = graph.names.lineage(guess.path, owner).classes
    if types := compiled.outside_types(path, line, leaf):
        # The other package may be one of this repository's that the index does not cover.
        return all(entry and entry.name.rpartition(".")[2] not in types for entry in lineage)
    named = {
        (file, name.rpartition(".")[0])
        for file, name in compiled.named_on(path, line)
        if name.endswith(f".{leaf}")
    }
    kinds = {
        symbol.kind for file, name in named for symbol in graph.facts(file).named.get(name, ())
    }
    is_concrete = bool(kinds) and kinds <= {"class", "struct"}
    return is_concrete and named.isdisjoint(lineage)
