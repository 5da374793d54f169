"""Methods that have to keep up with one that they override, implement or are implemented by."""

from gate.audit.diff.edit import Edit
from gate.audit.scope.causes import Causes, leaf_of, owner_of
from gate.audit.scope.work import Work
from gate.graph.graph import Graph
from gate.graph.values import Definition, Object, exists
from gate.model import SymbolId
from gate.support.text import word_set
from gate.syntax import facts

# All that the body of a method may say, where subclasses are meant to supply it.
_ABSTRACT = word_set("; : . ... ellipsis raise NotImplementedError = 0")


class Overrides:
    """Finds, among the causes, the methods that another is bound to."""

    def __init__(self, work: Work, causes: Causes) -> None:
        self._diff, self._causes = work.diff, causes

    def models(self, edit: Edit) -> list[Edit]:
        """The edits to signatures or names that one method's has to match."""
        if not (edit.old and edit.new and (edit.reshaped or edit.old != edit.new)):
            return []
        base, own = self._diff.base, edit.old
        return [
            cause
            for cause in self._causes.edits
            if cause.old
            and cause.new
            and (cause.reshaped or cause.old != cause.new)
            and (leaf_of(cause.old), leaf_of(cause.new)) == (leaf_of(own), leaf_of(edit.new))
            and (
                _overrides(base, own, cause.old)
                or _overrides(base, cause.old, own)
                or (own != cause.old and own in base.names.declarations(*cause.old))
            )
        ]

    def reason(self, edit: Edit) -> str | None:
        """Why a method has to come or go with one of a base."""
        graph = self._diff.head if edit.new else self._diff.base
        for cause in self._causes.edits if edit.kind in ("added", "removed") else ():
            is_alike = cause.kind == edit.kind and leaf_of(cause.key) == leaf_of(edit.key)
            if is_alike and _overrides(graph, edit.key, cause.key):
                if edit.new is None:
                    return f"it overrode `{cause.name}`"
                if self._is_abstract(cause.key):
                    return f"it implements `{cause.name}`"
        return None

    def _is_abstract(self, method: SymbolId) -> bool:
        version = self._diff.after[method.path]
        body = version.body_tokens(method.name)
        is_marked = "abstractmethod" in version.head_tokens(method.name)
        return is_marked or all(token in _ABSTRACT or token.startswith("'") for token in body)


def _overrides(graph: Graph, method: SymbolId, other: SymbolId) -> bool:
    symbols = graph.names.symbols(Definition(*method))
    language = graph.language(method.path)
    if method == other or not (symbols and "." in method.name and "." in other.name):
        return False
    if language.constructs(symbols[0]) or language.family != graph.language(other.path).family:
        return False
    own, base = _class_of(graph, method), _class_of(graph, other)
    if own and base and own != base and base in _ancestors(graph, own):
        return True
    # Where an implementation stands apart from its type, its name is a use of what it implements.
    if other in _named_in_header(graph, method):
        return True
    return bool(own and base and _has_methods_of(graph, own, base))


def _ancestors(graph: Graph, cls: SymbolId) -> set[SymbolId]:
    """Its bases, and the interfaces that any of them only names in its header."""
    found: set[SymbolId] = set()
    pending = [cls]
    while pending:
        for each in set(filter(None, graph.names.lineage(*pending.pop()).classes)) - found:
            found.add(each)
            pending += [
                t for t in _named_in_header(graph, each) if graph.names.is_class(Definition(*t))
            ]
    return found


def _named_in_header(graph: Graph, key: SymbolId) -> set[SymbolId]:
    symbols, references = graph.names.symbols(Definition(*key)), graph.facts(key.path).references
    header = (r for r in references if any(s.start <= r.start < s.body for s in symbols))
    return {use.target for each in header for use in graph.uses(key.path, each)}


def _class_of(graph: Graph, method: SymbolId) -> SymbolId | None:
    owner = Definition(*owner_of(method))
    # A method may be written in another file than its type.
    value = owner if graph.names.is_class(owner) else graph.names.top(method.path, owner.name)
    return value.key if isinstance(value, Definition) and graph.names.is_class(value) else None


def _has_methods_of(graph: Graph, own: SymbolId, interface: SymbolId) -> bool:
    """Whether a type implements an interface which it need not name."""
    symbols, names = graph.names.symbols(Definition(*interface)), graph.names.of(interface.path)
    is_protocol = any(facts.last(b) in names.PROTOCOL_BASES for s in symbols for b in s.bases)
    is_implicit = graph.language(own.path).implements_implicitly and any(
        symbol.kind == "interface" for symbol in symbols
    )
    wanted = (s.leaf for s in graph.facts(interface.path).symbols if s.parent == interface.name)
    instance = Object(*own, "exact")
    return (is_protocol or is_implicit) and all(
        exists(graph.names.member(own.path, instance, name)) for name in wanted
    )
