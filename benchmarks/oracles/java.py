"""Java, as javac attributes it. Libraries that are not on CLASSPATH are done without."""

import re
from pathlib import Path, PurePosixPath

from benchmarks.oracles import Truth, output, tracked

_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)


def truth(checkout: Path) -> Truth:
    found = Truth(output("javac", "-version", cwd=checkout).strip(), set(), set(), set())
    program = Path(__file__).with_name("JavaOracle.java")
    for sources, reported in _compilations(checkout).items():
        given = "".join(f"{'+' if path in reported else '-'}{path}\n" for path in sorted(sources))
        found.read_rows(output("java", program, cwd=checkout, given=given).splitlines())
    return found


def _compilations(checkout: Path) -> dict[frozenset[str], set[str]]:
    """What to compile together, and for whose sake. A module's own class hides its namesakes."""
    manifests = tracked(checkout, "pom.xml", "build.gradle", "build.gradle.kts")
    roots = {PurePosixPath(manifest).parent for manifest in manifests}
    modules: dict[PurePosixPath | None, dict[tuple[str, str], str]] = {}
    for path in map(PurePosixPath, tracked(checkout, ".java")):
        if path.name != "module-info.java":
            package = _PACKAGE.search((checkout / path).read_text(errors="replace"))
            root = next((folder for folder in path.parents if folder in roots), None)
            modules.setdefault(root, {})[package[1] if package else "", path.name] = str(path)
    everything = {name: path for own in modules.values() for name, path in own.items()}
    compilations: dict[frozenset[str], set[str]] = {}
    for own in modules.values():
        compilations.setdefault(frozenset((everything | own).values()), set()).update(own.values())
    return compilations
