"""Joining what one repository requires to what another provides."""

from functools import cache
from typing import Literal, NamedTuple

from gate.explore.related.keys import CALL, Ecosystem, Requirement, steps_of
from gate.explore.related.provides import Provision
from gate.languages.typescript.packaging import plain_specifier

Status = Literal["provided", "missing", "unknown"]

_DEEPEST = 12


class Match(NamedTuple):
    """What a provider has for one requirement."""

    status: Status
    ids: tuple[str, ...] = ()  # the symbol, then what else a use of it runs


_UNKNOWN = Match("unknown")


class Joiner:
    """Looks up requirements in what one repository provides."""

    def __init__(self, provision: Provision) -> None:
        self._modules, self._shape = provision
        self._names = {entry.id: name for (_, name), entry in self._modules.items()}
        self._packages = {(kind, entry.package) for (kind, _), entry in self._modules.items()}
        self.ecosystems = frozenset(kind for kind, _ in self._packages)
        self._walk = cache(self._follow)

    def is_named_by(self, use: Requirement, match: Match) -> bool:
        """False for what is not found, and for a module that is only on the way to a name."""
        return bool(match.ids) and (use.kind == "imports" or not _is_module(match.ids[0]))

    def match(self, use: Requirement) -> Match | None:
        """None where the package is another repository's."""
        is_named = (use.ecosystem, use.package) in self._packages
        if not is_named and (use.ecosystem, use.module) not in self._modules:
            return None
        found = self._walk(use.ecosystem, use.module, use.symbol)
        if found is None or found.status != "provided":
            return found
        ids = list(found.ids)
        if use.kind == "calls":
            target = self._stands_for(ids[0])
            ids = [target] if _is_module(ids[0]) else list(dict.fromkeys((*ids, target)))
            ids += filter(None, [self._shape(target).constructor])
        return Match("provided", tuple(ids))

    def _follow(self, ecosystem: Ecosystem, module: str, symbol: str) -> Match | None:
        steps = steps_of(symbol)
        module = plain_specifier(module) if ecosystem == "npm" else module
        if ecosystem == "python":
            module, *inner = module.split(".")
            # What `import` names is a module, whatever its package binds to that name.
            if (ecosystem, dotted := ".".join((module, *inner))) in self._modules:
                module = dotted
            else:
                steps = [*inner, *steps]
            module, steps = self._submodule(module, steps) or ("", steps)
        entry = self._modules.get((ecosystem, module))
        if entry is None:
            # A namespace may be shared, and a build may make entry points that gate cannot trace.
            return None if ecosystem == "python" else _UNKNOWN
        return self._from(ecosystem, entry.id, steps)

    def _submodule(self, module: str, steps: list[str]) -> tuple[str, list[str]] | None:
        """The first Python module on a dotted path, through folders that have no file."""
        for taken in range(len(steps) + 1):
            if ("python", name := ".".join((module, *steps[:taken]))) in self._modules:
                return name, steps[taken:]
        return None

    def _from(self, ecosystem: Ecosystem, here: str, steps: list[str]) -> Match:
        while steps:
            step, steps = steps[0], steps[1:]
            if step == CALL:
                results = self._shape(self._stands_for(here)).returns
                index = int(steps.pop(0)[1:-1]) if steps and steps[0][0] == "[" else None
                is_one = len(results) == 1 if index is None else index < len(results)
                found = results[index or 0] if is_one else None
            else:
                found = self._member(here, step)
            if not found and ecosystem == "python" and here in self._names:
                if inner := self._submodule(f"{self._names[here]}.{step}", steps):
                    found, steps = self._modules["python", inner[0]].id, inner[1]
                elif any(
                    n.startswith(f"{self._names[here]}.{step}.") for n in self._names.values()
                ):
                    return _UNKNOWN
            if not found:
                is_closed = _is_module(here) and not self._shape(here).open
                is_name = step[0] not in "([" and not step.startswith("__")
                return Match("missing") if is_closed and is_name else _UNKNOWN
            here = found
        return Match("provided", (here,))

    def _member(self, holder: str, name: str) -> str | None:
        for owner in dict.fromkeys((holder, self._stands_for(holder))):
            for each in (owner, *self._shape(owner).bases):
                if found := self._shape(each).members.get(name):
                    return found
        return None

    def _stands_for(self, id: str) -> str:
        for _ in range(_DEEPEST):
            id = self._shape(id).holds or id
        return id


def _is_module(id: str) -> bool:
    return "::" not in id
