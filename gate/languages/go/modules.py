"""go.mod and go.work: the folder that an import path leads to."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.support.text import word_set

_STANDARD = word_set(
    """
    archive compress container crypto database debug encoding go hash image index io log math mime
    net os path regexp runtime sync testing text time unicode
    """
)  # the standard packages that have others below them
_VERBS = word_set("module go toolchain godebug require exclude replace retract tool ignore use")


class Manifest(NamedTuple):
    """What one go.mod or go.work says."""

    module: str  # "" in a go.work, or if it is malformed
    requires: frozenset[str]
    replaces: dict[str, str | None]  # a folder, or None for a place outside the repository
    uses: tuple[str, ...]


class Place(NamedTuple):
    """Where an import path leads."""

    folder: str | None  # it may hold no package; None for what comes from outside
    is_own: bool = False  # nothing else can supply the import
    is_provided: bool = False  # a dependency supplies it, or may


class Modules:
    """Maps import paths to a snapshot's folders, and back."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._read = cache(self._parse)
        self._roots = cache(self._find_roots)

    def home(self, folder: str, manifest: str = "go.mod") -> str | None:
        around = (folder, *paths.ancestors(folder))
        return next((f for f in around if paths.child(f, manifest) in self._snapshot.entries), None)

    def locate(self, importer: str, specifier: str) -> Place:
        """Where an import leads from a folder."""
        if specifier.startswith("."):
            folder = paths.join(importer, specifier)
            return Place(None if paths.escapes(folder) else folder, is_provided=True)
        home = self.home(self._vendoring(importer))
        roots = {} if home is None else self._roots(home)
        module = max((m for m in roots if paths.is_within(specifier, m)), key=len, default=None)
        if module is not None and (root := roots[module]) is not None:
            folder = paths.join(root, specifier.removeprefix(module).lstrip("/"))
            is_shared = not module or module in _STANDARD or self.home(root) != root
            if self.home(folder) == self.home(root):
                return Place(folder, is_own=not is_shared, is_provided=is_shared)
        for outer in (importer, *paths.ancestors(importer)):
            is_gopath = home is None and paths.basename(outer) == "src"
            for place in ("vendor", ".")[: 1 + is_gopath]:
                folder = paths.join(outer, f"{place}/{specifier}")
                if folder in self._snapshot.folders and self._may_vendor(outer, home):
                    return Place(folder, is_provided=True)
        is_unread = home is None or not self._read(home, "go.mod").module
        return Place(None, is_provided=is_unread or module is not None)

    def import_path(self, folder: str) -> str:
        home = self.home(folder)
        if self._vendoring(folder) != folder or home is None:
            return f"/{folder}".rpartition("/vendor/")[2].lstrip("/") or "."
        return paths.join(self._read(home, "go.mod").module, f"./{folder[len(home) :]}") or "."

    def spellings(self, folder: str) -> set[str]:
        """Any import of a folder holds one of these. `replace` can give a module other paths."""
        home = self.home(folder)
        if home is None or self._vendoring(folder) != folder:
            return {paths.basename(folder) or "import"}
        roots = (root for user in self._names for root in self._roots(user).items())
        return {f"{name}/{folder[len(home) :]}" for name, root in roots if root == home}

    def declares(self, specifier: str) -> bool:
        """Whether a module in the repository has the path, though the importer does not see it."""
        return any(name and paths.is_within(specifier, name) for name in self._names.values())

    @cached_property
    def layout(self) -> object:
        """All that bears on where imports lead. Most changes of a dependency do not."""
        roots = {home: self._roots(home) for home in self._names}
        local = {name for seen in roots.values() for name in seen if seen[name] is not None}
        return self._names, {
            (home, name, folder)
            for home, seen in roots.items()
            for name, folder in seen.items()
            if any(paths.is_within(name, own) or paths.is_within(own, name) for own in local)
        }

    @cached_property
    def _names(self) -> dict[str, str]:
        homes = map(paths.parent, self._snapshot.named("go.mod"))
        return {home: self._read(home, "go.mod").module for home in homes}

    def _vendoring(self, folder: str) -> str:
        """A vendored package imports as the module that vendors it does."""
        outer, mark, _ = f"/{folder}".partition("/vendor/")
        return outer[1:] if mark else folder

    def _may_vendor(self, folder: str, home: str | None) -> bool:
        return home is None or folder in (home, self.home(home, "go.work"))

    def _find_roots(self, home: str) -> dict[str, str | None]:
        """The modules that one builds with, each with its folder if it is in the repository."""
        top = self.home(home, "go.work")
        work = None if top is None else self._read(top, "go.work")
        shared = [work] if work and home in work.uses else []
        members = {f: self._read(f, "go.mod") for f in (*(u for w in shared for u in w.uses), home)}
        roots: dict[str, str | None] = {r: None for m in members.values() for r in m.requires}
        for manifest in (*members.values(), *shared):
            roots |= manifest.replaces
        # The standard library's own module adds nothing to the paths of its packages.
        named = ((m.module, folder) for folder, m in members.items() if m.module)
        return roots | {"" if name == "std" else name: folder for name, folder in named}

    def _parse(self, folder: str, name: str) -> Manifest:
        def local(path: str) -> str | None:
            joined = paths.join(folder, path.replace("\\", "/"))
            return None if paths.escapes(joined) else joined

        module, requires, replaces, uses = "", set(), {}, []
        for verb, first, *rest in _directives(self._snapshot.text(paths.child(folder, name)) or ""):
            if verb == "module":
                module = first
            elif verb == "require":
                requires.add(first)
            elif verb == "use" and (used := local(first)) is not None:
                uses.append(used)
            elif verb == "replace" and "=>" in rest[:-1]:
                target = rest[rest.index("=>") + 1]
                replaces[first] = local(target) if target.startswith(".") else None
        return Manifest(module, frozenset(requires), replaces, tuple(uses))


def _directives(text: str) -> Iterator[list[str]]:
    """Each verb with its arguments, whether it stands alone or heads a block."""
    block: list[str] = []
    for line in text.split("\n"):
        found = re.findall(r'"[^"]*"|`[^`]*`|[()]|[^\s()]+', line.partition("//")[0])
        words = [*block, *(word.strip('"`') for word in found if word not in "()")]
        block = [] if ")" in found else words[:1] if "(" in found else block
        yield from [words] if len(words) > 1 else []


def check_syntax(text: str) -> None:
    """Raises a `ValueError` for a go.mod or go.work that Go would refuse."""
    code = re.sub(r"//.*", "", text)
    if code.count("(") != code.count(")"):
        raise ValueError("a block's brackets do not match")
    if marker := re.search(r"(?m)^(<{7}|={7}|>{7})", code):
        raise ValueError(f"it has the conflict marker `{marker[0]}`")
    for verb, *rest in _directives(text):
        if verb not in _VERBS:
            raise ValueError(f"`{verb[:40]}` is not a directive")
        if (verb == "require" and len(rest) != 2) or (verb == "replace" and "=>" not in rest[1:-1]):
            raise ValueError(f"the `{verb}` of `{rest[0][:80]}` is malformed")


def check_module(text: str) -> None:
    check_syntax(text)
    verbs = {verb for verb, *_ in _directives(text)}
    if "module" not in verbs and re.sub(r"//.*", "", text).strip():
        raise ValueError("it names no module")


def likely_names(specifier: str) -> list[str]:
    """What a package is probably called, going by its path alone; the likeliest first."""
    *outer, last = specifier.split("/")
    is_version = bool(outer and re.fullmatch(r"v\d+", last))
    stem = re.sub(r"\.v\d+$", "", outer[-1] if is_version else last)
    parts = re.split(r"[-.]", re.sub(r"^go[-.]|[-.]go$", "", stem))
    names = ("".join(parts), re.sub(r"[-.]", "", stem), *[last] * is_version, parts[-1], parts[0])
    return list(dict.fromkeys(names))
