"""Where rust-analyzer says that each token is defined. Registry crates are done without."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.oracles import output

_STANDARD = ("core", "alloc", "std")  # each needs those before it
_LIBRARIES = {"lib", "rlib", "dylib", "proc-macro"}


class Position(NamedTuple):
    path: str  # absolute if outside the checkout
    row: int  # from 0
    column: int  # in UTF-16 units


class Definition(NamedTuple):
    at: Position
    is_file: bool  # a crate, or a module with a file of its own


def definitions(copy: Path) -> dict[Position, set[Definition]]:
    (copy / "rust-project.json").write_text(json.dumps(_project(copy)))
    offline = ("env", "CARGO_NET_OFFLINE=true", "RA_LOG=off")
    lsif = output(*offline, "rust-analyzer", "lsif", "rust-project.json", cwd=copy)
    vertices: dict[int, Any] = {}
    edges: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for entry in map(json.loads, lsif.splitlines()):
        if entry["type"] == "edge":
            edges[entry["label"]][entry["outV"]] += entry.get("inVs") or [entry["inV"]]
        elif entry["label"] in ("document", "range"):
            vertices[entry["id"]] = entry
    places: dict[int, Definition] = {}
    for document, ranges in edges["contains"].items():
        path = vertices[document]["uri"].removeprefix("file://").removeprefix(f"{copy}/")
        for key in ranges:
            start, end = vertices[key]["start"], vertices[key]["end"]
            at = Position(path, start["line"], start["character"])
            places[key] = Definition(at, at[1:] == (0, 0) and end["line"] > 0)
    found: dict[Position, set[Definition]] = defaultdict(set)
    for key, results in edges["next"].items():
        for result in edges["textDocument/definition"][results[0]]:
            found[places[key].at] |= {places[item] for item in edges["item"][result]}
    return found


def _project(copy: Path) -> dict[str, Any]:
    """The crate graph, written out since cargo resolves none offline. Every feature is on."""
    metadata = ("cargo", "metadata", "--no-deps", "--offline", "--format-version=1")
    packages = json.loads(output(*metadata, cwd=copy))["packages"]
    targets = [(package, target) for package in packages for target in package["targets"]]
    libraries = {
        package["name"]: {"crate": index, "name": target["name"].replace("-", "_")}
        for index, (package, target) in enumerate(targets)
        if _LIBRARIES.intersection(target["kind"])
    }
    crates = []
    for package, target in targets:
        own = [] if _LIBRARIES.intersection(target["kind"]) else [{"name": package["name"]}]
        needed = [*own, *(d for d in package["dependencies"] if d.get("path"))]
        crates.append(
            {
                "root_module": target["src_path"],
                "edition": target["edition"],
                "cfg": [
                    "test",
                    "debug_assertions",
                    *(f'feature="{f}"' for f in package["features"]),
                ],
                "deps": [
                    library | ({"name": d["rename"].replace("-", "_")} if d.get("rename") else {})
                    for d in needed
                    if (library := libraries.get(d["name"]))
                ],
                "source": {"include_dirs": [str(copy)], "exclude_dirs": []},
            }
        )
    return {**_sysroot(copy), "crates": crates}


def _sysroot(copy: Path) -> dict[str, Any]:
    own = output("rustc", "--print", "sysroot", cwd=copy).strip()
    for root in (own, "/usr"):
        if (sources := Path(root, "lib/rustlib/src/rust/library")).is_dir():
            crates = [
                {
                    "display_name": name,
                    "root_module": str(sources.resolve() / name / "src/lib.rs"),
                    "edition": "2024",
                    "deps": [{"crate": n, "name": _STANDARD[n]} for n in range(index)],
                    "is_workspace_member": False,
                }
                for index, name in enumerate(_STANDARD)
            ]
            places = {"sysroot": root, "sysroot_src": str(sources.resolve())}
            return {**places, "sysroot_project": {"crates": crates}}
    raise SystemExit("The standard library's source is needed: install rust-src.")
