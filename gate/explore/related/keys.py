"""How one repository names something in another: a module, and steps from there."""

import re
from typing import Literal, NamedTuple

from gate.graph.graph import Graph

Ecosystem = Literal["python", "npm", "go"]
UseKind = Literal["imports", "calls", "references", "inherits", "overrides"]

ECOSYSTEMS: dict[str, Ecosystem] = {"python": "python", "typescript": "npm", "go": "go"}
CALL = "()"

_STEP = re.compile(r"\(\)|\[\d+\]|[^.()\[\]]+")


class Requirement(NamedTuple):
    """One place that uses something from outside its repository."""

    ecosystem: Ecosystem
    package: str  # as it is imported: Python's top module, npm's package or Go's module
    module: str
    symbol: str  # such as `Request.args.get` or `Open()[0].Begin`; "" for the module itself
    kind: UseKind
    user: str  # a symbol's id
    path: str
    line: int
    optional: bool  # the code expects that it may be absent, or has another source for it


def ecosystem_of(graph: Graph, path: str) -> Ecosystem | None:
    return ECOSYSTEMS.get(graph.language(path).family)


def is_go(graph: Graph, path: str) -> bool:
    return graph.language(path).family == "go"


def spelled(steps: tuple[str, ...]) -> str:
    return "".join(step if step[0] in "([" else f".{step}" for step in steps).removeprefix(".")


def steps_of(symbol: str) -> list[str]:
    return _STEP.findall(symbol)


def full_name(ecosystem: Ecosystem, module: str, symbol: str) -> str:
    """As a reader would write it. An npm module's path may hold dots, so a colon ends it."""
    return f"{module}{':' if ecosystem == 'npm' else '.'}{symbol}" if symbol else module
