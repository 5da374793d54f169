"""Score `gate export` on a checkout against the language's own tools.

    python -m benchmarks.accuracy LANGUAGE CHECKOUT [--truth FILE] [--show N]

Imports are scored as pairs of files, and `resolved` calls as pairs of symbols. Calls are scored
twice: as `export` gives them, and as audits resolve them, without following values.
"""

import argparse
import importlib
import pkgutil
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import oracles
from benchmarks.exported import Exported, Pair, audited, exported, leaf_of, path_of
from benchmarks.oracles import Site, Truth


@dataclass
class Score:
    """Each side's edges, with a place where each can be read."""

    ours: dict[Pair, str] = field(default_factory=dict)
    theirs: dict[Pair, str] = field(default_factory=dict)
    unscored: set[Pair] = field(default_factory=set)

    def disagreements(self, label: str, most: int) -> list[str]:
        extra, missing = self.ours.keys() - self.theirs, self.theirs.keys() - self.ours
        lines = []
        for kind, pairs, places in (("extra", extra, self.ours), ("missing", missing, self.theirs)):
            sample = random.Random(0).sample(sorted(pairs), min(most, len(pairs)))
            lines += [f"{kind} {label}: {places[pair]} -> {pair[1]}" for pair in sorted(sample)]
        frequent = Counter(target for _, target in sorted(missing)).most_common(most)
        return lines + [f"{label} missed {n} times: {target}" for target, n in frequent if n > 1]

    def summary(self, label: str) -> str:
        ours, theirs = len(self.ours), len(self.theirs)
        both = len(self.ours.keys() & self.theirs)
        precision, recall = (f"{both / total:.2%}" if total else "n/a" for total in (ours, theirs))
        return (
            f"{label}: precision {precision}, recall {recall} "
            f"(gate {ours:,}, tools {theirs:,}, both {both:,}; {len(self.unscored):,} unscored)"
        )


def score_imports(graph: Exported, truth: Truth) -> Score:
    def scored(pairs: set[Pair]) -> dict[Pair, str]:
        return {(a, b): a for a, b in pairs if a != b and a in truth.files and b in truth.files}

    unscored = (graph.imports & truth.unresolved_imports) - truth.imports
    return Score(scored(graph.imports - unscored), scored(truth.imports), unscored)


def score_calls(graph: Exported, truth: Truth) -> Score:
    score = Score()
    edges = {
        (graph.canonical(source), target): sites
        for (source, target), sites in graph.calls.items()
        if sites[0][0] in truth.files and path_of(target) in truth.files
    }
    claimed = {(source, graph.called(target)) for source, target in edges}
    for call in sorted(truth.calls or ()):
        if call.path in truth.files and call.target_path in truth.files:
            callers, target = graph.callers(call), graph.target(call)
            caller = next((c for c in callers if (c, target) in claimed), callers[0])
            score.theirs.setdefault((caller, target), _place(call.path, call.line, caller))
    for (source, target), sites in edges.items():
        pair = source, graph.called(target)
        names = ("", leaf_of(target), leaf_of(pair[1]))
        judged = [at for at in sites if all(Site(*at, n) not in truth.unresolved for n in names)]
        if pair in score.theirs or judged:
            score.ours.setdefault(pair, _place(*(judged or sites)[0], source))
        else:
            score.unscored.add(pair)
    _merge_inherited_constructors(graph, edges, score)
    score.unscored -= score.ours.keys()
    return score


def _merge_inherited_constructors(
    graph: Exported, edges: dict[Pair, list[tuple[str, int]]], score: Score
) -> None:
    """`Child()` gives edges to `Child` and to `Base`'s constructor. The tool may name either."""
    classes: dict[tuple[str, int], list[Pair]] = {}
    for (source, target), sites in edges.items():
        for site in sites if graph.is_class(target) else ():
            classes.setdefault(site, []).append((source, graph.canonical(target)))
    for (source, target), sites in edges.items():
        inherited = source, graph.called(target)
        if graph.is_constructor(target) and (source, inherited[1]) not in edges:
            made = [pair for site in sites for pair in classes.get(site, ())]
            for pair in made if inherited in score.theirs else [inherited] if made else ():
                if pair not in score.theirs:
                    score.ours.pop(pair, None)


def _place(path: str, line: int, caller: str) -> str:
    return f"{path}:{line} in {caller.partition('::')[2] or 'the file'}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    known = [module.name for module in pkgutil.iter_modules(oracles.__path__)]
    parser.add_argument("language", choices=[name for name in known if "_" not in name])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--truth", type=Path, metavar="FILE", help="keeps the tools' answer")
    parser.add_argument("--show", type=int, default=10, metavar="N", help="samples of each kind")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    if options.truth and options.truth.exists():
        truth = Truth.load(options.truth)
    else:
        truth = importlib.import_module(f"{oracles.__name__}.{options.language}").truth(checkout)
        if options.truth:
            truth.save(options.truth)
    graph = Exported(checkout, exported(checkout))
    scores = {"import": score_imports(graph, truth)}
    if truth.calls is not None:
        scores["call"] = score_calls(graph, truth)
        scores["audit call"] = score_calls(Exported(checkout, audited(checkout)), truth)
    for label, score in scores.items():
        for line in score.disagreements(label, options.show):
            print(line)
    print(f"{len(truth.files):,} files, by {truth.tools}")
    for label, score in scores.items():
        print(score.summary(f"{label}s"))


if __name__ == "__main__":
    main()
