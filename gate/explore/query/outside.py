"""`consumers` and `providers`, and the outside users of a change."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, get_args

from gate.audit.diff.symbols import Diff
from gate.explore.query import naming
from gate.explore.query.asking import About, Limit, Page, page
from gate.explore.query.codebase import Codebase
from gate.explore.query.walking import Step
from gate.explore.related import effects, related
from gate.explore.related.join import Joiner, Match
from gate.explore.related.keys import Ecosystem, Requirement, UseKind, full_name
from gate.explore.related.provides import provision
from gate.explore.related.requires import requirements
from gate.model import SymbolId, symbol_id
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import counted, did_you_mean

Used = Annotated[str | None, About("Only uses of this symbol, file or folder.", "SYMBOL")]
Needed = Annotated[
    str | None, About("List the uses of this package, module or name, as it is imported.", "NAME")
]


@dataclass(frozen=True)
class Consumer:
    """One place in another repository."""

    repository: str
    user: str  # a symbol's id there
    path: str
    line: int
    kind: UseKind
    name: str  # as that repository imports it
    symbol: str  # an id here

    def __str__(self) -> str:
        use = f"{self.user.partition('::')[2]} {self.kind} {self.symbol}".lstrip()
        return f"{self.repository}: {self.path}:{self.line}  {use}"


@dataclass(frozen=True)
class AffectedConsumer(Consumer):
    effect: effects.Effect

    def __str__(self) -> str:
        return f"{self.effect:<9}  {super().__str__()}"


@dataclass(frozen=True)
class Consumers:
    uses: Page[Consumer]
    repositories: tuple[str, ...]  # those that were read
    absent: tuple[str, ...]  # named in the config, and not on this machine

    def lines(self) -> Iterator[str]:
        none = f"no use in {', '.join(self.repositories) or 'any repository'}"
        yield from self.uses.section("uses in other repositories", none=none)
        yield from _absences(self.absent)


@dataclass(frozen=True)
class OutsideUsers:
    uses: Page[AffectedConsumer]
    repositories: tuple[str, ...]
    absent: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        none = f"no use in {', '.join(self.repositories)} is affected" if self.repositories else ""
        yield from self.uses.section("users in other repositories", none=none)
        yield from _absences(self.absent)


@dataclass(frozen=True)
class Package:
    ecosystem: Ecosystem
    package: str
    uses: int
    repositories: tuple[str, ...]  # the related ones that provide it

    def __str__(self) -> str:
        homes = f"  from {', '.join(self.repositories)}" if self.repositories else ""
        return f"{self.package}  {self.ecosystem}, {counted(self.uses, 'use')}{homes}"


@dataclass(frozen=True)
class Need:
    """One place in this repository."""

    user: str
    path: str
    line: int
    kind: UseKind
    name: str
    repository: str | None
    symbol: str | None  # an id there

    def __str__(self) -> str:
        home = f"  -> {self.repository}" if self.repository else ""
        found = f": {self.symbol}" if self.symbol else ""
        return f"{self.path}:{self.line}  {self.kind} {self.name}{home}{found}"


@dataclass(frozen=True)
class Providers:
    packages: Page[Package]
    missing: Page[Need]  # its provider has no such name
    provided: Page[Need]  # these two are listed only for a name
    untraced: Page[Need]
    absent: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        yield from self.packages.section("packages", none="nothing outside is used")
        yield from self.missing.section("missing from their providers")
        yield from self.provided.section("provided")
        yield from self.untraced.section("not traced to a definition")
        yield from _absences(self.absent)


def consumers(code: Codebase, symbol: Used = None, *, limit: Limit = 50) -> Consumers:
    """Who uses this repository, or one symbol, from related ones. Use before changing an API."""
    wanted = _wanted(code, symbol)
    with _opened(code) as (others, absent):
        if not (others or absent):
            raise GateError(
                "no other repository is known; name checkouts or their exports with --related, "
                "or under `related` in gate.toml"
            )
        joiner = code.once(_joiner)
        found = [
            _consumer(other.name, use, chosen)
            for other in others
            for use in other.requirements(joiner.ecosystems)
            if (match := joiner.match(use)) and joiner.is_named_by(use, match)
            if (chosen := next((id for id in match.ids if _is_within(id, wanted)), None))
        ]
    found.sort(key=lambda use: (use.repository, use.path, use.line, use.symbol))
    return Consumers(page(found, limit), tuple(other.name for other in others), tuple(absent))


def providers(code: Codebase, name: Needed = None, *, limit: Limit = 50) -> Providers:
    """Required packages, and where related repositories define them. Use before an upgrade."""
    uses = every = code.once(_requirements)
    if name is not None and not (uses := [use for use in every if _is_called(use, name.strip())]):
        hint = did_you_mean(name, (use.package for use in every)) or "leave it out to see what is"
        raise GateError(f"nothing named `{name}` is used from outside; {hint}")
    homes: dict[tuple[Ecosystem, str], dict[str, None]] = {}
    needs: dict[str, list[Need]] = {"provided": [], "missing": [], "unknown": []}
    with _opened(code) as (others, absent):
        joiners = {other.name: Joiner(other.provision()) for other in others}
        for use in sorted(uses, key=lambda use: (use.path, use.line)):
            home, match = _best(use, joiners)
            homes.setdefault((use.ecosystem, use.package), {}).update({home: None} if home else {})
            # Of a subclass's methods, most override nothing.
            is_doubtful = use.optional or use.kind == "overrides"
            if joiners[home].is_named_by(use, match) if home and match.ids else not is_doubtful:
                named = full_name(use.ecosystem, use.module, use.symbol)
                place = (use.user, use.path, use.line, use.kind, named)
                needs[match.status].append(Need(*place, home, next(iter(match.ids), None)))
    counts = Counter((use.ecosystem, use.package) for use in uses if use.kind != "overrides")
    packages = (Package(*key, count, tuple(homes[key])) for key, count in counts.items())
    return Providers(
        page(sorted(packages, key=lambda each: (-each.uses, each.package)), limit),
        page(needs["missing"], limit),
        page(needs["provided"] if name is not None else (), limit),
        page(needs["unknown"] if name is not None else (), limit),
        tuple(absent),
    )


def outside_users(
    code: Codebase, diff: Diff, reached: Mapping[SymbolId, Step], limit: int
) -> OutsideUsers:
    """For `impact`, the gravest first. `reached` is what depends on the change here."""
    found: list[AffectedConsumer] = []
    with _opened(code) as (others, absent):
        if others and diff.edits:
            sure = {
                symbol_id(*n)
                for n, s in reached.items()
                if s.distance and s.confidence == "resolved"
            }
            change = effects.Effects(diff, sure)
            found = [
                AffectedConsumer(**vars(_consumer(other.name, use, hit.id)), effect=hit.effect)
                for other in others
                for use in other.requirements(change.ecosystems)
                if (hit := change.on(use))
            ]
    found.sort(
        key=lambda use: (effects.ORDER.index(use.effect), use.repository, use.path, use.line)
    )
    return OutsideUsers(page(found, limit), tuple(other.name for other in others), tuple(absent))


def _opened(code: Codebase) -> AbstractContextManager[related.Related]:
    """No question takes a path of these, so a server's client can read only what it was given."""
    places = related.places(code.root, code.policy.related, code.related)
    return related.opened(places, code.root, code.store.cache)


def _joiner(code: Codebase) -> Joiner:
    return Joiner(provision(code.graph))


def _requirements(code: Codebase) -> list[Requirement]:
    return requirements(code.graph, get_args(Ecosystem))


def _wanted(code: Codebase, given: str | None) -> SymbolId:
    """A symbol; or, with no name, a file or a folder."""
    if given is None or ("::" not in given and code.path(given) in code.snapshot):
        return SymbolId(code.path(given) if given else "", "")
    return naming.find(code, given)


def _is_within(id: str, wanted: SymbolId) -> bool:
    path, _, name = id.partition("::")
    if wanted[1]:
        # A Go method may be in another file than its type.
        is_beside = path.endswith(".go") and paths.parent(path) == paths.parent(wanted[0])
        return (path == wanted[0] or is_beside) and f"{name}.".startswith(f"{wanted[1]}.")
    return paths.is_within(path, wanted[0])


def _is_called(use: Requirement, name: str) -> bool:
    """By the start of its full name, or by the end."""
    full = full_name(use.ecosystem, use.module, use.symbol)
    is_start = full.startswith(name) and full[len(name) :][:1] in ("", ".", "/", ":", "(")
    return (
        is_start or full.endswith((f".{name}", f":{name}")) or name.lower() == use.package.lower()
    )


def _best(use: Requirement, joiners: Mapping[str, Joiner]) -> tuple[str | None, Match]:
    found = [(name, match) for name, joiner in joiners.items() if (match := joiner.match(use))]
    order = ("provided", "unknown", "missing")
    return min(found, key=lambda p: order.index(p[1].status), default=(None, Match("unknown")))


def _consumer(repository: str, use: Requirement, id: str) -> Consumer:
    name = full_name(use.ecosystem, use.module, use.symbol)
    return Consumer(repository, use.user, use.path, use.line, use.kind, name, id)


def _absences(names: Iterable[str]) -> Iterator[str]:
    return (f"{name} is under `related` in the config, and is not here" for name in names)
