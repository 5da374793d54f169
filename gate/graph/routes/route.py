"""A route, a request, and what their readers share."""

from typing import NamedTuple

from gate.graph.routes.patterns import ANY, Asked, Pattern, method_in
from gate.graph.routes.table import Row
from gate.graph.routes.terms import Term
from gate.graph.routes.values import Values
from gate.model import SymbolId


class Route(NamedTuple):
    """One method and path that a handler serves."""

    method: str  # or ANY
    pattern: Pattern
    handler: SymbolId
    path: str  # of the file that declares it
    line: int
    framework: str
    is_mounted: bool = True  # if not, nothing is seen to serve its router
    test_file: str = ""  # the test code that declares it, or builds the application for it

    def __str__(self) -> str:
        return f"{self.method} {self.pattern.written}".removeprefix(f"{ANY} ")

    @property
    def is_read(self) -> bool:
        return self.is_mounted and self.pattern.is_read

    def takes(self, method: str) -> bool:
        is_implied = method == "OPTIONS" or (method, self.method) == ("HEAD", "GET")
        return is_implied or ANY in (method, self.method) or method == self.method


class Request(NamedTuple):
    """One place that asks for a path."""

    method: str  # ANY where it could not be read
    asked: Asked
    owner: SymbolId
    line: int

    def __str__(self) -> str:
        return f"{self.method} {self.asked}".removeprefix(f"{ANY} ")


def methods_of(call: Term, row: Row, values: Values) -> list[str]:
    """The methods that a call names: in an argument, or else in its own name."""
    given = call.argument(row.methods)
    if given is None:
        return [method_in(call.verb) or row.default]
    items = values.items(given)
    return list(dict.fromkeys(method_in(item.text) or ANY for item in items)) or [ANY]
