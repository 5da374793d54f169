"""What a call in Rust runs."""

from typing import TYPE_CHECKING

from gate.graph.calls import Calls
from gate.graph.signatures import Callee
from gate.graph.values import UNKNOWN, Definition, Foreign, Object, Value
from gate.languages.rust import BOUNDED, ERASED

if TYPE_CHECKING:
    from gate.languages.rust.resolve.lookup import RustLookup


class RustCalls(Calls):
    """Judges calls by the rules of Rust."""

    lookup: "RustLookup"

    def callee(self, value: Value) -> Callee | None:
        lookup = self.lookup
        target = self.called(value)
        if not isinstance(target, Definition):
            return None
        if lookup.is_class(target):
            own = tuple(s.parameters for s in lookup.symbols(target) if s.parameters is not None)
            found = Callee(target, own, "") if own else None
        else:
            found = super().callee(target)
        if found and (doubt := lookup.crates.doubt(target.path)):
            return found._replace(doubt=doubt)
        return found

    def called(self, value: Value) -> Value:
        if isinstance(value, Foreign) and value.name in (BOUNDED, ERASED, "Box"):
            return next((self.called(part) for part in value.arguments), UNKNOWN)
        return UNKNOWN if isinstance(value, Object) else self.lookup.stored(value)
