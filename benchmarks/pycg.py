"""Score `resolved` calls between the own functions of PyCG's micro-benchmark.

    python -m benchmarks.pycg CHECKOUT

Each snippet is exported as a repository of its own. PyCG's caller is the function whose body holds
a call, where gate's may be a variable or a decorated function, so callers are taken from the sites.
A lambda that gate has no symbol for counts as missed. Calls are scored twice: as `export` gives
them, and as audits resolve them, without following values.
"""

import argparse
import ast
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.accuracy import Score
from benchmarks.exported import audited, exported
from benchmarks.oracles import output
from gate.explore.export.records import Record


class Function(NamedTuple):
    name: str  # as PyCG writes it
    line: int
    body: range


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    snippets = parser.parse_args().checkout / "micro-benchmark" / "snippets"
    scores = {"call": Score(), "audit call": Score()}
    answers = sorted(snippets.glob("*/*/callgraph.json"))
    for answer in answers:
        _add_snippet(scores, answer, answer.parent.relative_to(snippets).as_posix())
    for kind, score in scores.items():
        for line in score.disagreements(kind, sys.maxsize):
            print(line)
    print(f"{len(answers)} snippets")
    for kind, score in scores.items():
        print(score.summary(f"{kind}s"))


def _add_snippet(scores: dict[str, Score], answer: Path, label: str) -> None:
    folder = answer.parent
    files = {
        path: list(_functions(ast.parse((folder / path).read_bytes()), _module(path), Counter()))
        for path in (file.relative_to(folder).as_posix() for file in folder.rglob("*.py"))
    }
    own = {function.name for functions in files.values() for function in functions}
    for caller, targets in json.loads(answer.read_text()).items():
        place = f"{label} {caller}"
        for score in scores.values():
            score.theirs.update({(place, target): place for target in own.intersection(targets)})
    with tempfile.TemporaryDirectory(prefix="gate-benchmark-") as scratch:
        shutil.copytree(folder, scratch, dirs_exist_ok=True)
        output("git", "init", "-q", cwd=Path(scratch))
        _add_calls(scores["call"], exported(Path(scratch)), files, label)
        _add_calls(scores["audit call"], audited(Path(scratch)), files, label)


def _add_calls(
    score: Score, records: list[Record], files: dict[str, list[Function]], label: str
) -> None:
    names = {
        record["id"]: function.name
        for record in records
        if record["type"] == "symbol" and record["kind"] != "class"
        for function in reversed(files[record["path"]])
        if function.line == record["line"]
    }
    for record in records:
        is_resolved = record.get("kind") == "calls" and record["confidence"] == "resolved"
        for site in record["sites"] if is_resolved and record["to"] in names else ():
            around = [f.name for f in files[site["path"]] if site["line"] in f.body]
            place = f"{label} {around[-1] if around else _module(site['path'])}"
            score.ours[place, names[record["to"]]] = place


def _module(path: str) -> str:
    return path.removesuffix(".py").replace("/", ".").removesuffix(".__init__")


def _functions(node: ast.AST, owner: str, lambdas: Counter[str]) -> Iterator[Function]:
    """Outermost first."""
    for child in ast.iter_child_nodes(node):
        name = owner
        if isinstance(child, ast.Lambda):
            lambdas[owner] += 1
            name = f"{owner}.<lambda{lambdas[owner]}>"
            # One among a call's arguments shares its line with a call that is not its own.
            is_alone = isinstance(node, ast.Assign)
            yield Function(name, child.lineno, range(child.lineno, child.lineno + is_alone))
        elif isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            name = f"{owner}.{child.name}"
            yield Function(name, child.lineno, range(child.lineno + 1, (child.end_lineno or 0) + 1))
        elif isinstance(child, ast.ClassDef):
            name = f"{owner}.{child.name}"
        yield from _functions(child, name, lambdas)


if __name__ == "__main__":
    main()
