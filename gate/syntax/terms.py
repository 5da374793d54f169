"""How values move through one file, for languages that leave most types unwritten.

Facts keep only what is certain, since an audit rests on them. Terms keep what may be: a name that
is bound twice stands for both values. They serve `explore/flow/`, which no rule consults.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gate.syntax.facts import Expr, ParameterKind

Key = str | int
ContainerKind = Literal["sequence", "mapping", "map", "object", "promise", "manager"]
Derivation = Literal[
    "element", "awaited", "entered", "instance", "class", "result", "reordered", "raised", "bound"
]

STATIC = "static "  # before the name of a member that instances do not have


class Term:
    """Terms are compared by identity. This one stands for a value of which nothing is known."""

    __slots__ = ()


NOTHING = Term()


@dataclass(eq=False, slots=True)
class Fact(Term):
    """What the graph makes of an expression in a file."""

    path: str
    expr: Expr


@dataclass(eq=False, slots=True)
class Constant(Term):
    """A string or an integer that is written out."""

    value: Key


@dataclass(eq=False, slots=True)
class Either(Term):
    """Any one of several values."""

    options: list[Term]


@dataclass(eq=False, slots=True)
class Names:
    """A scope: every value that each of its names is given."""

    parent: Names | None
    bound: dict[str, Either] = field(default_factory=dict)

    def find(self, name: str) -> Either | None:
        scope: Names | None = self
        while scope is not None and name not in scope.bound:
            scope = scope.parent
        return scope.bound[name] if scope else None

    def add(self, name: str, value: Term) -> None:
        self.bound.setdefault(name, Either([])).options.append(value)


@dataclass(eq=False, slots=True)
class Name(Term):
    """A name that can be looked up only once the whole file is read."""

    scope: Names
    name: str
    otherwise: Term


@dataclass(eq=False, slots=True)
class Attribute(Term):
    """`of.name`."""

    of: Term
    name: str


@dataclass(eq=False, slots=True)
class Index(Term):
    """`of[key]`."""

    of: Term
    key: Term


@dataclass(eq=False, slots=True)
class Slice(Term):
    """`of[start:stop]`."""

    of: Term
    start: int
    stop: int | None


@dataclass(eq=False, slots=True)
class Derived(Term):
    """An `element` of a value, its `awaited` or `entered` result, its `class`, and so on."""

    how: Derivation
    of: Term


@dataclass(eq=False, slots=True)
class Narrowed(Term):
    """A value where a test has shown it to be, or not to be, of some class."""

    of: Term
    cls: Term
    holds: bool


@dataclass(eq=False, slots=True)
class Items(Term):
    """A container, as a literal builds it or a type describes it."""

    kind: ContainerKind
    entries: dict[Key, Term] = field(default_factory=dict)
    others: Term = NOTHING  # what it holds at places that are not known
    keys: Term = NOTHING


@dataclass(eq=False, slots=True)
class Parameter(Term):
    """What a function is given in one place."""

    function: Function
    name: str
    kind: ParameterKind
    declared: Term | None = None  # where there is a type, what callers pass is not looked at
    default: Term = NOTHING
    is_receiver: bool = False


@dataclass(eq=False, slots=True)
class Function(Term):
    """A function, or the type of one."""

    path: str
    name: str  # of its symbol, or ""
    binds: Literal["instance", "class", "nothing"] = "nothing"  # what its first parameter takes
    is_getter: bool = False
    parameters: list[Parameter] = field(default_factory=list)
    result: Term = NOTHING


@dataclass(eq=False, slots=True)
class Call(Term):
    """The result of a call."""

    callee: Term
    arguments: list[Term]  # up to the first spread
    keywords: dict[str, Term]
    is_spread: bool = False


@dataclass(eq=False, slots=True)
class Expected(Term):
    """The declared type of a parameter of some function."""

    function: Term
    position: int
    is_own: bool  # asked for a callback's own parameter, and not for an argument


class Site(NamedTuple):
    """A call, and the place where it is made."""

    call: Call
    owner: str
    line: int  # 0 where the call is not written out, and gives no edge


class Store(NamedTuple):
    """An assignment to `container[key]`."""

    container: Term
    key: Term
    value: Term


@dataclass(slots=True)
class Flows:
    """All the terms of one file. Each table is by lexical name."""

    values: dict[str, Term] = field(default_factory=dict)  # of functions and variables
    aliases: dict[str, Term] = field(default_factory=dict)  # a value of each named type
    members: dict[str, Names] = field(default_factory=dict)  # what a class's body declares
    attributes: dict[str, Names] = field(default_factory=dict)  # what its methods assign
    extended: dict[str, list[Term]] = field(default_factory=dict)  # types that an interface adds to
    sites: list[Site] = field(default_factory=list)
    stores: list[Store] = field(default_factory=list)


def either(options: list[Term]) -> Term:
    known = [option for option in dict.fromkeys(options) if option is not NOTHING]
    return Either(known) if len(known) > 1 else known[0] if known else NOTHING


def sequence(element: Term) -> Items:
    return Items("sequence", others=element)


def row(*items: Term) -> Items:
    return Items("sequence", dict(enumerate(items)))
