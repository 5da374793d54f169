"""The symbol that a route's handler is."""

import re

from gate.graph.routes.files import Files
from gate.graph.routes.terms import Term
from gate.graph.routes.values import Values
from gate.model import SymbolId


class Handlers:
    """Follows what is passed as a handler: a name, a wrapped one, a class and its method."""

    def __init__(self, files: Files, values: Values) -> None:
        self._files, self._values = files, values

    def of(self, target: Term | None, action: str = "") -> SymbolId | None:
        found = self._symbol(target) if target else None
        return found and self.member(found, action or "__invoke")

    def member(self, holder: SymbolId, name: str) -> SymbolId:
        """A class's method; or the holder itself, where it has none of that name."""
        named = SymbolId(holder.path, f"{holder.name}.{name}")
        return named if named.name in self._files.graph.facts(holder.path).named else holder

    def actions(self, target: Term, supplies: dict[str, str] | None) -> set[str] | None:
        """The methods that a resource's class has or inherits; None where any may be."""
        bodies = [each.body for each in self._values.origins(target) if each.body]
        if not (supplies and bodies):
            return None
        bases = re.findall(r"(\w+)\s*[,)]", bodies[0].header)
        if not all(base in supplies for base in bases):
            return None
        return {*bodies[0].bindings, *(name for base in bases for name in supplies[base].split())}

    def _symbol(self, term: Term) -> SymbolId | None:
        if term.body:
            return self._files.owner(term.path, term.end - 1)
        if term.kind == "list" and len(term.parts) == 2 and term.parts[1].kind == "string":
            return self.of(term.parts[0], term.parts[1].text)  # `[Controller::class, "show"]`
        if term.kind == "string":  # "Controller@show"
            name, _, action = term.text.rpartition("\\")[2].partition("@")
            for file in self._files.holding(name, term.path) if name else ():
                for value in file.top.bindings.get(name, ()):
                    return self.of(value, action)
        if term.kind == "member" and term.text == "class":
            return self._symbol(term.parts[0])
        if term.kind == "call":  # `View.as_view()`, `login_required(view)` or `make_handler()`
            is_class = any(each.kind == "class" for each in self._values.origins(term.receiver))
            inner = (*term.positional[-1:], term.receiver if is_class else term.parts[0])
            found = (self._symbol(each) for each in inner if each and each.kind != "string")
            return next(filter(None, found), None)
        if term.kind not in ("name", "member"):
            return None
        named = self._files.symbol_named(term)
        if named and named.name:
            return named
        defined = (each for each in self._values.origins(term, enters=False) if each.start)
        inside = (each for each in defined if each.body or each.scope.parent is None)
        owners = (self._files.owner(each.path, each.end - 1) for each in inside if each is not term)
        return next((owner for owner in owners if owner.name), None)
