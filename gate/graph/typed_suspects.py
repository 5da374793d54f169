"""Where a change can have broken something, in a language with declared types.

An untouched reference resolves differently only if one of its names does. So the names of changed
declarations are searched for; the declarations that use them are compared in their turn, since a
type can change without its text; and so on, until no more names turn up.
"""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from gate.graph.graph import Graph
from gate.graph.lookup import Lookup
from gate.graph.users import mentions
from gate.graph.values import Definition
from gate.syntax import facts
from gate.syntax.facts import Facts, Symbol
from gate.syntax.language import Language, Spellings

if TYPE_CHECKING:
    from gate.graph.suspects import Suspects


class Search:
    def __init__(self, base: Graph, head: Graph, language: Language, suspects: "Suspects") -> None:
        self._base, self._head, self._language, self._suspects = base, head, language, suspects
        self._old, self._new = base.names.lookup(language), head.names.lookup(language)
        self._words: set[str] = set()
        self._type_words: set[str] = set()  # those that can lead a dependency elsewhere
        self._noted: set[tuple[str, str]] = set()
        self._holds_another = cache(self._find_holds_another)

    def run(self, changed: list[str]) -> None:
        head, suspects = self._head, self._suspects
        unsettled = self._new.affected(self._old, changed)
        thorough = {path for path in changed if self._is_own(path)} | unsettled.modules
        if unsettled.words or unsettled.folders:
            spellings = Spellings(unsettled.words, unsettled.folders)
            thorough.update(head.spelling(spellings, head.family(self._language.family)))
        suspects.thorough.update(filter(head.key, thorough))
        pending, searched = thorough, set[str]()
        while pending:
            head.load(pending)
            self._base.load(pending)
            for path in sorted(pending):
                self._compare(path, path in thorough)
            fresh, searched = self._words - searched, set(self._words)
            pending = set(
                head.containing(fresh, head.family(self._language.family)) if fresh else ()
            )
        suspects.words |= self._words
        own = filter(self._is_own, suspects.files)
        suspects.relinked.update(head.containing(self._type_words, own))

    def _is_own(self, path: str) -> bool:
        graph = self._head if self._head.key(path) else self._base
        return graph.key(path) is not None and graph.language(path).family == self._language.family

    def _compare(self, path: str, is_thorough: bool) -> None:
        old, new = self._base.facts(path), self._head.facts(path)
        doubted = self._suspects.files.setdefault(path, set()) if self._head.key(path) else set()
        # A member that is defined apart from its class reaches the others without naming it.
        owners = {name.rpartition(".")[0] for name in new.named} - new.named.keys()
        if any(owner.rpartition(".")[2] in self._type_words for owner in owners):
            self._suspects.thorough.add(path)
        size = -1
        while size != len(doubted):
            size, words = len(doubted), self._words | doubted
            for owner, alias in _aliases(old, new, words, is_thorough):
                doubted.add(alias)
                if self._new.PASSES_IMPORTS_ON and self._is_rebound(path, owner, alias):
                    self._note(alias, is_type=True)
            for name in old.named if old is new else {*old.named, *new.named}:
                symbols = new.named[name] if old is new else _both(old, new, name)
                exprs = (e for symbol in symbols for e in (symbol.value, *symbol.bases))
                if (path, name) not in self._noted and (
                    is_thorough or any(mentions(expr, words) for expr in exprs)
                ):
                    # `super(…)` and `this.x` name only the class that they are written in.
                    doubted.update([name] if any(symbol.bases for symbol in symbols) else [])
                    self._judge(path, name, symbols[0], doubted)

    def _is_rebound(self, path: str, owner: str, alias: str) -> bool:
        before, after = (
            (expr := lookup.table(path, owner).get(alias)) and lookup.evaluate(path, expr)
            for lookup in (self._old, self._new)
        )
        return before != after

    def _judge(self, path: str, name: str, symbol: Symbol, doubted: set[str]) -> None:
        self._noted.add((path, name))  # its meaning is compared once, in full
        if self._goes_with_its_class(path, symbol) or self._breaks_no_use(path, name):
            return
        if _meaning(self._old, path, name) == _meaning(self._new, path, name):
            return
        *owners, leaf = name.split(".")
        doubted.add(leaf)
        is_member = symbol.kind in ("method", "field", "property") or symbol.flags & facts.LOCAL
        if not symbol.flags & facts.LOCAL:
            self._note(
                owners[-1] if symbol.flags & facts.CONSTRUCTOR and owners else leaf, not is_member
            )
        sides = [side for side in (self._old, self._new) if side.is_class(Definition(path, name))]
        if len(sides) == 2:
            before, after = (
                {(side, entry): entry for entry in side.lineage(path, name).classes[1:] if entry}
                for side in sides
            )
            is_same = list(before.values()) == list(after.values())
            if not is_same or _bases(self._old, path, name) != _bases(self._new, path, name):
                for side, entry in (*before, *after):
                    for member in side.members_of(*entry):
                        self._note(member, is_type=member[:1].isupper())

    def _breaks_no_use(self, path: str, name: str) -> bool:
        """The short way to tell that most of a changed file's symbols mean what they did."""
        old, new = (side.symbols(Definition(path, name)) for side in (self._old, self._new))
        return (
            len(old) == len(new) == 1
            and not self._old.is_class(Definition(path, name))
            and _shape(old[0]) == _shape(new[0])
            and self._new.accepts_same_calls(old[0], new[0])
            and self._old.home(path, name) == self._new.home(path, name)
            and not self._holds_another(path, new[0].value)
        )

    def _find_holds_another(self, path: str, value: facts.Expr) -> bool:
        return self._old.value_in(path, value, None) != self._new.value_in(path, value, None)

    def _goes_with_its_class(self, path: str, symbol: Symbol) -> bool:
        """The members of a class that came or went are reached only by way of its name."""
        holder = Definition(path, symbol.parent)
        sides = [side for side in (self._old, self._new) if side.symbols(holder)]
        return (
            len(sides) == 1
            and symbol.kind == "method"
            and sides[0].is_class(holder)
            and len(sides[0].declarations(*holder.key)) == 1
        )

    def _note(self, word: str, is_type: bool) -> None:
        self._words.add(word)
        self._type_words.update([word] if is_type else [])


def _both(old: Facts, new: Facts, name: str) -> list[Symbol]:
    return [*old.named.get(name, ()), *new.named.get(name, ())]


def _aliases(old: Facts, new: Facts, words: set[str], every: bool) -> Iterator[tuple[str, str]]:
    for side in {old, new}:
        for owner, table in side.outline.members.items():
            for name, expr in table.items():
                if expr[0] != facts.SYMBOL and (every or mentions(expr, words)):
                    yield owner, name


def _shape(symbol: Symbol) -> object:
    return symbol.kind, symbol.flags, symbol.value, symbol.bases


def _bases(lookup: Lookup, path: str, name: str) -> list[object]:
    symbols = lookup.symbols(Definition(path, name))
    return [lookup.value_in(path, base, None) for symbol in symbols for base in symbol.bases]


def _meaning(lookup: Lookup, path: str, name: str) -> object:
    """All that can bear on code which uses a symbol."""
    definition = Definition(path, name)
    symbols = lookup.symbols(definition)
    shapes = [
        (s.kind, s.flags, s.parameters, s.value, s.bases, lookup.value_in(path, s.value, None))
        for s in symbols
    ]
    if not lookup.is_class(definition):
        return shapes, symbols and lookup.home(path, name)
    made = lookup.callee(definition), lookup.lineage(path, name), _bases(lookup, path, name)
    return shapes, lookup.home(path, name), made
