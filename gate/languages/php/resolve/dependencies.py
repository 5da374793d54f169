"""The packages that a `composer.json` requires."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from gate.graph.dependencies import Dependencies, Imported, Need, squeezed
from gate.graph.graph import Graph
from gate.languages.php.names import Name
from gate.languages.php.resolve.composer import Composer
from gate.support import paths
from gate.support.nested import table, value_at
from gate.support.text import to_bytes
from gate.syntax import facts, formats


class PhpDependencies(Dependencies):
    """Ties a namespace to a package by the lockfile, the catalogue, or the vendor's name."""

    FAMILY, SEPARATOR = "php", "\\"

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._composer = Composer(graph.snapshot)
        self._locked = cache(self._read_lock)

    def imported(self, path: str) -> Iterator[Imported]:
        """A `use` loads nothing, so only what the code then names counts."""
        found = self.graph.facts(path)
        lines = {name.full: each.line for each in found.imports if (name := Name.of(each.expr))}
        for each in found.references:
            name = Name.of(each.expr)
            if name and name.space and name.kind == "class" and not each.guards & facts.GUARDS_NAME:
                is_probed = name.leaf in found.outline.probes
                yield Imported(name.full, lines.get(name.full, each.line), is_probed)

    def need(self, path: str, imported: Imported) -> Need | None:
        name = imported.name
        files = (paths.child(folder, "composer.json") for folder in paths.ancestors(path))
        around = [file for file in files if file in self.snapshot.entries]
        if not around or self._composer.claiming(name) or self.catalogue.is_ambient(name):
            return None
        for manifest in around:
            declared, locked = self.declared_in(manifest), self._locked(paths.parent(manifest))
            holders = [p for p in self._installed(manifest) if name.startswith(locked[p][0])]
            if package := min(holders, default=None) or self.supplier(declared, name, _resembles):
                return Need(package, manifest, True)
        declared = {each for manifest in around for each in self.declared_in(manifest)}
        vendor = name.partition("\\")[0]
        if not declared or self.graph.declaring(name.rpartition("\\")[2].lower(), self.FAMILY):
            return None
        known = self.catalogue.package_with(name)
        locked = self._locked(paths.parent(around[0]))
        packages = (each for each in declared if "/" in each)
        is_closed = all(each in locked or self.catalogue.knows(each) for each in packages)
        package = (known or vendor).rstrip("*/-")
        return Need(package, around[0], False, not known, is_sure=bool(known) or is_closed)

    def declared_in(self, manifest: str) -> set[str]:
        data = self.read(manifest, formats.json_object)
        keys = ("require", "require-dev", "suggest", "replace", "provide")
        return {name for key in keys for name in table(data, key)}

    def importers(self, packages: Collection[str]) -> list[str]:
        """A namespace's capitals cannot be told from its package's name."""
        words = {word for package in packages for word in self.words(package)}
        for locked in map(self._locked, self._composer.packages):
            spaces = (space for each in packages if each in locked for space in locked[each][0])
            words.update(space.partition("\\")[0] for space in spaces)
        pattern = re.compile(to_bytes("|".join(map(re.escape, sorted(words)))), re.IGNORECASE)
        return self.graph.matching(pattern.search, self.graph.family(self.FAMILY)) if words else []

    def _installed(self, manifest: str) -> set[str]:
        """The locked packages that those declared lead to. A stale lockfile may hold others."""
        locked = self._locked(paths.parent(manifest))
        found, fresh = set[str](), self.declared_in(manifest) & locked.keys()
        while fresh:
            found |= fresh
            fresh = {other for each in fresh for other in locked[each][1]} & locked.keys() - found
        return found

    def _read_lock(self, folder: str) -> dict[str, tuple[tuple[str, ...], list[str]]]:
        """Each package's namespaces, and the packages that it requires."""
        data = self.read(paths.child(folder, "composer.lock"), formats.json_object)
        groups = (value_at(data, key) for key in ("packages", "packages-dev"))
        return {
            str(value_at(each, "name")): (
                tuple(p for key in ("psr-4", "psr-0") for p in table(each, "autoload", key) if p),
                list(table(each, "require")),
            )
            for group in groups
            for each in (group if isinstance(group, list) else ())
        }


def _resembles(package: str, name: str) -> bool:
    """A vendor's packages often require each other, so any of them will do."""
    first = squeezed(name.partition("\\")[0])
    parts = [squeezed(part) for part in re.split("/|^ext-", package) if part]
    return package != "php" and any(first in part or part in first for part in parts if part)


DEPENDENCIES = PhpDependencies
