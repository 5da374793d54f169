"""`resources`: Terraform's references, and the uses of Helm's values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.query.asking import About, Depth, Limit, Page, page, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.resources.reading import overlaps, resources_of
from gate.explore.resources.values import Relation, Resource, Resources, Tie
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import did_you_mean

Name = Annotated[
    str | None, About("An address, a value's key, an id, a file or a folder.", "RESOURCE")
]

_VALUES = ("value", "values")


@dataclass(frozen=True)
class Edge:
    source: str
    relation: Relation
    target: str
    path: str
    line: int
    distance: int

    def __str__(self) -> str:
        return f"{self.source} {self.relation} {self.target}  at {self.path}:{self.line}"


@dataclass(frozen=True)
class Listing:
    resources: Page[Resource]
    needs: Page[Edge]  # what they take their values from
    feeds: Page[Edge]  # what takes its value from them; with no name given, every edge
    undeclared: Page[Resource]  # used or set, and declared nowhere
    unread: Page[str]  # files that did not parse, wholly or in part

    def lines(self) -> Iterator[str]:
        yield from self.resources.section(
            "resources",
            lambda each: f"{each.id}{f':{each.line}' if each.line else ''}  {each.kind}",
            none="no Terraform or Helm resources",
        )
        yield from self.needs.section("needs")
        yield from self.feeds.section("feeds")
        yield from self.undeclared.section("used, and not declared", lambda each: each.id)
        yield from self.unread.section("not wholly parsed")


def resources(code: Codebase, name: Name = None, *, depth: Depth = 1, limit: Limit = 50) -> Listing:
    """What a Terraform block or Helm value needs, and what it feeds. Use before changing one."""
    found = code.once(_read)
    chosen = list(found.declared.values()) if name is None else _named(code, found, name.strip())
    ids = {each.id for each in chosen}
    feeds = _spread(found, ids, depth, downstream=True)
    needs = _spread(found, ids, depth, downstream=False)
    needs = {tie: distance for tie, distance in needs.items() if tie not in feeds}
    ends = ids | {tie.target for tie in (*feeds, *needs)}
    ends -= found.supplied

    def edges(ties: dict[Tie, int]) -> Page[Edge]:
        order = sorted(ties, key=lambda tie: (ties[tie], tie.path, tie.line, tie))
        return page_of(
            order, limit, lambda t: Edge(t.source, t.relation, t.target, t.path, t.line, ties[t])
        )

    return Listing(
        page(sorted((r for r in chosen if r.line), key=lambda r: (r.path, r.line, r.id)), limit),
        edges(needs),
        edges(feeds),
        page((r for id in sorted(ends) if (r := found.declared[id]).line is None), limit),
        page(sorted(found.unread), limit),
    )


def _read(code: Codebase) -> Resources:
    return resources_of(
        code.graph, lambda p: not (code.policy.is_excluded(p) or code.is_ignored(p))
    )


def _named(code: Codebase, found: Resources, given: str) -> list[Resource]:
    every = list(found.declared.values())
    place, separator, name = given.rpartition("::")
    if not separator and not given.startswith(".Values") and code.path(given) in code.snapshot:
        folder = code.path(given)
        return [each for each in every if paths.is_within(each.path, folder)]
    name = name.removeprefix("$").removeprefix(".Values.")
    within = code.path(place) if separator else ""
    near = {r.id: r.id.partition("::")[2] for r in every if paths.is_within(r.path, within)}
    # A name may be the start of some, as `aws_instance` or `image` is; or the end.
    ids = [id for id, own in near.items() if f"{own}.".startswith(f"{name}.")]
    ids = ids or [id for id, own in near.items() if own.endswith(f".{name}")]
    if not ids:
        hint = did_you_mean(name, near.values()) or "leave it out to list them all"
        raise GateError(f"no resource is named `{given}`; {hint}")
    return [found.declared[id] for id in ids]


def _spread(found: Resources, starts: set[str], depth: int, *, downstream: bool) -> dict[Tie, int]:
    """A value flows to what uses it, and from what sets it."""
    onward: dict[str, list[tuple[Tie, str]]] = {}
    for tie in found.ties:
        ends = (tie.source, tie.target)
        near, far = ends if (tie.relation == "sets") == downstream else reversed(ends)
        onward.setdefault(near, []).append((tie, far))
    values: dict[str, set[str]] = {}
    for id in (id for id in onward if found.declared[id].kind in _VALUES):
        values.setdefault(found.declared[id].path, set()).add(id)
    reached: dict[Tie, int] = {}
    level, seen = starts, set(starts)
    for distance in range(1, depth + 1):
        # A template that takes a whole table takes each key in it.
        rest = {path: ids - level for path, ids in values.items()}
        level = level | {
            other
            for id in level
            for other in rest.get(found.declared[id].path, ())
            if overlaps(id, other)
        }
        steps = [step for id in level for step in onward.get(id, ())]
        reached = {tie: distance for tie, _ in steps} | reached
        level = {far for _, far in steps} - seen
        seen |= level
    return reached
