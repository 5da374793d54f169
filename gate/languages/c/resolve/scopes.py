"""How C and C++ find a name."""

from collections.abc import Iterable, Iterator

from gate.graph.lookup import Lookup
from gate.graph.members import Site, Want
from gate.graph.sources import Sources
from gate.graph.values import BOUND, Definition, Missing, Module, Object, Value
from gate.languages.c import CLASS, CONDITIONAL, CPP_RULES, PROTOTYPE
from gate.languages.c.resolve.files import Files
from gate.languages.c.resolve.includes import only
from gate.syntax import facts
from gate.syntax.language import Located

TYPE = Want("type")
_DEFINED_IN_C = facts.STATIC | PROTOTYPE | CPP_RULES


class Scopes:
    """Searches the classes and namespaces around a name, in all that its file includes."""

    def __init__(self, lookup: Lookup, sources: Sources, files: Files) -> None:
        self._lookup = lookup
        self._sources = sources
        self._files = files
        self._tables: dict[tuple[str, str, bool], list[tuple[str, dict[str, facts.Expr]]]] = {}

    def find(self, site: Site, name: str, want: Want) -> Value:
        for is_borrowed in (False, True):
            for scope in self.around(site.path, site.container):
                if isinstance(scope, str):
                    found = self._in_namespace(site.path, scope, name, want, is_borrowed)
                else:
                    found = self._in_class(scope, name, want)
                if found is None:
                    continue
                if isinstance(scope, str) and not self._lookup.calls.fits(found, want.call):
                    return BOUND if self._has_rival(site, name, want) else found
                return self._completed(site.path, found, want)
        if want.kind == "type" and (found := self._defined_later(site, name)):
            return found
        return self._absent(site.path, name, None)

    def _has_rival(self, site: Site, name: str, want: Want) -> bool:
        """Whether a call may be meant for a base's method, or one in an argument's namespace."""
        lookup = self._lookup
        classes = (s for s in self.around(site.path, site.container) if isinstance(s, Definition))
        if any(
            lookup.is_class(cls) and None in lookup.lineage(*cls.key).classes for cls in classes
        ):
            return True
        spaces = (
            ["", *self.seen(site.path, "namespaces")] if want.call and want.call.positional else []
        )
        tables = (table for space in spaces for table in self._tables_of(site.path, space, False))
        others = self._offered(tables, name)
        return any(
            lookup.calls.callee(other) and lookup.calls.fits(other, want.call) for other in others
        )

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        for is_borrowed in (False, True):
            found = self._in_namespace(site.path, module.located.name, name, want, is_borrowed)
            if found is not None:
                return found
        return self._absent(site.path, name, module)

    def _absent(self, path: str, name: str, holder: Module | None) -> Value:
        return BOUND if name in self.seen(path, "forward") else Missing(name, holder, foreign=True)

    def seen(self, path: str, key: str) -> set[str]:
        """The names of one kind that a file's includes give it; see `Outline.own`."""

        def find() -> set[str]:
            return {
                n for file in self._files.closure(path) for n in self._files.own(file).get(key, ())
            }

        return self._lookup.memo.once((path, key, "seen"), find, set())

    def around(self, path: str, container: str) -> list[Definition | str]:
        """The classes and namespaces around some code, from the innermost."""

        def find() -> list[Definition | str]:
            outer, _, leaf = container.rpartition(".")
            around = self.around(path, outer)
            if self._lookup.is_class(Definition(path, container)):
                return [Definition(path, container), *around]
            if container in self._files.own(path).get("namespaces", ()):
                return [container, *around]
            # A member that is written outside its class sees what it would see inside.
            found = self.find(Site(path, "", outer), leaf, TYPE)
            if isinstance(found, Module):
                return [found.located.name, *around]
            cls = self._lookup.instance(found, ())
            if not isinstance(cls, Object):
                return [Definition(path, container), *around]
            return list(dict.fromkeys([*self.around(cls.path, cls.name)[:-1], *around]))

        return (
            self._lookup.memo.once((path, container, "scopes"), find, [""]) if container else [""]
        )

    def _in_class(self, cls: Definition, name: str, want: Want) -> Value | None:
        if not self._lookup.is_class(cls):
            return None
        found = self._lookup.members.find_member(Object(cls.path, cls.name, "self"), name, want)
        ancestors = filter(None, self._lookup.lineage(*cls.key).classes)
        named = (Definition(*key) for key in ancestors if key.name.rpartition(".")[2] == name)
        return found or next(named, None)

    def _in_namespace(
        self, path: str, space: str, name: str, want: Want, is_borrowed: bool
    ) -> Value | None:
        found: list[Value] = []
        for home in self._with_used(path, space):
            qualified = f"{home}.{name}" if home else name
            if qualified in self.seen(path, "namespaces"):
                return Module(Located(name=qualified), "c")
            found += self._offered(self._tables_of(path, home, is_borrowed), name)
        if len(found) > 1:
            found.sort(key=lambda value: self._rank(value, want))
            # The files of several platforms each define it, and a build includes one.
            if all(self._lookup.flags(v) & _DEFINED_IN_C == facts.STATIC for v in found[:2]):
                return BOUND
        return next(iter(found), None)

    def _tables_of(
        self, path: str, space: str, is_borrowed: bool
    ) -> list[tuple[str, dict[str, facts.Expr]]]:
        if (path, space, is_borrowed) not in self._tables:
            files = self._files.context(path) if is_borrowed else self._files.closure(path)
            tables = [(file, table) for file in files if (table := self._lookup.table(file, space))]
            self._tables[path, space, is_borrowed] = tables
        return self._tables[path, space, is_borrowed]

    def _offered(
        self, tables: Iterable[tuple[str, dict[str, facts.Expr]]], name: str
    ) -> Iterator[Value]:
        for file, table in tables:
            if (expr := table.get(name)) is not None:
                if facts.root(expr) != facts.SYMBOL:
                    yield self._lookup.bound(file, expr)
                elif self._sources.facts(file).named[facts.subject(expr)][0].kind == "namespace":
                    yield Module(Located(name=facts.subject(expr)), "c")
                else:
                    yield Definition(file, facts.subject(expr))

    def _rank(self, value: Value, want: Want) -> tuple[bool, ...]:
        """Tags have names of their own, and any branch or overload may be the one that is meant."""
        if not isinstance(value, Definition):
            return False, False, True, True
        symbols = self._lookup.symbols(value)
        is_sure = not all(symbol.flags & CONDITIONAL for symbol in symbols)
        if want.kind == "type":
            is_special = all(symbol.flags & facts.OPEN for symbol in symbols)
            return (
                not self._lookup.is_class(value),
                not self._lookup.members.suits(value, want),
                is_special,
                not is_sure,
            )
        is_tag = all(symbol.kind in facts.CLASS_KINDS for symbol in symbols)
        is_function = any(symbol.kind in facts.CALLABLE_KINDS for symbol in symbols)
        return is_tag, not self._lookup.calls.fits(value, want.call), not is_function, not is_sure

    def _with_used(self, path: str, space: str) -> list[str]:
        """A namespace, and those that `using namespace` adds to it."""
        if space not in self.seen(path, "using"):
            return [space]
        key = (path, space, "used")
        if key not in self._lookup.memo.known:
            # Each directive is looked up among those before it.
            spaces = self._lookup.memo.known[key] = [space]
            for file in reversed(self._files.closure(path)):
                for expr in self._files.own(file).get("using", {}).get(space, ()):
                    outer = [*spaces, *(s for s in self.around(file, space) if isinstance(s, str))]
                    names = (".".join(filter(None, (home, *facts.parts(expr)))) for home in outer)
                    used = next((n for n in names if n in self.seen(path, "namespaces")), space)
                    spaces += [s for s in self._with_used(path, used) if s not in spaces]
        return self._lookup.memo.once(key, list, [space])

    def _completed(self, path: str, found: Value, want: Want) -> Value:
        """`typedef struct a a;` stands for the struct, wherever that is written out."""
        if want.kind != "type" or not isinstance(found, Definition) or self._lookup.is_class(found):
            return found
        is_tag = all(f"struct {found.name} " in s.signature for s in self._lookup.symbols(found))
        return (is_tag and self._defined_later(Site(found.path, "", ""), found.name)) or found

    def _defined_later(self, site: Site, name: str) -> Definition | None:
        """The one class of a name that a header only points to."""
        is_announced = name in self.seen(site.path, "forward")
        if not is_announced and not self._files.includers(site.path):
            return None
        spaces = [s for s in self.around(site.path, site.container) if isinstance(s, str)]
        found = [c for space in spaces for c in self.classes(f"{space}.{name}".lstrip("."))]
        near = [c for c in found if is_announced or site.path in self._files.closure(c.path)]
        is_sure = only([c.path for c in near]) and not self._lookup.flags(near[0]) & CONDITIONAL
        return near[0] if is_sure else None

    def classes(self, name: str) -> list[Definition]:
        """Every class of a qualified name in the repository."""
        files = self._sources.declaring(CLASS + name.rpartition(".")[2], "c")
        self._sources.load(files)
        return [cls for path in files if self._lookup.is_class(cls := Definition(path, name))]
