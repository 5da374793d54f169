"""Time gate on a Django checkout, side by side with import-linter.

    python -m benchmarks.speed DJANGO_CHECKOUT [--runs 15]

Whole processes are timed, in turns, with bytecode compiled. Linux only: memory is read from /proc.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from tree_sitter_language_pack import get_parser

from benchmarks.checkout import Clone, cloned

_BIN = Path(sys.executable).parent
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
_CONTRACT = """\
[importlinter]
root_package = django

[importlinter:contract:acyclic]
name = acyclic
type = acyclic_siblings
ancestors = django
"""
_EDITED = "django/contrib/admin/options.py"
_EDITS: dict[str, Callable[[str], str]] = {
    "a changed line": lambda text: text.replace("list_per_page = 100", "list_per_page = 50"),
    "an added import": lambda text: f"{text}\nfrom django.db.models import query\n",
    "a removed import": lambda text: text.replace("import copy\n", "").replace("copy.", "json."),
}


def _seconds(argv: Sequence[str | Path], folder: str, statuses: Sequence[int]) -> float:
    start = time.perf_counter()
    done = subprocess.run(argv, cwd=folder, env=_ENVIRONMENT, capture_output=True)
    if done.returncode not in statuses:
        sys.exit(
            f"{argv[0]} exited with {done.returncode}:\n{(done.stdout + done.stderr).decode()}"
        )
    return time.perf_counter() - start


def _resident_megabytes(process: int) -> float:
    """Of a process and all below it. Shared pages count once for each, so this errs high."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        tasks = Path(f"/proc/{process}/task").iterdir()
        children = [int(pid) for task in tasks for pid in (task / "children").read_text().split()]
        return pages * resource.getpagesize() / 1e6 + sum(map(_resident_megabytes, children))
    return 0


def cold_index(clone: Clone) -> None:
    sources = [path.read_bytes() for path in Path(clone.folder).rglob("*.py")]
    parser, rows = get_parser("python"), []
    for _ in range(3):
        start = time.process_time()
        for source in sources:
            parser.parse(source)
        parsing = time.process_time() - start
        before, start, peak = sum(os.times()[2:4]), time.perf_counter(), 0.0
        argv = (_BIN / "gate", "index", "--force")
        with subprocess.Popen(
            argv, cwd=clone.folder, env=_ENVIRONMENT, stdout=subprocess.PIPE
        ) as run:
            while run.poll() is None:
                peak = max(peak, _resident_megabytes(run.pid))
                time.sleep(0.05)
        if run.returncode:
            sys.exit("gate index failed")
        rows.append((sum(os.times()[2:4]) - before, time.perf_counter() - start, peak, parsing))
    cpu, wall, memory, parsing = map(statistics.median, zip(*rows, strict=True))
    print(f"cold index: {cpu:.1f} s of CPU, {wall:.1f} s elapsed, {memory:.0f} MB")
    print(f"parsing {len(sources):,} Python files alone: {parsing:.1f} s of CPU")


def warm_check(clone: Clone, runs: int) -> None:
    Path(clone.folder, ".importlinter").write_text(_CONTRACT)
    file = Path(clone.folder, _EDITED)
    original = file.read_text()
    for name, edit in _EDITS.items():
        if edit(original) == original:
            sys.exit(f"{_EDITED} is not Django 5.2's")
        ours, theirs = [], []
        for run in range(runs + 1):
            # New content each time: the staged blob is never in the cache, as at a real commit.
            file.write_text(f"{edit(original)}# {run}\n")
            clone.git("add", _EDITED)
            ours.append(_seconds((_BIN / "gate", "check", "--staged"), clone.folder, [0]))
            theirs.append(_seconds((_BIN / "lint-imports",), clone.folder, [0, 1]))
        gate, peer = statistics.median(ours[1:]), statistics.median(theirs[1:])
        print(
            f"warm check, {name}: {gate:.2f} s; lint-imports {peer:.2f} s; ratio {gate / peer:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    with cloned(options.checkout) as clone:
        cold_index(clone)
        warm_check(clone, options.runs)


if __name__ == "__main__":
    main()
