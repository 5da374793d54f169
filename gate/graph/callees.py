"""What a call runs where there are no overloads to choose among: a function, or a constructor."""

from gate.graph.evaluator import Evaluator
from gate.graph.signatures import Callee, Parameters, function_callee
from gate.graph.values import Definition, Object
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Parameter, Symbol


class Callees:
    """Finds the signature behind a function or a class of a module."""

    def __init__(
        self, names: Evaluator, constructors: tuple[str, ...], allocators: tuple[str, ...]
    ) -> None:
        self._names, self._constructors, self._allocators = names, constructors, allocators

    def of(self, value: Definition | Object) -> Callee | None:
        """None where nothing is known of the arguments that the value takes."""
        if isinstance(value, Object):
            is_super = value.how == "super"  # `super(…)` in a constructor
            return self._constructor(Definition(value.path, value.name), 1) if is_super else None
        found = [s for s in self._names.symbols(value) if not s.flags & facts.ERASED]
        if found and all(symbol.kind == "class" for symbol in found):
            return self._constructor(value) if len(found) == 1 else None
        if not found or any(symbol.kind not in facts.CALLABLE_KINDS for symbol in found):
            return None
        on_instance = isinstance(value.through, Object) and value.through.how != "class"
        return function_callee(value, found, on_instance)

    def _constructor(self, cls: Definition, skip: int = 0) -> Callee | None:
        classes = self._names.lineage(*cls.key).classes[skip:]
        doubt = ""
        for index, entry in enumerate(classes):
            if entry is None:
                return None
            flags = self._names.flags(Definition(*entry))
            if flags & facts.WRAPPED:
                doubt = doubt or f"a decorator or metaclass may change what `{entry.name}` takes"
            members = self._names.members_of(*entry)
            if own := [members[name] for name in self._constructors if name in members]:
                target = Definition(entry.path, facts.subject(own[0]))
                found = self._symbols(entry.path, own[0])
                if not found or any(symbol.kind != "method" for symbol in found):
                    return None
                if target.name.rpartition(".")[2] in self._allocators:
                    found = [s._replace(flags=s.flags | facts.RECEIVER) for s in found]
                callee = function_callee(target, found, on_instance=True)
                return callee._replace(doubt=doubt or callee.doubt)
            if flags & facts.RECORD:
                fields = self._fields(classes[index:])
                return None if fields is None else Callee(Definition(*entry), (fields,), doubt)
        return Callee(cls, ((),), doubt) if classes else None

    def _fields(self, classes: tuple[SymbolId | None, ...]) -> Parameters | None:
        """The parameters of a constructor that is generated from fields."""
        fields: dict[str, Parameter] = {}
        for entry in reversed(classes):
            if entry is None or (flags := self._names.flags(Definition(*entry))) & facts.WRAPPED:
                return None
            for name, expr in (
                self._names.members_of(*entry).items() if flags & facts.RECORD else ()
            ):
                symbols = self._symbols(entry.path, expr)
                for symbol in symbols:
                    if symbol.kind in ("field", "constant") and symbol.parameters:
                        own = symbol.parameters[0]
                        is_optional = own.optional or name in fields or len(symbols) > 1
                        fields[name] = Parameter(name, own.kind, is_optional)
        return None if any(p.kind == "rest" for p in fields.values()) else tuple(fields.values())

    def _symbols(self, path: str, expr: facts.Expr) -> list[Symbol]:
        is_symbol = facts.root(expr) == facts.SYMBOL
        return self._names.symbols(Definition(path, facts.subject(expr))) if is_symbol else []
