"""Projects: which files each compiles, which others it sees, and what else may add to it."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.languages.csharp import library
from gate.languages.csharp.resolve.msbuild import Documents, Evaluation
from gate.support import paths

# Files from which a build makes types, or parts of them.
MARKUP = (".razor", ".cshtml", ".xaml", ".axaml", ".resx", ".proto", ".tt", ".aspx", ".ascx", ".g4")


class GlobalUsing(NamedTuple):
    """A global using that a project file declares."""

    name: str
    alias: str = ""
    is_static: bool = False


class Rule(NamedTuple):
    """A `Compile` item."""

    pattern: str
    includes: bool
    is_conditional: bool = False
    excepted: tuple[str, ...] = ()


class Project(NamedTuple):
    """What one `.csproj` says, with all that it imports."""

    rules: tuple[Rule, ...]
    takes_its_folder: bool
    references: frozenset[str]
    usings: tuple[GlobalUsing, ...]
    packages: frozenset[str]  # in lower case, with the assemblies that it names
    defines: frozenset[str]
    generates: bool  # by its own steps, its markup or its analyzers
    has_friends: bool
    is_exact: bool  # it has no file and no reference but those above
    is_readable: bool
    files: frozenset[str]  # the project's own, and those that it imports


class Projects:
    """Tells which projects compile a file, and which others they see."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.homes = cache(self._homes)
        self.seen_from = cache(self._seen_from)
        self.is_closed = cache(self._is_closed)
        self.packages = cache(self._packages)

    @cached_property
    def all(self) -> dict[str, Project]:
        documents = Documents(self._snapshot)
        return {path: self._read(Evaluation(documents, path)) for path in self._files}

    def owners(self, path: str) -> list[str]:
        """The projects in the nearest folder that has any."""
        return next((self._by_folder[f] for f in paths.ancestors(path) if f in self._by_folder), [])

    def is_surely_built(self, path: str) -> bool:
        if not self.homes(path):
            return not self.owners(path)
        return any(self._compiles(home, path, surely=True) for home in self.homes(path))

    def distance(self, user: str, path: str) -> int | None:
        """0 within a project, 1 by a reference, 2 where that is not known; None if unseen."""
        own, other = self.homes(user), self.homes(path)
        if own & other or not (own or other):
            return 0
        if other & self.seen_from(own):
            return 1
        return None if self.is_exact(user) else 2

    def is_exact(self, path: str) -> bool:
        seen = self.seen_from(self.homes(path))
        return bool(seen) and all(self.all[project].is_exact for project in seen)

    def _is_closed(self, path: str) -> bool:
        """Whether all that a file's project sees is either source, or a well-known library."""
        generates = any(self.all[name].generates for name in self.seen_from(self.homes(path)))
        is_plain = self.is_exact(path) and not generates
        return is_plain and all(map(library.is_known, self.packages(path)))

    def _packages(self, path: str) -> frozenset[str]:
        seen = self.seen_from(self.homes(path))
        return frozenset(name for project in seen for name in self.all[project].packages)

    def _seen_from(self, start: frozenset[str]) -> frozenset[str]:
        seen, pending = set(start), list(start)
        while pending:
            fresh = self.all[pending.pop()].references - seen
            seen |= fresh
            pending += fresh
        return frozenset(seen)

    def _homes(self, path: str) -> frozenset[str]:
        places = (path, *paths.ancestors(path))
        linking = (project for place in places for project in self._linking.get(place.lower(), ()))
        return frozenset(p for p in {*self.owners(path), *linking} if self._compiles(p, path))

    def _compiles(self, name: str, path: str, surely: bool = False) -> bool:
        project = self.all[name]
        is_in = project.takes_its_folder and name in self.owners(path)
        for rule in project.rules:
            counts = rule.includes or surely or not rule.is_conditional
            if (
                counts
                and _matches(rule.pattern, path)
                and not any(_matches(e, path) for e in rule.excepted)
            ):
                is_in = rule.includes
        return is_in

    @cached_property
    def _files(self) -> list[str]:
        return sorted(path for path in self._snapshot.entries if path.endswith(".csproj"))

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._files:
            found.setdefault(paths.parent(path), []).append(path)
        return found

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """By path and by assembly name, in lower case, since Windows ignores it."""
        stems = {paths.basename(p).removesuffix(".csproj").lower(): p for p in self._files}
        return stems | {path.lower(): path for path in self._files}

    @cached_property
    def _linking(self) -> dict[str, set[str]]:
        """The projects that may include a file, or something below a folder."""
        found: dict[str, set[str]] = {}
        for name, project in self.all.items():
            for rule in (rule for rule in project.rules if rule.includes):
                fixed = re.split(r"(?:^|/)[^/]*[*?]", rule.pattern)[0]
                found.setdefault(fixed.lower(), set()).add(name)
        return found

    @cached_property
    def _with_markup(self) -> set[str]:
        files = (path for path in self._snapshot.entries if path.endswith(MARKUP))
        return {paths.parent(owner) for path in files for owner in self.owners(path)}

    def _read(self, found: Evaluation) -> Project:
        rules: list[Rule] = []
        references: set[str] = set()
        packages = {sdk.lower() for sdk in found.sdks}
        is_exact, generates = found.is_readable, found.runs_unseen_steps
        for item in found.items:
            named = item.listed("include")
            if item.kind == "compile":
                excepted = tuple(filter(None, map(found.located, item.listed("exclude"))))
                for includes, written in ((True, named), (False, item.listed("remove"))):
                    located = list(map(found.located, written))
                    rules += (
                        Rule(p, includes, item.is_conditional, excepted) for p in located if p
                    )
                    is_exact = is_exact and (all(located) or not includes)
            elif item.kind == "projectreference":
                targets = [self._by_name.get((found.located(n) or "").lower()) for n in named]
                is_exact = is_exact and all(targets)
                generates = generates or "analyzer" in item.values.get("outputitemtype", "").lower()
                references.update(filter(None, targets))
            elif item.kind.endswith("reference") or item.kind == "analyzer":
                names = [name.partition(",")[0].lower() for name in named]
                built_here = map(self._by_name.get, names if item.kind == "reference" else ())
                references.update(filter(None, built_here))
                packages.update(names)
        is_off = any(
            found.properties.get(f"enabledefault{k}items", "").lower() == "false"
            for k in ("", "compile")
        )
        return Project(
            tuple(rules),
            not found.is_readable or (bool(found.sdks) and not is_off),
            frozenset(references),
            tuple(_usings(found)),
            frozenset(packages),
            frozenset(found.defines),
            generates or found.folder in self._with_markup,
            any(
                "internalsvisibleto" in f"{item.kind} {item.values}".lower() for item in found.items
            ),
            is_exact,
            found.is_readable,
            frozenset(found.files),
        )


def _usings(found: Evaluation) -> Iterator[GlobalUsing]:
    removed = {n for item in found.items if item.kind == "using" for n in item.listed("remove")}
    if found.properties.get("implicitusings", "").lower() in ("enable", "true"):
        names = {name for sdk in ("", *found.sdks) for name in library.IMPLICIT_USINGS.get(sdk, ())}
        yield from map(GlobalUsing, sorted(names - removed))
    for item in (item for item in found.items if item.kind == "using"):
        alias = item.values.get("alias", "")
        is_static = item.values.get("static", "").lower() == "true"
        for name in item.listed("include"):
            yield GlobalUsing(name.removeprefix("global::"), alias, is_static)


def _matches(pattern: str, path: str) -> bool:
    if "*" not in pattern and "?" not in pattern:
        return pattern.lower() == path.lower()
    return _compiled(pattern).fullmatch(path) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", pattern, maxsplit=6)
    return re.compile("".join(wildcards.get(part, re.escape(part)) for part in parts), re.I)
