"""Print branch coverage by folder. `coverage report` blends branches with lines."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from coverage import Coverage

PACKAGE = Path(__file__).resolve().parents[2] / "gate"


@cache
def _measured():
    coverage = Coverage()
    coverage.load()
    return coverage


def _count(file):
    exits = _measured().branch_stats(str(file)).values()
    return Counter(all=sum(total for total, _ in exits), taken=sum(taken for _, taken in exits))


def main():
    files, folders = sorted(PACKAGE.rglob("*.py")), {}
    with ProcessPoolExecutor() as pool:
        for file, count in zip(files, pool.map(_count, files, chunksize=16), strict=True):
            folders.setdefault(file.relative_to(PACKAGE).parts[0], Counter()).update(count)
    folders["branches"] = sum(folders.values(), Counter())
    for name, count in folders.items():
        if total := count["all"]:
            print(f"{name:<14}{count['taken']:>6} of {total:>6}{count['taken'] / total:>8.1%}")


if __name__ == "__main__":
    main()
