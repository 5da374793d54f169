"""A name in full. PHP qualifies every name from its own file alone, so the reader does it."""

from typing import NamedTuple

from gate.syntax import facts
from gate.syntax.facts import Expr

CLASS, FUNCTION, CONSTANT = "class", "function", "const"

# Manners of naming.
BARE = "bare"  # a function or constant that falls back to the global namespace
IMPORTED = "imported"
DOCUMENTED = "documented"
IMPLEMENTED = "implemented"
MIXED_IN = "mixed-in"

HERE = "__DIR__"  # begins the path of an included file that is fixed to the includer's folder


class Name(NamedTuple):
    """The full name of a class, function or constant, and how the code wrote it."""

    kind: str
    full: str  # without a leading backslash
    written: int = 1  # how many parts stand in the text; each is a step
    manner: str = ""

    @classmethod
    def placed(cls, space: str, container: str) -> "Name":
        """Undoes `root`, given the two parts of its place."""
        kind, written, manner = space.split("/")
        return cls(kind, container, int(written), manner)

    @classmethod
    def of(cls, expr: Expr) -> "Name | None":
        return cls.placed(*facts.place_of(facts.root(expr))) if facts.is_named(expr) else None

    @property
    def root(self) -> str:
        return facts.placed(facts.NAME, f"{self.kind}/{self.written}/{self.manner}", self.full)

    @property
    def space(self) -> str:
        return self.full.rpartition("\\")[0]

    @property
    def leaf(self) -> str:
        return self.full.rpartition("\\")[2]

    @property
    def key(self) -> str:
        """Only a constant's own name is case-sensitive."""
        leaf = self.leaf if self.kind == CONSTANT else self.leaf.lower()
        return f"{self.kind} {self.space.lower()}\\{leaf}"


def within(space: str, name: str) -> str:
    return f"{space}\\{name}" if space else name
