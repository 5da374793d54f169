"""Where a change can have broken something: the reason that a check costs what the change costs.

An untouched reference resolves differently only if one of its imports leads elsewhere, or one of
its names now means something else. Such names are found by comparing the two graphs in the changed
files, then in the files that hold those names, and so on until no more turn up. That follows
aliases, re-exports, subclasses and return types, all of which hide the first word.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from gate.graph.graph import Graph
from gate.graph.users import UNNAMED_EXPORTS, mentions
from gate.graph.values import BOUND, Definition, Missing, Module, Object, Pending, Value, exists
from gate.languages import PACKS, facts
from gate.languages.facts import Expr, Facts
from gate.languages.pack import Located, Pack, Spellings
from gate.text import to_bytes

_EXPORTS = "\0exports"  # stands where an owner's name does, for the table of exports


@dataclass
class Suspects:
    """Head files that need a look, and which of their untouched references do."""

    files: dict[str, set[str]] = field(default_factory=dict)  # with the names in doubt there
    thorough: set[str] = field(default_factory=set)  # every reference is in doubt
    words: set[str] = field(default_factory=set)  # in doubt wherever they appear

    def doubted(self, path: str) -> set[str]:
        return self.words | self.files[path]


def everything(head: Graph) -> Suspects:
    """The answer that needs no reasoning, against which `find` is tested."""
    head.load(head.keys)
    return Suspects({path: set() for path in head.keys}, set(head.keys))


def find(base: Graph, head: Graph, changed: Iterable[str], origins: Mapping[str, str]) -> Suspects:
    """`changed` holds every path that differs; `origins` the old path of each renamed file."""
    suspects, differing = Suspects(), list(changed)
    for pack in {pack.family: pack for pack in PACKS.values()}.values():
        _Search(base, head, pack, suspects).run(differing, origins)
    return suspects


class _Search:
    def __init__(self, base: Graph, head: Graph, pack: Pack, suspects: Suspects) -> None:
        self.base, self.head, self.pack, self.suspects = base, head, pack, suspects
        self._pending: set[str] = set()
        self._compared: set[tuple[str, str, str]] = set()
        self._moved: set[str] = set()  # modules whose importers have been looked for
        self._everywhere: set[str] = set()  # words to look for
        self._by_module: dict[str, set[str]] = {}  # words to look for in a module's importers
        self._unnamed: set[str] = set()  # modules whose default export is another thing now

    @property
    def _family(self) -> list[str]:
        return self.head.family(self.pack.family)

    def run(self, changed: list[str], origins: Mapping[str, str]) -> None:
        own = [path for path in changed if self._is_own(self.head, path)]
        self.head.load(own)
        self.base.load(origins.get(path, path) for path in own)
        for path in own:
            self._suspect(path, thoroughly=path in origins)
        if self.pack.may_unsettle(self.base.snapshot, self.head.snapshot, changed):
            self._follow_files(changed)
        while self._pending:
            for path in sorted(self._pending):
                self._compare(path)
            self._pending = set()
            self._follow_names()

    def _is_own(self, graph: Graph, path: str) -> bool:
        return graph.key(path) is not None and graph.pack(path).family == self.pack.family

    def _suspect(self, path: str, thoroughly: bool = False) -> None:
        self.suspects.files.setdefault(path, set())
        self.suspects.thorough.update([path] if thoroughly else [])
        self._pending.add(path)

    def _follow_files(self, changed: list[str]) -> None:
        """Find the files with an import that leads somewhere else now."""
        family = self._family
        if not family:
            return
        unsettled = self.head.resolver(family[0]).unsettled(self.base.snapshot, changed)
        gone = [
            path
            for path in changed
            if self.head.snapshot.blob(path) is None and path in self.base.snapshot.entries
        ]
        words, folders = set(unsettled.words), set(unsettled.folders)
        for path in (*gone, *unsettled.modules):
            if self.pack.imports_any_file or self._is_own(self.base, path):
                spellings = self.base.resolver(family[0]).spellings(path)
                words |= spellings.words
                folders |= spellings.folders
        candidates = self.head.spelling(Spellings(frozenset(words), frozenset(folders)), family)
        self.head.load(candidates)
        for path in candidates:
            if self._is_rewired(path):
                self._suspect(path, thoroughly=True)
            else:
                self._suspect(path)
        # A module is also an attribute of its package.
        self.suspects.words |= words

    def _is_rewired(self, path: str) -> bool:
        before, after = self.base.resolver(path), self.head.resolver(path)
        statements = self.head.facts(path).imports
        return self.base.imports(path) != self.head.imports(path) or any(
            before.locate(path, module) != after.locate(path, module)
            for module in {statement.module for statement in statements}
        )

    def _compare(self, path: str) -> None:
        """Note which of a file's names mean something else now."""
        if self.base.key(path) is None:
            return
        old, new = self.base.facts(path), self.head.facts(path)
        doubted = self.suspects.files[path]
        is_thorough = path in self.suspects.thorough
        if old is not new:
            for name in old.named.keys() | new.named.keys():
                if _shape(old, name) != _shape(new, name):
                    doubted.update(name.split("."))
        slots = {(owner, name) for side in (old, new) for owner, name in _slots(side)}
        if (
            is_thorough
            or old.outline[2:5] != new.outline[2:5]
            or old.outline.commonjs != new.outline.commonjs
        ):
            owner = "" if old.outline.exports is None else _EXPORTS
            wholesale = {(owner, name) for name in self.base.names.modules.names(path)}
            wholesale |= {(owner, "default")} if old.outline.commonjs else set()
            doubted.update(name for _, name in wholesale)
            slots |= wholesale
        if old.outline.listed != new.outline.listed and (path, "", "*") not in self._compared:
            self._compared.add((path, "", "*"))  # `__all__` decides what a star import brings
            starred = old.outline.listed or self.base.names.modules.names(path)
            self._note(path, "", *set(starred) - set(new.outline.listed or ()))
        size = -1
        while size != len(doubted):
            size, words = len(doubted), self.suspects.doubted(path)
            for owner, name in slots:
                if (path, owner, name) in self._compared:
                    continue
                before, after = _declaration(old, owner, name), _declaration(new, owner, name)
                if (
                    is_thorough
                    or name in doubted
                    or before != after
                    or any(mentions(e, words) for e in after)
                ):
                    self._compared.add((path, owner, name))
                    doubted.update(
                        (name, *owner.split(".")) if name in self.pack.constructors else (name,)
                    )
                    self._judge(path, owner, name)

    def _judge(self, path: str, owner: str, name: str) -> None:
        before = _look_up(self.base, path, owner, name)
        if not exists(before):
            return  # what did not resolve at the base cannot have been broken
        after = _look_up(self.head, path, owner, name)
        if before is BOUND and not isinstance(after, Missing):
            return
        if _meaning(self.base, before) == _meaning(self.head, after):
            return
        is_private = not owner and self.head.facts(path).outline.exports is not None
        if is_private and not path.endswith((".d.ts", ".d.mts", ".d.cts")):
            return
        self._note(path, owner, name)

    def _note(self, path: str, owner: str, *names: str) -> None:
        self.suspects.words.update(names)
        for name in names:
            if owner == _EXPORTS and name in UNNAMED_EXPORTS:
                self._unnamed.add(path)
            elif not owner and self.pack.forwarding:
                self._by_module.setdefault(path, set()).add(name)
            elif name not in self.pack.constructors:
                self._everywhere.add(name)

    def _follow_names(self) -> None:
        if not (self._everywhere or self._by_module or self._unnamed):
            return
        family = self._family
        found = set(self.head.containing(self._everywhere, family))
        for module, words in self._by_module.items():
            holding = self.head.containing(words, family)
            found.update(self.head.spelling(self._reaching(module, family), holding))
        for module in self._unnamed - self._moved:
            importers = self.head.spelling(self.base.resolver(module).spellings(module), family)
            self.head.load(importers)
            for path in importers:
                if any(edge.target == module for edge in self.head.imports(path)):
                    self._suspect(path, thoroughly=True)
        self._moved |= self._unnamed
        self._everywhere, self._by_module, self._unnamed = set(), {}, set()
        self.head.load(found)
        for path in found:
            self._suspect(path)

    def _reaching(self, module: str, family: list[str]) -> Spellings:
        """How a file may get at a module's names: by its spellings, or those of one that hands it on."""
        assert self.pack.forwarding is not None
        resolver = self.base.resolver(module)
        words: set[str] = set()
        folders: set[str] = set()
        modules, fresh = {module}, resolver.spellings(module)
        while not (fresh.words <= words and fresh.folders <= folders):
            words |= fresh.words
            folders |= fresh.folders
            either = b"(?:%s)" % b"|".join(re.escape(to_bytes(word)) for word in sorted(words))
            hands_on = re.compile(self.pack.forwarding.replace(b"%s", either), re.MULTILINE)
            files = self.head.matching(hands_on.search, self.head.spelling(fresh, family))
            self.base.load(files)
            more_words: set[str] = set()
            more_folders: set[str] = set()
            for path in files:
                starred = {
                    edge.target for edge in self.base.imports(path) if edge.statement.name == "*"
                }
                if starred & modules:
                    modules.add(path)
                    spellings = resolver.spellings(path)
                    more_words |= spellings.words
                    more_folders |= spellings.folders
                more_words.update(self._module_aliases(path, words, modules))
            fresh = Spellings(frozenset(more_words), frozenset(more_folders))
        return Spellings(frozenset(words), frozenset(folders))

    def _module_aliases(self, path: str, words: set[str], modules: set[str]) -> Iterator[str]:
        found = self.base.facts(path)
        for owner, name in _slots(found):
            if any(
                not words.isdisjoint((*e[1].split("."), *e[2:]))
                for e in _declaration(found, owner, name)
            ):
                held = self.base.names.held(_look_up(self.base, path, owner, name))
                if isinstance(held, Module) and held.located.path in modules:
                    yield name


def _slots(found: Facts) -> Iterator[tuple[str, str]]:
    for owner, table in found.outline.members.items():
        yield from ((owner, name) for name in table)
    yield from ((_EXPORTS, name) for name in found.outline.exports or ())


def _shape(found: Facts, name: str) -> list[object]:
    return [
        (s.kind, s.flags & ~facts.PUBLIC, s.parameters, s.value, s.bases)
        for s in found.named.get(name, ())
    ]


def _declaration(found: Facts, owner: str, name: str) -> list[Expr]:
    """The expressions that say what a name means."""
    table = found.outline.exports if owner == _EXPORTS else found.outline.members.get(owner)
    expr = (table or {}).get(name)
    if expr is None:
        return []
    symbols = found.named.get(expr[1], ()) if expr[0] == facts.SYMBOL else ()
    return [expr, *(e for symbol in symbols for e in (symbol.value, *symbol.bases))]


def _look_up(graph: Graph, path: str, owner: str, name: str) -> Value:
    if owner == _EXPORTS:
        return graph.names.member(path, Module(Located(path), graph.pack(path).family), name)
    if owner:
        holder = (
            Definition(path, owner)
            if name in graph.pack(path).constructors
            else Object(path, owner, "exact")
        )
        return graph.names.member(path, holder, name)
    value = graph.names.top(path, name)
    # Others cannot import a built-in from it, as its own code may fall back on one.
    return value if exists(value) else Missing(name, None)


def _meaning(graph: Graph, value: Value) -> tuple[object, ...]:
    """All that can bear on code which uses a value."""
    names = graph.names
    held = names.held(value)
    result = names.result(held)
    seen = (held, result.result if isinstance(result, Pending) else result)
    lineages = [names.lineage(v.path, v.name) for v in seen if isinstance(v, Definition | Object)]
    return (value, held, result, graph.callee(held), lineages, names.flags(value) & ~facts.PUBLIC)
