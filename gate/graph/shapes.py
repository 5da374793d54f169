"""What must be given where a value is built from its fields, as the signature of a call."""

from gate.graph.graph import Graph
from gate.graph.signatures import Callee
from gate.graph.values import Definition, Value
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Call, Parameter


def builder(graph: Graph, value: Value) -> Callee | None:
    """None where the fields of a type, or of what a function takes, are not written out."""
    target = graph.names.stored(value)
    if not isinstance(target, Definition) or not graph.facts(target.path).shape(target.name):
        return None
    fields: dict[str, Parameter] = {}
    pending: list[SymbolId | None] = [target.key]
    for key in pending:
        shape = graph.facts(key.path).shape(key.name) if key else None
        for row in shape.fields if shape else (facts.ANY_FIELDS,):
            field = Parameter(*row)
            fields[field.name] = min(fields.get(field.name, field), field)  # required comes first
        for expr in shape.bases if shape else ():
            base = graph.names.evaluate(key.path, expr) if key else None
            is_type = isinstance(base, Definition) and graph.names.flags(base) & facts.ERASED
            found = base.key if is_type and isinstance(base, Definition) else None
            pending += [] if found in pending else [found]
    # A type with no fields accepts any value.
    taken = tuple(fields.values()) or (Parameter(*facts.ANY_FIELDS),)
    return Callee(Definition(*target.key), (taken,), "")


def given(callee: Callee, call: Call) -> Call:
    """The fields that a literal gives, without those that are only tolerated."""
    declared = {field.name for field in callee.overloads[0]}
    if facts.REFERRED_FIELDS in callee.overloads[0] and not declared.issuperset(call.keywords):
        return call._replace(spread_keywords=True)  # a renamed field is one fault, and not two
    plain = ((word.removeprefix(facts.TOLERATED), word) for word in call.keywords)
    return call._replace(keywords=tuple(n for n, word in plain if n == word or n in declared))
