"""Go's types: fields and methods by depth, what defined types are made of, and calls."""

from dataclasses import replace
from typing import ClassVar

from gate.graph.members import Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Object, Value
from gate.languages.go import FIELD_KEYS, KEYS, RANGE_KEY, RANGE_VALUE
from gate.languages.go.read import spreads
from gate.languages.go.resolve.declarations import GoDeclarations
from gate.syntax import facts
from gate.syntax.facts import Call, Expr

MADE = Foreign("(made)")  # what `new` returns, until the next step names its type

_DEEPEST = 12
_PACKAGE_KEYS = Foreign("(keys)")
# By type: which of its arguments a range gives first, and which second.
_RANGES: dict[str, tuple[int | None, int | None]] = {
    "[]": (None, 0),
    "map": (0, 1),
    "chan": (0, None),
    "iter.Seq": (0, None),
    "iter.Seq2": (0, 1),
}


class GoTypes(GoDeclarations):
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        "sync/atomic.Pointer.Load": "0",
        "sync/atomic.Pointer.Swap": "0",
    }

    # Members.

    def _made_of(self, value: Object) -> Value | None:
        written = {s.value for s in self.symbols(value) if s.flags & facts.DISTINCT}
        if len(written) != 1 or len({symbol.kind for symbol in self.symbols(value)}) > 1:
            return UNKNOWN if written else None
        made = self.memo.once(
            ("of", value), lambda: self.value_in(value.path, min(written), value), UNKNOWN
        )
        return _loosened(made) if value.how == "bound" else made

    def underlying(self, value: Value) -> Value:
        for _ in range(_DEEPEST):
            made_of = self._made_of(value) if isinstance(value, Object) else None
            if made_of is None:
                return value
            value = made_of
        return UNKNOWN

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        if holder == _PACKAGE_KEYS:
            return self.name(site, name, want)
        kind, *fields = holder.name.split(" ")
        if kind == "struct" and name in fields:
            return holder.arguments[fields.index(name)]
        return super().foreign_member(site, holder, name, want)

    # Values.

    def is_type(self, value: Value) -> bool:
        found = self.symbols(value) if isinstance(value, Definition) else ()
        return any(symbol.kind in ("struct", "interface", "type") for symbol in found)

    def instance(self, value: Value, arguments: tuple[Value, ...]) -> Value:
        if value == MADE:
            return next(iter(arguments), UNKNOWN)  # an expression may be cut off before them
        if isinstance(value, Foreign):
            return Foreign(value.name, value.arguments or arguments)
        made = super().instance(value, arguments)
        return _loosened(made) if isinstance(value, Definition) and self.variants(value) else made

    def element(self, value: Value) -> Value:
        if isinstance(value, Definition):
            return value  # a generic function or type, given its arguments
        shape = self.underlying(value)
        is_channel = isinstance(shape, Foreign) and shape.name == "chan"
        return self.item(shape, int((RANGE_KEY if is_channel else RANGE_VALUE)[1:]))

    def item(self, value: Value, index: int) -> Value:
        step, shape = f"{facts.ITEM}{index}", self.underlying(value)
        name = shape.name if isinstance(shape, Foreign) else ""
        if step in (KEYS, FIELD_KEYS):
            if name in ("[]", "map"):
                return _PACKAGE_KEYS if step == KEYS else UNKNOWN
            return value if isinstance(shape, Object) else UNKNOWN
        if step in (RANGE_KEY, RANGE_VALUE):
            held = _RANGES.get(name, (None, None))[step == RANGE_VALUE]
            return UNKNOWN if held is None else super().item(shape, held)
        return super().item(shape, index) if name == "tuple" else UNKNOWN

    def contents(self, value: Value) -> Value:
        return self._hedged(value, super().contents(value))

    def _hedged(self, source: Value, value: Value) -> Value:
        """What a declaration gives, if another build or another type could give something else."""
        if not isinstance(source, Definition) or value is source:
            return value
        written = {s.value for d in (source, *self.variants(source)) for s in self.symbols(d)}
        is_loose = isinstance(source.through, Object) and source.through.how == "bound"
        return _loosened(value) if is_loose or len(written) > 1 else value

    # Calls.

    def checked(self, path: str, expr: Expr) -> list[Value]:
        """`f(g())` is judged only where `g` is known to give one result."""
        values = self.trace(path, expr)
        for at, step in enumerate(expr[2 : len(values) + 2]):
            if (inner := spreads.passed(step)) and not self.calls.fits(values[at], Call.of(step)):
                given = self.evaluate(path, inner)
                is_single = isinstance(given, Object | Foreign) and given.name != "tuple"
                values[at] = values[at] if is_single else BOUND
        return values


def _loosened(value: Value) -> Value:
    if isinstance(value, Foreign):
        return replace(value, arguments=tuple(map(_loosened, value.arguments)))
    return replace(value, how="bound") if isinstance(value, Object) else UNKNOWN
