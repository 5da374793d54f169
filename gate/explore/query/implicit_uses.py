"""Why a symbol with no visible use may be in use all the same."""

import re
from collections import Counter
from functools import cached_property

from gate.explore.query.codebase import Codebase
from gate.explore.query.entry_points import entry_points
from gate.explore.query.importing import loads_modules
from gate.graph.readings import spelled
from gate.graph.values import imported, key_of
from gate.model import SymbolId
from gate.support.text import to_bytes, word_set
from gate.syntax import facts

# These change a definition, and hand it to nobody.
_PASSIVE = word_set(
    """
    abstractmethod allow asynccontextmanager cache cached_property cfg classmethod contextmanager
    dataclass deleter deprecated Deprecated derive doc final inline lru_cache must_use Nullable
    Obsolete overload property repr setter staticmethod SuppressWarnings total_ordering wraps
    """
)
_CALLED_BY_NAME = word_set(
    """
    init main Main _ finalize readObject readResolve serialVersionUID writeObject writeReplace
    toString equals hashCode toJSON valueOf Meta urlpatterns
    Deconstruct GetAwaiter GetEnumerator
    """
)
_READ_BY_TOOLS = re.compile(r"/migrations/|\.d\.[cm]?ts$|\.pyi$")
_WORD = re.compile(rb"\w+")


class ImplicitUses:
    """Finds uses that no edge shows. It errs towards yes: the asker may delete what is unused."""

    def __init__(self, code: Codebase) -> None:
        self._code, self._graph = code, code.graph
        self._entries = code.once(entry_points)
        self._counts: dict[str, Counter[bytes]] = {}

    def may_be_used(self, node: SymbolId, symbol: facts.Symbol, *, has_users: bool) -> bool:
        graph, (path, name), leaf = self._graph, node, node.name.rpartition(".")[2]
        if leaf in _CALLED_BY_NAME or leaf[:2] == leaf[-2:] == "__" or symbol.kind == "module":
            return True
        if (
            graph.language(path).constructs(symbol)
            or node in self._entries
            or node in self._offered
        ):
            return True
        if self._entries.get(SymbolId(path, "")) == "handler" or _READ_BY_TOOLS.search(path):
            return True
        decorators = (d for each in graph.facts(path).named[name] for d in each.decorators)
        if any(spelled(d).rpartition(".")[2] not in _PASSIVE for d in decorators):
            return True
        if "." in name and self._is_used_member(node, symbol):
            return True
        return node in self._holders or self._is_mentioned(node, has_users)

    def _is_used_member(self, node: SymbolId, symbol: facts.Symbol) -> bool:
        if symbol.kind not in (*facts.CALLABLE_KINDS, "property"):
            return True  # fields are read by reflection, serialisers and frameworks
        methods = self._code.edges.methods
        is_override = symbol.flags & facts.OVERRIDES or methods.overridden(node)
        return bool(is_override) or methods.may_be_called_from_outside(node)

    @cached_property
    def _holders(self) -> set[SymbolId]:
        """Classes of which only a member is named, or is an entry point."""
        uses = self._code.edges.everything.items()
        named = (node for node, links in uses if any(link.path != node.path for link in links))
        return {SymbolId(path, name.rpartition(".")[0]) for path, name in (*named, *self._entries)}

    @cached_property
    def _offered(self) -> set[SymbolId]:
        """What a package hands to its users, and what another file imports by name."""
        graph, found = self._graph, set[SymbolId | None]()
        for path in graph.keys:
            own = graph.facts(path)
            found.update(key_of(graph.names.top(path, name)) for name in own.outline.listed or ())
            if loads_modules(graph.language(path)) and not graph.is_test(path, ""):
                found.update(key_of(graph.names.evaluate(path, imported(s))) for s in own.imports)
            if self._entries.get(SymbolId(path, "")) == "package":
                found.update(SymbolId(path, s.name) for s in own.symbols if s.flags & facts.PUBLIC)
        return {node for node in found if node}

    def _is_mentioned(self, node: SymbolId, has_users: bool) -> bool:
        """Whether its name stands where gate follows nothing, as in a string or a macro."""
        graph, (path, name) = self._graph, node
        word = to_bytes(name.rpartition(".")[2])
        if not _WORD.fullmatch(word):
            return True
        own = {file for file, _ in graph.names.declarations(path, name)}
        for file in self._files_with.get(word, own):
            if has_users and graph.is_test(file, ""):
                continue
            if file not in self._counts:
                self._counts[file] = Counter(_WORD.findall(graph.text(file)))
            defined = sum(
                s.name.rpartition(".")[2] == name.rpartition(".")[2]
                for s in graph.facts(file).symbols
            )
            is_namesake = file not in own and defined and "." not in name
            inner = self._within_itself(node, word) if file == path else 0
            if not is_namesake and self._counts[file][word] > defined + inner:
                return True
        return False

    def _within_itself(self, node: SymbolId, word: bytes) -> int:
        text, found = self._graph.text(node.path), self._graph.facts(node.path).named[node.name]
        return sum(_WORD.findall(text, s.body, s.end).count(word) for s in found)

    @cached_property
    def _files_with(self) -> dict[bytes, list[str]]:
        keys = self._graph.keys
        words, found = self._code.store.words(keys.values()), dict[bytes, list[str]]()
        for path, key in keys.items():
            for word in set(words[key].split()):
                found.setdefault(word, []).append(path)
        return found
