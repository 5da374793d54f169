"""Composer's manifests: where a class is loaded from, and whose namespace a name is in."""

import re
from functools import cached_property
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.support.nested import strings, table
from gate.syntax import formats


class Prefix(NamedTuple):
    """A namespace, and the folder from which its classes are autoloaded."""

    namespace: str
    folder: str
    is_psr4: bool


class Package(NamedTuple):
    """What one `composer.json` autoloads, provides and requires."""

    prefixes: tuple[Prefix, ...]
    listed: tuple[str, ...]  # the files and folders of `classmap` and `files`
    provides: frozenset[str]
    requires: frozenset[str]


class Composer:
    """The Composer packages of a snapshot, and where they would load a class from."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def packages(self) -> dict[str, Package]:
        """By folder."""
        files = sorted(self._snapshot.named("composer.json"))
        return {paths.parent(path): self._read(path) for path in files}

    @cached_property
    def outside(self) -> set[str]:
        """The required packages that the repository does not hold itself."""
        own = {name for package in self.packages.values() for name in package.provides}
        needed = {name for package in self.packages.values() for name in package.requires}
        return {name for name in needed - own if "/" in name}

    def expected(self, name: str, folder: str) -> list[str]:
        """The files in which one package's autoloader looks for a class."""
        space, _, leaf = name.rpartition("\\")
        by_psr0 = "/".join(filter(None, (space, leaf.replace("_", "/"))))
        return [
            paths.child(root, (name[len(prefix) :] if is_psr4 else by_psr0).replace("\\", "/"))
            + ".php"
            for prefix, root, is_psr4 in self.packages[folder].prefixes
            if name.startswith(prefix)
        ]

    def claiming(self, name: str) -> list[str]:
        """The packages that map a namespace around a name, and not merely every namespace."""
        return [
            folder
            for folder, package in self.packages.items()
            if any(p.namespace and name.startswith(p.namespace) for p in package.prefixes)
        ]

    def rank(self, user: str, name: str, path: str) -> int:
        """How surely a file's autoloader would take a name from a path; the least is the surest."""
        around = [folder for folder in paths.ancestors(user) if folder in self.packages]
        for rank, folder in enumerate([*around, *self.packages]):
            listed = self.packages[folder].listed
            if path in self.expected(name, folder) or any(paths.is_within(path, p) for p in listed):
                return min(rank, len(around))
        return len(around) + 1

    def relatives(self, name: str) -> list[str]:
        """The outside packages from the same vendor as a name, which may share its namespace."""
        vendors = {_bare(re.split(r"[\\_]", name)[0])}
        for folder in self.claiming(name):
            vendors |= {_bare(own.partition("/")[0]) for own in self.packages[folder].provides}
        parts = (name.partition("/") for name in self.outside)
        return sorted(package for vendor, _, package in parts if _bare(vendor) in vendors)

    def _read(self, path: str) -> Package:
        manifest = formats.parsed(formats.json_object, self._snapshot.text(path)) or {}
        folder = paths.parent(path)
        sections = [table(manifest.get(key)) for key in ("autoload", "autoload-dev")]
        prefixes = [
            Prefix(prefix.lstrip("\\"), paths.join(folder, root), standard == "psr-4")
            for section in sections
            for standard in ("psr-4", "psr-0")
            for prefix, roots in table(section.get(standard)).items()
            for root in strings(roots)
        ]
        entries = (section.get(key) for section in sections for key in ("classmap", "files"))
        return Package(
            tuple(prefixes),
            tuple(paths.join(folder, entry) for given in entries for entry in strings(given)),
            frozenset([*strings(manifest.get("name")), *table(manifest.get("replace"))]),
            frozenset(
                name
                for key in ("require", "require-dev", "suggest")
                for name in table(manifest.get(key))
            ),
        )


def is_named_for(package: str, name: str) -> bool:
    """Whether a package's name, such as `event-manager`, is spelled in a class's."""
    words = re.split(r"[\\_]", name.lower())[1:]
    return _bare(package) in "".join(words) or any(word in words for word in package.split("-"))


def _bare(word: str) -> str:
    return re.sub(r"[\W_]|php$", "", word.lower())
