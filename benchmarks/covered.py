"""Whether a real coverage file's entries are placed on their source files.

    python -m benchmarks.covered CHECKOUT FILE...

The whole head is taken as the change. It prints gate's count of lines that did not run, beside
the count that the file gives with no placing at all.
"""

import argparse

from gate.audit.diff.symbols import Diff
from gate.audit.workspace import Workspace
from gate.run.results import coverage
from gate.run.results.uncovered import ChangedLines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    with Workspace(options.checkout, cached=False) as workspace:
        repository = workspace.repository
        sides = (workspace.graph(repository.commit(side)) for side in (None, repository.head))
        lines = ChangedLines(repository, Diff(next(sides), next(sides)))
        for path in options.files:
            entries = coverage.read(path)
            found = lines.coverage({path: entries})
            placed = {lines.meant(entry, path) for entry in entries} - {None}
            missed = sum(len(each.lines) for each in found.uncovered)
            own = sum(not span.has_run for entry in entries for span in set(entry.spans))
            print(f"{path}: {len(placed)} of {len(entries)} files placed; {found}")
            print(f"    not run: {missed} lines; by the file, {own} lines or blocks")


if __name__ == "__main__":
    main()
