"""Where a change can have broken something: the reason that a check costs what the change costs.

An untouched reference resolves differently only if one of its imports leads elsewhere, or one of
its names now means something else. Such names are found by comparing the two graphs in the changed
files, then in the files that hold those names, and so on until no more turn up. That follows
aliases, re-exports, subclasses and return types, all of which hide the first word.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gate.graph.graph import Graph
from gate.graph.slots import EXPORTS, Slot, declaration, look_up, meaning, slots
from gate.graph.takers import takers
from gate.graph.users import UNNAMED_EXPORTS, mentions
from gate.graph.values import BOUND, Missing, exists
from gate.syntax import facts
from gate.syntax.facts import Facts
from gate.syntax.language import Language, Spellings
from gate.syntax.registry import language_for


@dataclass
class Suspects:
    """Head files that need a look, and which of their untouched references do."""

    files: dict[str, set[str]] = field(default_factory=dict)  # with the names in doubt there
    thorough: set[str] = field(default_factory=set)  # every reference is in doubt
    words: set[str] = field(default_factory=set)  # in doubt wherever they appear
    relinked: set[str] = field(default_factory=set)  # a type that they name may be another now

    def doubted(self, path: str) -> set[str]:
        return self.words | self.files[path]


def everything(head: Graph) -> Suspects:
    """The answer that needs no reasoning, against which `find` is tested."""
    head.load(head.keys)
    return Suspects({path: set() for path in head.keys}, set(head.keys))


def find(base: Graph, head: Graph, changed: Iterable[str], origins: Mapping[str, str]) -> Suspects:
    """`changed` holds every path that differs; `origins` the old path of each renamed file."""
    suspects, differing = Suspects(), list(changed)
    for language in _families(base, head, differing):
        if language.resolution == "modules":
            _Search(base, head, language, suspects).run(differing, origins)
        elif language.resolution == "types":
            from gate.graph.typed_suspects import Search

            Search(base, head, language, suspects).run(differing)
    return suspects


def _families(base: Graph, head: Graph, changed: list[str]) -> list[Language]:
    """A pack of each family that the change could bear on."""
    only_edits_source = all(base.key(path) and head.key(path) for path in changed)
    is_plain = only_edits_source and not any(head.language(p).settings.search(p) for p in changed)
    languages = map(head.language, changed if is_plain else head.keys)
    return list({language.family: language for language in languages}.values())


class _Search:
    def __init__(self, base: Graph, head: Graph, language: Language, suspects: Suspects) -> None:
        self.base, self.head, self.language, self.suspects = base, head, language, suspects
        self._pending: set[str] = set()
        self._compared: set[tuple[str, str, str]] = set()
        self._moved: set[str] = set()  # modules whose importers have been looked for
        self._everywhere: set[str] = set()  # words to look for
        self._by_module: dict[str, set[str]] = {}  # words to look for in a module's importers
        self._unnamed: set[str] = set()  # modules whose default export is another thing now

    @property
    def _family(self) -> list[str]:
        return self.head.family(self.language.family)

    def run(self, changed: list[str], origins: Mapping[str, str]) -> None:
        own = [path for path in changed if self._is_own(self.head, path)]
        self.head.load(own)
        self.base.load(origins.get(path, path) for path in own)
        for path in own:
            self._suspect(path, thoroughly=path in origins)
        if self.language.may_affect_imports(self.base.snapshot, self.head.snapshot, changed):
            self._follow_files(changed)
        while self._pending:
            for path in sorted(self._pending):
                self._compare(path)
            self._pending = set()
            self._follow_names()

    def _is_own(self, graph: Graph, path: str) -> bool:
        return graph.key(path) is not None and graph.language(path).family == self.language.family

    def _suspect(self, path: str, thoroughly: bool = False) -> None:
        self.suspects.files.setdefault(path, set())
        self.suspects.thorough.update([path] if thoroughly else [])
        self._pending.add(path)

    def _follow_files(self, changed: list[str]) -> None:
        """Find the files with an import that leads somewhere else now."""
        family = self._family
        if not family:
            return
        unsettled = self.head.resolver(family[0]).affected(self.base.snapshot, changed)
        gone = [
            path
            for path in changed
            if self.head.snapshot.blob(path) is None and path in self.base.snapshot.entries
        ]
        words, folders = set(unsettled.words), set(unsettled.folders)
        for path in (*gone, *unsettled.modules):
            own = language_for(path)
            if self.language.imports_any_file or (own and own.family == self.language.family):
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
        waiting = {slot: declaration(new, *slot) for slot in {*slots(old), *slots(new)}}
        due = set(waiting) if is_thorough else set()
        if old is not new:
            reshaped = (n for n in {*old.named, *new.named} if _shape(old, n) != _shape(new, n))
            doubted.update(word for name in reshaped for word in self._reached_by(name, old, new))
            due |= {slot for slot, now in waiting.items() if now != declaration(old, *slot)}
        if is_thorough or _wholesale(old) != _wholesale(new):
            due |= self._offered(path, old, new)
        while True:
            words = self.suspects.doubted(path)
            due |= {
                slot
                for slot, now in waiting.items()
                if slot[1] in doubted or any(mentions(expr, words) for expr in now)
            }
            if not due:
                return
            for owner, name in due:
                waiting.pop((owner, name), None)
                # A constructor is called by its class's name.
                doubted.update(
                    (name, *owner.split(".")) if name in self.language.constructors else (name,)
                )
                if (path, owner, name) not in self._compared:
                    self._compared.add((path, owner, name))
                    self._judge(path, owner, name)
            due = set()

    def _reached_by(self, name: str, *versions: Facts) -> list[str]:
        """Words of which every use of a symbol has one. Most members need their own name."""
        symbols = [symbol for found in versions for symbol in found.named.get(name, ())]
        leaf, parent = symbols[0].leaf, symbols[0].parent
        kinds = {owner.kind for found in versions for owner in found.named.get(parent, ())}
        is_implied = (
            leaf in self.language.constructors
            or leaf.endswith("__")
            or any(s.kind in facts.VARIABLE_KINDS and s.parameters is not None for s in symbols)
        )
        return (leaf if kinds == {"class"} and not is_implied else name).split(".")

    def _offered(self, path: str, old: Facts, new: Facts) -> set[Slot]:
        """All that a file offered, for when it has changed in a way that bears on every name."""
        names = self.base.names.modules.names(path) | (
            {"default"} if old.outline.commonjs else set()
        )
        if old.outline.listed != new.outline.listed and (path, "", "*") not in self._compared:
            self._compared.add((path, "", "*"))  # `__all__` decides what a star import brings
            self._note(path, "", *set(old.outline.listed or names) - set(new.outline.listed or ()))
        return {("" if old.outline.exports is None else EXPORTS, name) for name in names}

    def _judge(self, path: str, owner: str, name: str) -> None:
        before = look_up(self.base, path, owner, name)
        if not exists(before):
            return  # what did not resolve at the base cannot have been broken
        after = look_up(self.head, path, owner, name)
        if before is BOUND and not isinstance(after, Missing):
            return
        if meaning(self.base, before) == meaning(self.head, after):
            return
        is_private = not owner and self.head.facts(path).outline.exports is not None
        if is_private and not path.endswith((".d.ts", ".d.mts", ".d.cts")):
            return
        self._note(path, owner, name)

    def _note(self, path: str, owner: str, *names: str) -> None:
        self.suspects.words.update(names)
        for name in names:
            if owner == EXPORTS and name in UNNAMED_EXPORTS:
                self._unnamed.add(path)
            elif not owner and self.language.taking:
                self._by_module.setdefault(path, set()).add(name)
            elif name not in self.language.constructors:
                self._everywhere.add(name)

    def _follow_names(self) -> None:
        if not (self._everywhere or self._by_module or self._unnamed):
            return
        family = self._family
        found = set(self.head.containing(self._everywhere, family))
        for module, words in self._by_module.items():
            assert self.language.taking is not None
            found.update(takers(self.base, self.head, module, words, self.language.taking))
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


def _wholesale(found: Facts) -> tuple[object, ...]:
    outline = found.outline
    return outline.stars, outline.listed, outline.doubt, outline.commonjs


def _shape(found: Facts, name: str) -> list[object]:
    return [
        (s.kind, s.flags & ~facts.PUBLIC, s.parameters, s.value, s.bases)
        for s in found.named.get(name, ())
    ]
