"""The calls that a SCIP index adds, scored against the TypeScript compiler.

    python -m benchmarks.scip CHECKOUT INDEX [--truth FILE] [--show N]

Only the files that the index covers are scored. The checkout's own cache is left alone.
"""

import argparse
import copy
import json
import os
import resource
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.accuracy import Score, score_calls
from benchmarks.exported import Exported, exported
from benchmarks.oracles import Truth, output, typescript
from gate.explore.query.session import Session
from gate.explore.scip.store import Compiled
from gate.model import symbol_id


def as_queries_see_it(checkout: Path, graph: Exported) -> tuple[int, set[str]]:
    """Put the queries' calls in place of the export's. Gives the guesses, and the indexed files."""
    with Session(str(checkout)) as session, session.now() as code:
        links = [link for uses in code.edges.everything.values() for link in uses]
        indexed = set(Compiled(code.graph).files())
    graph.calls = {}
    for link in sorted(links):
        if link.kind == "calls" and link.confidence == "resolved":
            pair = symbol_id(*link.source), symbol_id(*link.target)
            graph.calls.setdefault(pair, []).append((link.path, link.line))
    return len({link[:3] for link in links if link.origin == "name"}), indexed


def children_cpu() -> float:
    if sys.platform == "win32":
        sys.exit("this needs the CPU time of child processes, which Windows does not give")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("--truth", type=Path, metavar="FILE", help="keeps the compiler's answer")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="samples of each kind")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    is_kept = options.truth and options.truth.exists()
    truth = Truth.load(options.truth) if is_kept else typescript.truth(checkout)
    if options.truth and not is_kept:
        truth.save(options.truth)

    graphs: dict[str, Exported] = {}
    guesses = []
    with tempfile.TemporaryDirectory(prefix="gate-benchmark-") as cache:
        os.environ["GATE_CACHE_DIR"] = cache
        for side in ("alone", "with the index"):
            if side != "alone":
                start = children_cpu()
                command = ("index", "--scip", options.index.resolve(), "--format", "json")
                said = json.loads(output(sys.executable, "-m", "gate", *command, cwd=checkout))
                print(f"{said['scip'][0]}, in {children_cpu() - start:.1f} s of CPU")
            graphs[f"export, {side}"] = whole = Exported(
                checkout, exported(checkout, "--with", "scip")
            )
            graphs[f"queries, {side}"] = queried = copy.copy(whole)
            guessed, indexed = as_queries_see_it(checkout, queried)
            guesses.append(guessed)

    truth = replace(truth, files=truth.files & indexed)
    scores: dict[str, Score] = {name: score_calls(graphs[name], truth) for name in sorted(graphs)}
    for line in scores["queries, with the index"].disagreements("call", options.show):
        print(line)
    print(f"{len(truth.files):,} files, by {truth.tools}")
    for name, score in scores.items():
        print(score.summary(name))
    print(f"edges guessed by name: {guesses[0]:,} alone, {guesses[1]:,} with the index")


if __name__ == "__main__":
    main()
