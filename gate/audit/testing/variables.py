"""What the variables of a function hold, at one point of a walk through it."""

from collections.abc import Iterator
from contextlib import contextmanager

from gate.audit.testing import rows
from gate.audit.testing.code import Code, named, number, operation

_LARGEST_VALUE = 20_000  # nodes; a larger one stays a name


class Variables:
    """Each name's value, as an expression in which no variable is left."""

    def __init__(self, function: Code, shared: dict[str, Code]) -> None:
        self.function = function
        self.values: dict[str, Code] = {}
        self.shared = shared  # fields, and what hooks have set

    def get(self, name: str) -> Code | None:
        found = self.values.get(name)
        return self.shared.get(name) if found is None else found

    def forget(self, name: str) -> None:
        self.values[name] = named(name)

    def bind(self, target: Code, value: Code) -> None:
        """Give a value to a name, or take it apart by a pattern."""
        if target.kind == "name":
            is_known = value and (value.kind == "function" or value.size < _LARGEST_VALUE)
            self.values[target.text] = value if is_known else named(target.text)
        elif target.kind == "assign":
            self.bind(target.parts[0], value or target.parts[1])
        elif target.kind in ("list", "call"):
            value = Code("list", rows.ROW, value.parts) if value.kind == "pair" else value
            for at, part in enumerate(target.arguments or target.parts):
                key, inner = part.parts if part.kind == "pair" else (number(at), part)
                self.bind(inner, _item(value, key) if value else value)

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may not run. What it assigns is afterwards either value."""
        before = dict(self.values)
        yield
        for name, old in before.items():
            if (new := self.values[name]) is not old and new.key != old.key:
                self.bind(named(name), operation("either", old, new))

    @contextmanager
    def closure(self, parameters: Code) -> Iterator[None]:
        """Code that may run at any time. What it assigns is afterwards unknown."""
        before = dict(self.values)
        own = {each.text for each in parameters.walk() if each.kind == "name"}
        yield
        after, self.values = self.values, before
        for name, value in after.items():
            if name not in own and self.get(name) is not None and value is not before.get(name):
                self.forget(name)


def _item(value: Code, key: Code) -> Code:
    found = rows.field(rows.frozen(value), key) if value.text != "variable" else None
    if found is not None:
        return found
    if key.kind == "string":
        return Code("attribute", key.text, (value,), value.place)
    return Code("index", "", (value, key), value.place)
