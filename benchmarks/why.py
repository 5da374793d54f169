"""Hold `gate why` against `git log -L`, and time reading a history, on a Python repository.

    python -m benchmarks.why FLASK_CHECKOUT [--source src/] [--symbols 20] [--seed 2] [--runs 41]

Nothing of gate judges the expected side. Python's own `ast` gives each function's lines, and says
which of git's commits left the function's code as it was. Git follows lines, not functions,
so where the two differ, a search for functions of that name says whether the commit changed one.
Times are CPU, children included.
"""

import argparse
import ast
import io
import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import textwrap
import time
import tokenize
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.checkout import Clone, cloned

_GATE = str(Path(sys.executable).parent / "gate")
_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "GATE_CACHE_DIR")
}
_LEAST_LINES = 5
_DIRECTIVE = re.compile(r"#\s*(noqa|type:|pyright:|pragma|pylint:|fmt:)")


class Function(NamedTuple):
    path: str
    name: str
    first: int
    last: int


def _functions(path: str, node: ast.Module | ast.ClassDef, outer: str = "") -> Iterator[Function]:
    for child in node.body:
        if isinstance(child, ast.ClassDef):
            yield from _functions(path, child, f"{outer}{child.name}.")
        elif isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            first = min(part.lineno for part in (child, *child.decorator_list))
            yield Function(path, outer + child.name, first, child.end_lineno or first)


def _sample(clone: Clone, source: str, count: int, seed: int) -> list[Function]:
    """Overloads and setters are left out: they have no one range of lines to give git."""
    texts = clone.texts("HEAD", (".py",))
    found = [
        f for p in sorted(texts) if p.startswith(source) for f in _functions(p, ast.parse(texts[p]))
    ]
    definitions = Counter(f[:2] for f in found)
    fit = [f for f in found if definitions[f[:2]] == 1 and f.last - f.first + 1 >= _LEAST_LINES]
    return sorted(random.Random(seed).sample(fit, count))


def _code(text: str) -> object:
    """What is left without layout, docstrings, and the comments that no tool obeys."""
    text = "if 1:\n" + textwrap.indent(text, " ")
    text = re.sub(r"(?m)(except [\w.]+), (\w+):", r"\1 as_python_2 \2:", text)
    try:
        tree = ast.parse(text.replace("as_python_2", "and python_2 as"))
        tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    except (SyntaxError, tokenize.TokenError):
        return text.split()  # git's range no longer holds whole statements
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node):
            del node.body[0]
    comments = [t.string for t in tokens if t.type == tokenize.COMMENT]
    return ast.dump(tree), ["".join(c.split()) for c in comments if _DIRECTIVE.search(c)]


def _expected(clone: Clone, function: Function) -> tuple[list[str], list[str]]:
    """The commits of `git log -L` that changed the code, and those that did not."""
    span = f"-L{function.first},{function.last}:{function.path}"
    real: list[str] = []
    cosmetic: list[str] = []
    for entry in clone.git("log", span, "--format=%x00%H %P", "--no-color").split("\0")[1:]:
        header, _, patch = entry.partition("\n")
        commit, *parents = header.split()
        hunks = [hunk.partition("\n")[2] for hunk in re.split(r"(?m)^@@ ", patch)[1:]]
        rows = "".join(hunks).split("\n")
        old, new = ("\n".join(r[1:] for r in rows if r[:1] in (" ", side)) for side in "-+")
        if parents[1:]:  # git shows no patch for a merge
            is_cosmetic = _leaves_alone(clone, commit, function.name)
        else:
            is_cosmetic = _code(old) == _code(new)
        (cosmetic if is_cosmetic else real).append(commit)
    return real, cosmetic


def _leaves_alone(clone: Clone, commit: str, name: str) -> bool:
    """Whether every function of that name, in any file, has the code that it has in a parent."""
    leaf = name.rpartition(".")[2]
    pattern = rf"(?m)^(?: *@.*\n)*( *)(?:async )?def {leaf}\(.*\n(?:(?:\1[ )].*)?\n)*"

    def versions(revision: str) -> list[str]:
        texts = (t for t in clone.texts(revision, (".py",)).values() if f"def {leaf}(" in t)
        found = (textwrap.dedent(match[0]) for t in texts for match in re.finditer(pattern, t))
        return sorted(repr(_code(text)) for text in found)

    return versions(commit) in map(versions, clone.git("rev-parse", f"{commit}^@").split())


def agreement(clone: Clone, functions: Sequence[Function]) -> None:
    totals: Counter[str] = Counter()
    cold, warm = [], []
    for function in functions:
        real, cosmetic = _expected(clone, function)
        name = f"{function.path}::{function.name}"
        argv = [_GATE, "why", name, "--limit", "500", "--format", "json"]
        shutil.rmtree(os.path.join(clone.folder, ".git", "gate"), ignore_errors=True)
        cold.append(_cpu_seconds(argv, clone.folder))
        warm.append(_cpu_seconds(argv, clone.folder))
        answer = json.loads(subprocess.check_output(argv, cwd=clone.folder, env=_ENVIRONMENT))
        named = [each["commit"] for each in answer["commits"]["items"]]
        missing = [commit for commit in real if commit not in named]
        extra = [commit for commit in named if commit not in real]
        totals.update(git=len(real) + len(cosmetic), cosmetic=len(cosmetic), expected=len(real))
        totals.update(missing=len(missing), extra=len(extra), equal=not missing and not extra)
        print(
            f"{name}: git {len(real)} and {len(cosmetic)} cosmetic; gate {len(named)}", flush=True
        )
        for side, commits in (("only git", missing), ("only gate", extra)):
            for commit in commits:
                verdict = "same" if _leaves_alone(clone, commit, function.name) else "changed"
                totals[f"{side}, {verdict} by name"] += 1
                about = clone.git("log", "-1", "--format=%h %as %s", commit).strip()
                print(f"    {side}, {verdict} by name: {about[:80]}")
    print(f"{len(functions)} symbols:", ", ".join(f"{n} {what}" for what, n in totals.items()))
    for label, seconds in (("no cache", cold), ("cached", warm)):
        print(
            f"`why`, {label}: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s"
        )


def _cpu_seconds(argv: Sequence[str], folder: str) -> float:
    if sys.platform == "win32":
        sys.exit("this needs the CPU time of child processes, which Windows does not give")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(argv, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timing(clone: Clone, runs: int) -> None:
    """The whole process of a question that needs every commit and every path."""
    question = [_GATE, "query", "owners", "."]
    labels = ("git log --name-status", "no cache", "cached", "of which start-up")
    times: dict[str, list[float]] = {label: [] for label in labels}
    time.sleep(1)  # git hashes every file anew until the index is younger than they are
    clone.git("status")
    for _ in range(runs):
        plain, cold, warm, idle = times.values()
        plain.append(_cpu_seconds(["git", "log", "--name-status"], clone.folder))
        shutil.rmtree(os.path.join(clone.folder, ".git", "gate"), ignore_errors=True)
        cold.append(_cpu_seconds(question, clone.folder))
        warm.append(_cpu_seconds(question, clone.folder))
        idle.append(_cpu_seconds([_GATE, "query", "notes"], clone.folder))  # it reads no history
    print(f"{clone.git('rev-list', '--count', 'HEAD').strip()} commits, median of {runs}:")
    medians = {label: statistics.median(seconds) for label, seconds in times.items()}
    for label, seconds in medians.items():
        print(f"    {label}: {seconds:.2f} s, {seconds / medians['git log --name-status']:.2f} x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("--source", default="src/")
    parser.add_argument("--symbols", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--runs", type=int, default=41)
    options = parser.parse_args()
    with cloned(options.checkout) as clone:
        if options.runs:
            timing(clone, options.runs)
        if options.symbols:
            agreement(clone, _sample(clone, options.source, options.symbols, options.seed))


if __name__ == "__main__":
    main()
