"""Which methods a call may run, beyond the one that its types name."""

from gate.explore.edges import is_guessable
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.syntax import facts

_MOST_NAMESAKES = 8  # a name that more unrelated classes share says nothing
_Name = tuple[str, str]  # a family, and a method's own name


class Methods:
    """Finds methods by name, and the overrides of a method."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._named: dict[_Name, list[SymbolId]] = {}
        self._is_whole = False
        self._guesses: dict[_Name, list[SymbolId]] = {}
        self._overrides: dict[tuple[SymbolId, SymbolId], list[SymbolId]] = {}

    def load_all(self) -> None:
        """Cheaper than a search for each name, once there are many."""
        graph, named = self._graph, dict[_Name, list[SymbolId]]()
        graph.load(graph.keys)
        for path in () if self._is_whole else graph.keys:
            family = graph.language(path).family
            for name, symbols in graph.facts(path).named.items():
                if _is_method(symbols[0]):
                    named.setdefault((family, _leaf(name)), []).append(SymbolId(path, name))
        self._named, self._is_whole = self._named | named, True

    def guesses(self, user: str, leaf: str) -> list[SymbolId]:
        """The methods that a name may mean on an object of unknown type."""
        if not is_guessable(leaf):
            return []
        graph, name = self._graph, (self._graph.language(user).family, leaf)
        if name not in self._guesses:
            named = self._with_name(name)
            real = [method for method in named if not graph.is_test(*method)]
            roots = [method for method in real if not self.overridden(method)]
            self._guesses[name] = (real or named) if len(roots or named) <= _MOST_NAMESAKES else []
        return [
            graph.names.declarations(*method)[0]
            for method in self._guesses[name]
            if graph.is_test(user, "") or user == method.path or not graph.is_test(*method)
        ]

    def overrides(self, method: SymbolId, receiver: SymbolId) -> list[SymbolId]:
        """What may run in a method's place, on an object that is declared as `receiver`."""
        if (method, receiver) not in self._overrides:
            graph, found = self._graph, []
            language, own = (
                graph.language(method.path),
                graph.facts(method.path).named.get(method.name),
            )
            if own and _is_method(own[0]) and not language.constructs(own[0]):
                # A Go type never says which interfaces it satisfies.
                is_structural = language.family == "go" and self._is_in_interface(method)
                found = [
                    graph.names.declarations(*other)[0]
                    for other in self._with_name((language.family, _leaf(method.name)))
                    if (is_structural and not self._is_in_interface(other))
                    or receiver in self._ancestors(other)
                ]
            self._overrides[method, receiver] = sorted(set(found) - {method})
        return self._overrides[method, receiver]

    def overridden(self, method: SymbolId) -> list[SymbolId]:
        """The methods of the same name in a method's base classes."""
        leaf, names = _leaf(method.name), self._graph.names
        bases = (base for base in self._ancestors(method) if base)
        return [
            SymbolId(path, f"{name}.{leaf}")
            for path, name in bases
            if leaf in names.members_of(path, name)
        ]

    def may_be_called_from_outside(self, method: SymbolId) -> bool:
        """Whether the language, or a base class that gate cannot see, may call a method."""
        graph, (path, name) = self._graph, method
        own = graph.facts(path).named.get(name)
        if not own or not _is_method(own[0]):
            return False
        leaf = _leaf(name)
        if leaf.startswith(("__", "~", "[", "operator")) and not graph.language(path).constructs(
            own[0]
        ):
            return graph.language(path).family != "python" or leaf.endswith("__")
        lineage = graph.names.lineage(path, name.rpartition(".")[0])
        owners = graph.facts(path).named.get(name.rpartition(".")[0], ())
        is_open = None in lineage.classes or bool(lineage.outside)
        if graph.language(path).family == "typescript":  # its lineage leaves interfaces out
            is_open = is_open or any(" implements " in owner.signature for owner in owners)
        is_marked = bool(own[0].flags & facts.OVERRIDES) and not self.overridden(method)
        return is_marked or (is_open and not graph.language(path).constructs(own[0]))

    def _with_name(self, name: _Name) -> list[SymbolId]:
        if name not in self._named and not self._is_whole:
            ending = f".{name[1]}"
            self._named[name] = [
                SymbolId(path, own)
                for path in self._graph.holding(name[1], name[0])
                for own, symbols in self._graph.facts(path).named.items()
                if own.endswith(ending) and _is_method(symbols[0])
            ]
        return self._named.get(name, [])

    def _ancestors(self, method: SymbolId) -> tuple[SymbolId | None, ...]:
        return self._graph.names.lineage(method.path, method.name.rpartition(".")[0]).classes[1:]

    def _is_in_interface(self, method: SymbolId) -> bool:
        owners = self._graph.facts(method.path).named.get(method.name.rpartition(".")[0], ())
        return any(owner.kind == "interface" for owner in owners)


def _is_method(symbol: facts.Symbol) -> bool:
    return "." in symbol.name and (symbol.kind == "method" or bool(symbol.flags & facts.PROPERTY))


def _leaf(name: str) -> str:
    return name.rpartition(".")[2]
