"""Go's types: fields and methods by depth, what defined types are made of, and calls."""

from dataclasses import replace
from typing import ClassVar

from gate.graph.signatures import Callee
from gate.graph.typed_members import Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages.go import FIELD_KEYS, KEYS, RANGE_KEY, RANGE_VALUE
from gate.languages.go.read import spreads
from gate.languages.go.resolve.declarations import GoDeclarations
from gate.support import paths
from gate.support.text import word_set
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
    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        "error": word_set("Error"),
        "context.Context": word_set("Deadline Done Err Value"),
        "fmt.Stringer": word_set("String"),
        "io.Closer": word_set("Close"),
        "io.Reader": word_set("Read"),
        "io.Writer": word_set("Write"),
        "io.ReadCloser": word_set("Read Close"),
        "io.WriteCloser": word_set("Write Close"),
        "net/http.Handler": word_set("ServeHTTP"),
        "net/http.ResponseWriter": word_set("Header Write WriteHeader"),
        "sync.Mutex": word_set("Lock TryLock Unlock"),
        "sync.RWMutex": word_set("Lock RLock RLocker RUnlock TryLock TryRLock Unlock"),
    }
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        "sync/atomic.Pointer.Load": "0",
        "sync/atomic.Pointer.Swap": "0",
    }

    # Members.

    def bases(self, value: Object) -> list[Value]:
        """The embedded types; or, for a defined type, the named one that it is made of."""
        made_of = self._made_of(value)
        if made_of is None:
            return super().bases(value)
        return [] if _is_unnamed(made_of) else [made_of]

    def _made_of(self, value: Object) -> Value | None:
        written = {s.value for s in self.symbols(value) if s.flags & facts.DISTINCT}
        if len(written) != 1 or len({symbol.kind for symbol in self.symbols(value)}) > 1:
            return UNKNOWN if written else None
        made = self._once(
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

    def class_member(self, site: Site, holder: Object | Definition, name: str, want: Want) -> Value:
        key = ("member", site.path, holder, name)
        return self._once(key, lambda: self._select(site.path, holder, name), BOUND)

    def _select(self, user: str, holder: Object | Definition, name: str) -> Value:
        """The shallowest field or method of that name."""
        first = holder if isinstance(holder, Object) else self.instance(holder, ())
        level, seen, is_open = [first], list[Object](), False
        while level and len(seen) < _DEEPEST * 20:
            deeper: list[Value] = []
            was_open = is_open
            for value in level:
                shape = self.underlying(value)
                for cls in (c for c in (value, shape) if isinstance(c, Object) and c not in seen):
                    if found := self._own_member(user, cls, name, with_methods=cls is value):
                        through = holder if isinstance(holder, Definition) else cls
                        # A type from outside may have one that is nearer.
                        return BOUND if was_open else replace(found, through=through)
                    seen += [cls] if cls is value else []
                if isinstance(shape, Object):
                    embedded = self.bases(shape)
                    deeper += map(_loosened, embedded) if shape.how == "bound" else embedded
                elif isinstance(shape, Foreign) and name in self.KNOWN_BASES.get(shape.name, ()):
                    return BOUND
                elif not _is_unnamed(shape) and getattr(shape, "name", "") not in self.KNOWN_BASES:
                    is_open = is_open or not isinstance(shape, Foreign) or name[:1].isupper()
            level = [value for value in deeper if value not in seen]
        return UNKNOWN if level else self._absent(user, holder, name, seen, is_open)

    def _absent(
        self, user: str, holder: Object | Definition, name: str, seen: list[Object], is_open: bool
    ) -> Value:
        if not seen or any(cls.how == "bound" for cls in seen):
            return UNKNOWN
        doubt = f"`{holder.name}` is made from a type that gate cannot see" if is_open else ""
        found, expected = Missing(name, holder, doubt, foreign=is_open), list[str]()
        for path in dict.fromkeys(cls.path for cls in seen):
            folder, files = paths.parent(path), self.files_beside(user, path)
            found = self.missing(found, folder, files)
            expected += found.expected
            if name == "String" and self.sources.containing(["stringer"], files):
                found = replace(found, doubt=found.doubt or "stringer may generate it")
        return replace(found, expected=tuple(expected))

    def _own_member(
        self, user: str, cls: Object, name: str, with_methods: bool
    ) -> Definition | None:
        if not name[:1].isupper() and paths.parent(user) != paths.parent(cls.path):
            return None
        if symbol := self.declared(cls.path, cls.name, name):
            is_attached = not self.symbols(Definition(cls.path, symbol))[0].parent
            if not is_attached:
                return Definition(cls.path, symbol)
        if not with_methods or self.flags(Definition(cls.path, cls.name)) & facts.LOCAL:
            return None

        def method(path: str) -> str | None:
            owners = (
                o
                for o, table in self.sources.facts(path).outline.members.items()
                if o and name in table
            )
            owner = next((o for o in owners if self._is_receiver(path, o, cls)), None)
            return owner and self.declared(path, owner, name)

        return self.search(user, self.files_beside(user, cls.path), name, method)

    def _is_receiver(self, path: str, owner: str, cls: Object) -> bool:
        """A method may name its type by an alias."""
        if owner == cls.name:
            return True
        own = self.own_class(path, owner)
        named = UNKNOWN if self.is_class(own) else self.instance(own, ())
        return isinstance(named, Object) and named.name == cls.name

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

    def _held(self, value: Value) -> Value:
        return self._hedged(value, super()._held(value))

    def _hedged(self, source: Value, value: Value) -> Value:
        """What a declaration gives, if another build or another type could give something else."""
        if not isinstance(source, Definition) or value is source:
            return value
        written = {s.value for d in (source, *self.variants(source)) for s in self.symbols(d)}
        is_loose = isinstance(source.through, Object) and source.through.how == "bound"
        return _loosened(value) if is_loose or len(written) > 1 else value

    # Calls.

    def called(self, value: Value) -> Value:
        held = self.stored(value)
        return UNKNOWN if self.is_type(held) else held  # a conversion runs nothing

    def callee(self, value: Value) -> Callee | None:
        held = self.called(value)
        callee = super().callee(held) if isinstance(held, Definition) else None
        if callee is None or not isinstance(held, Definition):
            return None
        others = (s.parameters for other in self.variants(held) for s in self.symbols(other))
        overloads = tuple(dict.fromkeys((*callee.overloads, *(p for p in others if p is not None))))
        if isinstance(held.through, Definition):  # `Cart.Total(cart)`
            receiver = facts.Parameter("receiver", "positional", False)
            overloads = tuple((receiver, *parameters) for parameters in overloads)
        return callee._replace(overloads=overloads)

    def checked(self, path: str, expr: Expr) -> list[Value]:
        """`f(g())` is judged only where `g` is known to give one result."""
        values = self.trace(path, expr)
        for at, step in enumerate(expr[2 : len(values) + 2]):
            if (inner := spreads.passed(step)) and not self.fits(values[at], Call.of(step)):
                given = self.evaluate(path, inner)
                is_single = isinstance(given, Object | Foreign) and given.name != "tuple"
                values[at] = values[at] if is_single else BOUND
        return values

    def result_of(self, callee: Value, call: Call | None) -> Value:
        held = self.stored(callee)
        if self.is_type(held):
            return self.instance(held, ())
        if isinstance(held, Definition):
            return self._hedged(held, super().result_of(held, None))
        return super().result_of(self.underlying(held), call)


def _is_unnamed(value: Value) -> bool:
    """Whether a type is built in, and has no fields or methods."""
    if not isinstance(value, Foreign):
        return False
    # An exported name lacks its package where that is not called what its path suggests.
    is_declared = "." in value.name or value.name[:1].isupper()
    return not (is_declared or value.name == "error" or value.name.startswith("struct"))


def _loosened(value: Value) -> Value:
    if isinstance(value, Foreign):
        return replace(value, arguments=tuple(map(_loosened, value.arguments)))
    return replace(value, how="bound") if isinstance(value, Object) else UNKNOWN
