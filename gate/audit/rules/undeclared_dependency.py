"""`undeclared-dependency`: code imports a package that its manifest lacks, or no longer has."""

import re
from collections.abc import Iterator

from gate.audit.rules.inputs import Inputs
from gate.graph.graph import Graph
from gate.languages.manifests import MANIFESTS
from gate.model import Finding
from gate.support import paths
from gate.syntax import facts


def check(inputs: Inputs) -> Iterator[Finding]:
    importers: dict[str, list[str]] = {}
    for path, version in inputs.diff.after.items():
        own = inputs.diff.base_path(path)
        is_in_place = own is not None and paths.parent(own) == paths.parent(path)
        known = _named(inputs.base, own) if own and is_in_place else set()
        if version.language.family in MANIFESTS and not _named(inputs.head, path) <= known:
            importers.setdefault(version.language.family, []).append(path)
    others = [p for p in inputs.diff.paths if not inputs.head.key(p) or p.endswith(_PROGRAMS)]
    for family, pattern in MANIFESTS.items():
        manifests = [path for path in others if re.search(rf"(?:^|/)(?:{pattern})$", path)]
        if manifests or family in importers:
            from gate.audit.undeclared import Undeclared

            yield from Undeclared(inputs, family, manifests).find(importers.get(family, []))


_PROGRAMS = ("setup.py", "conanfile.py")  # manifests that are source too


def _named(graph: Graph, path: str) -> set[object]:
    """What a file may take from outside. Where imports run no code, a full name needs none."""
    found = graph.facts(path)
    named: set[object] = {(each.module, each.expr, each.guards) for each in found.imports}
    if graph.key(path) and not graph.language(path).import_style.runs_code:
        named.update(facts.subject(each.expr) for each in found.references if each.expr[2:])
        named.update(mark for symbol in found.symbols for mark in symbol.decorators)
    return named
