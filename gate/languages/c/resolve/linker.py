"""What the linker does: a prototype and its definition are one symbol."""

from collections.abc import Sequence

from gate.graph.lookup import Lookup
from gate.graph.sources import Sources
from gate.graph.values import BOUND, Definition, Missing, Value
from gate.languages.c import ANY_ARGUMENTS, CLASS, CONDITIONAL, CPP_RULES, PROTOTYPE
from gate.languages.c.resolve.files import Files
from gate.languages.c.resolve.includes import nearest
from gate.languages.c.resolve.scopes import Scopes
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import facts
from gate.syntax.facts import Call, Symbol

_LINKED = facts.CALLABLE_KINDS | {"variable", "constant"}


class Linker:
    """Matches prototypes to their definitions in other files."""

    def __init__(self, lookup: Lookup, sources: Sources, files: Files, scopes: Scopes) -> None:
        self._lookup = lookup
        self._sources = sources
        self._files = files
        self._scopes = scopes

    def declarations(self, path: str, name: str) -> Sequence[SymbolId]:
        def find() -> list[SymbolId]:
            own = Definition(path, name)
            found = self.definitions(own) if self.is_prototype(own) else [own]
            if len(found) != 1 or not self._linked(found[0]):
                return [own.key]
            prototypes = filter(self.is_prototype, self._namesakes(found[0]))
            ours = (p.key for p in prototypes if p == own or found[0] in self.definitions(p))
            return list(dict.fromkeys([found[0].key, *ours, own.key]))

        return self._lookup.memo.once((path, name, "declarations"), find, [SymbolId(path, name)])

    def definitions(self, prototype: Definition) -> list[Definition]:
        """Those that a prototype may stand for. Two programs may each define one name."""

        def find() -> list[Definition]:
            others = self._namesakes(prototype)
            found = {d.path: d for d in others if not self.is_prototype(d)}
            files = list(found)
            if len(files) > 1:
                files = [f for f in files if prototype.path in self._files.closure(f)] or files
                files = nearest(prototype.path, files)
                is_c = not self._lookup.flags(prototype) & CPP_RULES  # in C++ they may be overloads
                stem = paths.stem(prototype.path)
                files = [f for f in files if is_c and paths.stem(f) == stem] or files
            return [found[file] for file in files]

        return self._lookup.memo.once((prototype.key, "definitions"), find, [])

    def is_one_branch(self, value: Definition) -> bool:
        """Whether it is under an `#if`, with no other definition for when that is false."""
        definitions = sum(not symbol.flags & PROTOTYPE for symbol in self._lookup.symbols(value))
        return bool(self._lookup.flags(value) & CONDITIONAL) and definitions < 2

    def _linked(self, value: Definition) -> list[Symbol]:
        return [
            s for s in self._lookup.symbols(value) if s.kind in _LINKED and s.signature[:1] != "#"
        ]

    def is_prototype(self, value: Definition) -> bool:
        """Whether it lacks a definition here; in C++, for any of its overloads."""
        symbols = self._linked(value)
        declared = sum(bool(symbol.flags & PROTOTYPE) for symbol in symbols)
        is_member = any(s.kind == "method" and "." not in s.leaf for s in symbols)
        is_outside = any("." in symbol.leaf for symbol in symbols)
        return declared > 0 and (declared == len(symbols) or (is_member and not is_outside))

    def linkage_name(self, value: Definition) -> str:
        owner, _, leaf = value.name.rpartition(".")
        scope = self._scopes.around(value.path, owner)[0]
        return f"{scope if isinstance(scope, str) else scope.name}.{leaf}"

    def _namesakes(self, value: Definition) -> list[Definition]:
        """The functions and variables of other files that have its linkage name."""
        if self._lookup.flags(value) & facts.STATIC:
            if not self.is_prototype(value):
                files = [f for f in self._files.closure(value.path) if f != value.path]
            else:  # a header may announce what its includer defines
                files = self._files.context(value.path)
            found = (Definition(file, value.name) for file in files)
            return [
                other
                for other in found
                if self._linked(other) and self._lookup.flags(other) & facts.STATIC
            ]
        name = self.linkage_name(value)
        every: list[Definition] = self._lookup.memo.once(
            (name, "linked"), lambda: self._with_linkage(name), []
        )
        return [other for other in every if other.key != value.key]

    def _declaring(self, leaf: str) -> Sequence[str]:
        word = "operator" if leaf.startswith("operator") else leaf.lstrip("~")
        return self._sources.declaring(word, "c")

    def _with_linkage(self, qualified: str) -> list[Definition]:
        owner, _, leaf = qualified.rpartition(".")
        files = self._declaring(leaf)
        if owner:  # a class's body may be indented like a function's
            files = sorted(
                {*files, *self._sources.declaring(CLASS + owner.rpartition(".")[2], "c")}
            )
        self._sources.load(files)
        found = []
        for path in files:
            tables = self._sources.facts(path).outline.members
            for holder in tables if owner else [""]:
                value = Definition(path, f"{holder}.{leaf}" if holder else leaf)
                is_shared = self._linked(value) and not self._lookup.flags(value) & facts.STATIC
                found += [value] if is_shared and self.linkage_name(value) == qualified else []
        return found

    def as_linked(self, value: Definition, step: str) -> Value:
        def find() -> Value:
            call = Call.of(step) if step else None
            if call and call.spread_keywords and self._lookup.is_class(value):
                return BOUND
            if not self.is_prototype(value) or not self._lookup.calls.fits(value, call):
                return value
            found = self.definitions(value)
            if found:
                return found[0] if len(found) == 1 and self._binds(found[0], value) else value
            is_lone = all(symbol.flags & PROTOTYPE for symbol in self._lookup.symbols(value))
            leaf = value.name.rpartition(".")[2]
            is_gone = is_lone and not self._has_stray(value)
            return Missing(leaf, None, foreign=True) if is_gone else value

        return self._lookup.memo.once((value, step, "checked"), find, BOUND)

    def _has_stray(self, prototype: Definition) -> bool:
        """Whether a file defines a member of its class's name, where gate cannot see the class."""
        owner, _, leaf = prototype.name.rpartition(".")
        if not owner:
            return False
        ending = f".{owner.rpartition('.')[2]}.{leaf}"
        files = self._declaring(leaf)
        self._sources.load(files)
        return any(
            isinstance(scope := self._scopes.around(path, name.rpartition(".")[0])[0], Definition)
            and not self._lookup.is_class(scope)
            for path in files
            for name in self._sources.facts(path).named
            if f".{name}".endswith(ending)
        )

    def _binds(self, definition: Definition, prototype: Definition) -> bool:
        """Whether the compiler sees them together, so that a call must fit both."""
        is_loose = any(s.parameters == ANY_ARGUMENTS for s in self._lookup.symbols(prototype))
        if is_loose and not self._lookup.flags(prototype) & CPP_RULES:
            return self._lookup.calls.fits(definition, Call(99, (), False, False))
        is_static = bool(self._lookup.flags(prototype) & facts.STATIC)
        return is_static or prototype.path in self._files.closure(definition.path)
