"""Score gate's import edges inside one Python package against grimp's.

python -m benchmarks.imports CHECKOUT PACKAGE_FOLDER
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path, PurePosixPath

import grimp


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checkout", type=Path)
    parser.add_argument("package", type=PurePosixPath, help="such as django, or src/flask")
    options = parser.parse_args()
    package = options.package

    def module(path: str) -> str | None:
        if not path.startswith(f"{package}/") or not path.endswith(".py"):
            return None
        parts = PurePosixPath(path).relative_to(package.parent).with_suffix("").parts
        return ".".join(parts).removesuffix(".__init__")

    argv = (sys.executable, "-m", "gate", "export")
    exported = subprocess.run(argv, cwd=options.checkout, check=True, capture_output=True).stdout
    edges = (
        record
        for record in map(json.loads, exported.splitlines())
        if record.get("kind") == "imports"
    )
    pairs = ((module(edge["from"]), module(edge["to"])) for edge in edges)
    ours = {(source, target) for source, target in pairs if source and target}

    sys.path.insert(0, str((options.checkout / package.parent).resolve()))
    graph = grimp.build_graph(package.name, cache_dir=None)
    theirs = {
        (m, other) for m in graph.modules for other in graph.find_modules_directly_imported_by(m)
    }

    for label, differing in (("only gate", ours - theirs), ("only grimp", theirs - ours)):
        for source, target in sorted(differing):
            print(f"{label}: {source} -> {target}")
    shared = len(ours & theirs)
    print(f"gate {len(ours):,} edges, grimp {len(theirs):,}, both {shared:,}")
    print(f"precision {shared / len(ours):.2%}, recall {shared / len(theirs):.2%}")


if __name__ == "__main__":
    main()
