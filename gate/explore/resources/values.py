"""A resource, and one place that ties two together."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Relation = Literal["uses", "sets"]


@dataclass(frozen=True)
class Resource:
    id: str
    kind: str
    path: str
    line: int | None  # None for what is used, and is not declared


class Tie(NamedTuple):
    """One place at which a resource refers to another."""

    source: str
    target: str
    relation: Relation
    path: str
    line: int


@dataclass
class Resources:
    """All the resources that were read, and their ties."""

    declared: dict[str, Resource] = field(default_factory=dict)
    ties: set[Tie] = field(default_factory=set)
    supplied: set[str] = field(default_factory=set)  # a subchart's values that its parent sets
    unread: set[str] = field(default_factory=set)  # files that did not parse, wholly or in part

    def add(self, id: str, kind: str, path: str, line: int | None) -> str:
        self.declared.setdefault(id, Resource(id, kind, path, line))
        return id
