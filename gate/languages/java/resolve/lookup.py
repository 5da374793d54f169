"""How Java finds a name: enclosing classes, single imports, the package, then `*` imports."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self

from gate.graph.lookup import Lookup
from gate.graph.members import Site, Want
from gate.graph.signatures import Callee
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Module, Value
from gate.languages.java import PACKAGE, PRIVATE, WITHIN
from gate.languages.java.resolve.modules import Modules
from gate.languages.java.resolve.typing_rules import JavaCalls, JavaTypeMembers
from gate.support import paths
from gate.support.text import word_set
from gate.syntax import conventions, facts
from gate.syntax.language import Affected, Language, Located

_TYPE = Want("type")
_OTHER_JVM_SOURCE = (".kt", ".groovy", ".scala", ".clj", ".aj")
_LISTS = word_set("[] Iterable Collection List ArrayList LinkedList Set HashSet Deque Queue")
_MAPS = word_set("Map HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap EnumMap")


class JavaLookup(Lookup):
    MEMBERS = JavaTypeMembers
    CALLS = JavaCalls
    INHERITS_OVERLOADS = True
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        **{f"{t}.{m}": "0" for t in _LISTS for m in word_set("get getFirst getLast peek poll pop")},
        **{f"{t}.iterator": "Iterator 0" for t in _LISTS},
        **{f"{t}.{m}": "1" for t in _MAPS for m in ("get", "getOrDefault", "computeIfAbsent")},
        **{f"{t}.values": "Collection 1" for t in _MAPS},
        **{f"{t}.keySet": "Set 0" for t in _MAPS},
        **{
            f"{t}.get": "0"
            for t in word_set("Optional Supplier ThreadLocal AtomicReference Future")
        },
        **{f"Optional.{m}": "0" for m in ("orElse", "orElseGet", "orElseThrow")},
        "Iterator.next": "0",
        "Entry.getKey": "0",
        "Entry.getValue": "1",
    }

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self._modules = Modules(sources.snapshot)

    def name(self, site: Site, name: str, want: Want) -> Value:
        doubt, innermost, private = "", None, None
        for cls in self._around(site):
            innermost = innermost or cls
            found = self.members.find_member(cls, name, want)
            if isinstance(found, Definition) and self._is_not_inherited(cls, found):
                private = private or found
            elif found is not None:
                # What does not fit may be meant for a base of an inner class that gate cannot see.
                if self.calls.fits(found, want.call):
                    return found
                return BOUND if doubt else self.members.class_member(site, cls, name, want)
            absent = self.members.absent_member(site, cls, name, want)
            if not isinstance(absent, Missing):
                if want.call:
                    return absent
            else:
                doubt = doubt or absent.doubt
        found = self._outside_classes(site, name, want, doubt, innermost)
        return BOUND if private and isinstance(found, Missing) else found

    def _is_not_inherited(self, cls: Definition, member: Definition) -> bool:
        is_own = member.path == cls.path and member.name.rpartition(".")[0] == cls.name
        return not is_own and bool(self.flags(member) & PRIVATE)

    def _outside_classes(
        self, site: Site, name: str, want: Want, doubt: str, innermost: Definition | None
    ) -> Value:
        loose = Definition(site.path, name)  # a compact source file's methods are in no class
        if want.call and any(symbol.kind == "method" for symbol in self.symbols(loose)):
            return loose
        imports = self.sources.facts(site.path).imports
        named = [
            i.expr for i in imports if i.alias == name and (i.use == "static" or not want.call)
        ]
        if named:
            values = [self._imported(site, expr, want) for expr in named]
            is_sure = len(values) == 1 and not doubt
            return next((v for v in values if is_sure or self.calls.fits(v, want.call)), BOUND)
        own = None if want.call else self._type(site.path, site.space, name)
        if own is not None:
            return own
        found: list[Value] = []
        for item in (item for item in imports if item.alias == "*"):
            source = self.evaluate(site.path, item.expr)
            if isinstance(source, Definition):
                found += filter(None, [self.members.find_member(source, name, want)])
                lineage = self.lineage(*source.key)
                doubt = doubt or lineage.doubt
                if want.call and any(name in self.members.KNOWN_BASES[b] for b in lineage.outside):
                    found.append(BOUND)  # such as an enum's `values`
            elif isinstance(source, Module) and self._declares(source.located.name):
                found += (
                    []
                    if want.call
                    else filter(None, [self._type(site.path, source.located.name, name)])
                )
            elif item.use == "static" or not want.call:
                doubt = doubt or f"`{'.'.join(item.expr[1:])}.*` may supply it"
        if found:
            return next(
                (value for value in found if self.calls.fits(value, want.call)),
                BOUND if doubt else found[0],
            )
        if not want.call and self._is_within(name):
            return Module(Located(name=name), "java")
        doubt = doubt or self.sources.damage(site.path, name)
        if not want.call and not name[:1].islower():
            doubt = doubt or self._elsewhere(site.path, site.space, name)
        if want.call or name[:1].islower() or name.isupper():
            return Missing(name, innermost, doubt, foreign=bool(doubt) or not want.call)
        return Missing(name, None, doubt, foreign=True)

    def _imported(self, site: Site, expr: facts.Expr, want: Want) -> Value:
        holder = self.evaluate(site.path, expr[:-1]) if len(expr) > 2 else UNKNOWN
        found = self.step(site, holder, expr[-1], want)
        return found if isinstance(found, Definition) else BOUND

    def _around(self, site: Site) -> Iterator[Definition]:
        named, name = self.sources.facts(site.path).named, site.container
        while name in named:
            yield from (
                [Definition(site.path, name)] if self.is_class(Definition(site.path, name)) else []
            )
            name = named[name][0].parent

    def module(self, site: Site, specifier: str) -> Value:
        if self._is_within(specifier):
            return Module(Located(name=specifier), "java")
        return Missing(specifier, None, "it may come from a dependency now", foreign=True)

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        package = module.located.name
        if found := self._type(site.path, package, name):
            return found
        if self._is_within(f"{package}.{name}") or name[:1].islower():
            # A package that is gone is not yet a fault, so that the class in it can be named.
            return Module(Located(name=f"{package}.{name}"), "java")
        home = self._modules.home
        is_ours = any(home(path) == home(site.path) for path in self._declares(package))
        is_known = len(self.sources.holding(name, "java")) > 1 if is_ours else True
        doubt = self._elsewhere(site.path, package, name)
        # A library can add classes to a package too, but then other files would name them.
        return Missing(name, module, doubt, foreign=is_known or self._modules.generates(site.path))

    def _type(self, user: str, package: str, name: str) -> Value | None:
        in_package = set(self._declares(package))
        ranked = sorted(
            (-1 if path == user else distance, -_shared(user, path), path)
            for path in self.sources.declaring(name, "java")
            if path in in_package
            and self.is_class(Definition(path, name))
            and self.site(path, name).space == package
            and (distance := self._modules.distance(user, path)) is not None
        )
        if len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]:
            return BOUND
        return Definition(ranked[0][2], name) if ranked else None

    def _elsewhere(self, user: str, package: str, name: str) -> str:
        """Why a class that no Java file declares may be there all the same."""
        damaged = (self.sources.damage(path, name) for path in self.sources.declaring(name, "java"))
        if reason := next(filter(None, damaged), ""):
            return reason
        snapshot = self.sources.snapshot
        # Kotlin puts the top-level functions of `Text.kt` in a class `TextKt`.
        stems = (name[:-2], name[:1].lower() + name[1:-2]) if name.endswith("Kt") else ()
        facades = (p for stem in stems for p in self._namesakes.get(stem, ()) if p.endswith(".kt"))
        for path in (*self._namesakes.get(name, ()), *facades):
            if (
                not self.sources.key(path)
                or not path.endswith(".java")
                or self.sources.facts(path).outline.skipped
            ):
                return f"{path} may supply it"
        declared = re.compile(
            rf"\b((class|interface|object|trait|enum)\s+|JvmName\(\W){re.escape(name)}\b"
        )
        readable = [path for path in self._other_sources if self.sources.key(path)]
        holding = self.sources.containing([name], readable)
        return next(
            (f"{p} may supply it" for p in holding if declared.search(snapshot.text(p) or "")), ""
        )

    @cached_property
    def _other_sources(self) -> list[str]:
        return [path for path in self.sources.snapshot.entries if path.endswith(_OTHER_JVM_SOURCE)]

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        """Files from which a class of their name may be compiled or generated."""
        found: dict[str, list[str]] = {}
        for path in sorted(self.sources.snapshot.entries):
            if re.search(r"\.(java(\.\w+)?|kt|groovy|scala|aj|aidl|proto|g4|jj|flex|avsc)$", path):
                found.setdefault(paths.stem(path), []).append(path)
        return found

    def _declares(self, package: str) -> list[str]:
        return self.sources.declaring(PACKAGE + package, "java")

    def _is_within(self, package: str) -> bool:
        return bool(self.sources.declaring(WITHIN + package, "java"))

    def element(self, value: Value) -> Value:
        return (
            self.item(value, 0) if isinstance(value, Foreign) and value.name in _LISTS else UNKNOWN
        )

    def names_in(self, module: Module) -> Iterable[str]:
        return map(paths.stem, self._declares(module.located.name))

    def doubt(
        self,
        base: Self,
        path: str,
        use: facts.Reference,
        cause: Missing | Callee,
        before: Value | None,
        position: int,
    ) -> str:
        from gate.languages.java.resolve import doubts

        if isinstance(cause, Missing) and isinstance(before, Definition):
            return doubts.replaced(base, self, path, before)
        if before is not None or not facts.is_named(use.expr):
            return ""
        around = self._around(Site(path, *facts.place_of(use.expr[0])))
        return doubts.inherited(self, list(around), path, use.expr)

    def unit(self, path: str) -> str | None:
        is_test = conventions.is_test_code(path, self.sources.snapshot)
        return None if is_test else f"{self._modules.home(path) or ''}\0{self.site(path, '').space}"

    def files_in(self, unit: str) -> Sequence[str]:
        files = self._declares(unit.partition("\0")[2])
        self.sources.load(files)
        return [path for path in files if self.unit(path) == unit]

    def unit_name(self, unit: str) -> str:
        return unit.partition("\0")[2] or "the unnamed package"

    def affected(self, base: Self, changed: Sequence[str]) -> Affected:
        if (
            any(map(self.language.settings.search, changed))
            and base._modules.all != self._modules.all
        ):
            return Affected(folders=frozenset([""]))
        return Affected()


def _shared(one: str, other: str) -> int:
    pairs = zip(one.split("/"), other.split("/"), strict=False)
    return next((index for index, (a, b) in enumerate(pairs) if a != b), 0)


LOOKUP = JavaLookup
