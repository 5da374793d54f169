"""How often a "usual companion" is right, replayed over a repository's latest commits.

    python -m benchmarks.companions CHECKOUT... [--commits 1000]

Each commit is judged by those before it alone. The cache goes to a temporary folder.
"""

import argparse
import os
import tempfile
from collections import Counter

from gate.explore.history.companions import LOOK_BACK, CoChanges
from gate.explore.history.log import Log
from gate.git.repository import Repository


def replay(together: CoChanges, count: int) -> Counter[str]:
    totals: Counter[str] = Counter()
    for files in [files for files in together.files.values() if files][:count]:
        for path in files:
            del together.commits[path][0]  # newest first, so this is the commit itself
        expected = {found.path for path in files for found in together.usual(path)}
        totals.update(commits=1, hinted=bool(expected - files))
        totals.update(expected=len(expected), came=len(expected & files))
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+")
    parser.add_argument("--commits", type=int, default=1000)
    options = parser.parse_args()
    for checkout in options.checkouts:
        with tempfile.TemporaryDirectory() as cache, Repository(checkout) as repository:
            os.environ["GATE_CACHE_DIR"] = cache
            head = repository.head
            log = Log(repository, repository.commit(head), head, LOOK_BACK)
            totals = replay(CoChanges(log), options.commits)
        print(
            f"{os.path.basename(repository.root)}: of {totals['expected']} companions expected, "
            f"{totals['came']} were in the commit; {totals['hinted']} of {totals['commits']} "
            "commits would have had a hint"
        )


if __name__ == "__main__":
    main()
