"""How C and C++ find a name: classes, then namespaces, in all that a file includes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar

from gate.graph.lookup import Lookup
from gate.graph.members import ANY, Site, Want
from gate.graph.sources import Sources
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Module, Object, Value
from gate.languages.c import ADDRESS, ARROW, CLASS, CONDITIONAL, CPP_RULES, POINTER, PROTOTYPE
from gate.languages.c.resolve.files import Files
from gate.languages.c.resolve.includes import only
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.language import Language, Located

TYPE = Want("type")
_DEFINED_IN_C = facts.STATIC | PROTOTYPE | CPP_RULES
_POINTERS = word_set("* unique_ptr shared_ptr optional")
_LISTS = word_set("* vector array deque list span initializer_list")


class CNames(Lookup):
    DEPENDS_BY_USE = False
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {
        **{f"{t}.{m}": "0" for t in _LISTS for m in ("at", "front", "back")},
        **{f"{t}.get": f"{POINTER} 0" for t in ("unique_ptr", "shared_ptr")},
        "weak_ptr.lock": "shared_ptr 0",
        "optional.value": "0",
    }

    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.files = Files(sources)
        self._tables: dict[tuple[str, str, bool], list[tuple[str, dict[str, facts.Expr]]]] = {}

    def name(self, site: Site, name: str, want: Want) -> Value:
        for is_borrowed in (False, True):
            for scope in self.scopes(site.path, site.container):
                if isinstance(scope, str):
                    found = self._in_namespace(site.path, scope, name, want, is_borrowed)
                else:
                    found = self._in_class(scope, name, want)
                if (
                    found is not None
                    and isinstance(scope, str)
                    and not self.calls.fits(found, want.call)
                ):
                    return BOUND if self._has_rival(site, name, want) else found
                if found is not None:
                    return self._completed(site.path, found, want)
        if want.kind == "type" and (found := self._defined_later(site, name)):
            return found
        return self._absent(site.path, name, None)

    def _has_rival(self, site: Site, name: str, want: Want) -> bool:
        """Whether a call may be meant for a base's method, or one in an argument's namespace."""
        classes = (s for s in self.scopes(site.path, site.container) if isinstance(s, Definition))
        if any(self.is_class(cls) and None in self.lineage(*cls.key).classes for cls in classes):
            return True
        spaces = (
            ["", *self.seen(site.path, "namespaces")] if want.call and want.call.positional else []
        )
        tables = (table for space in spaces for table in self._tables_of(site.path, space, False))
        others = self._offered(tables, name)
        return any(
            self.calls.callee(other) and self.calls.fits(other, want.call) for other in others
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
                n for file in self.files.closure(path) for n in self.files.own(file).get(key, ())
            }

        return self.memo.once((path, key, "seen"), find, set())

    def scopes(self, path: str, container: str) -> list[Definition | str]:
        """The classes and namespaces around some code, from the innermost."""

        def find() -> list[Definition | str]:
            outer, _, leaf = container.rpartition(".")
            around = self.scopes(path, outer)
            if self.is_class(Definition(path, container)):
                return [Definition(path, container), *around]
            if container in self.files.own(path).get("namespaces", ()):
                return [container, *around]
            # A member that is written outside its class sees what it would see inside.
            found = self.name(Site(path, "", outer), leaf, TYPE)
            if isinstance(found, Module):
                return [found.located.name, *around]
            cls = self.instance(found, ())
            if not isinstance(cls, Object):
                return [Definition(path, container), *around]
            return list(dict.fromkeys([*self.scopes(cls.path, cls.name)[:-1], *around]))

        return self.memo.once((path, container, "scopes"), find, [""]) if container else [""]

    def own_class(self, path: str, name: str) -> Value:
        found = self.scopes(path, name)[0]
        return found if isinstance(found, Definition) and self.is_class(found) else UNKNOWN

    def _in_class(self, cls: Definition, name: str, want: Want) -> Value | None:
        if not self.is_class(cls):
            return None
        found = self.members.find_member(Object(cls.path, cls.name, "self"), name, want)
        ancestors = filter(None, self.lineage(*cls.key).classes)
        named = (Definition(*key) for key in ancestors if key[1].rpartition(".")[2] == name)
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
            if all(self.flags(v) & _DEFINED_IN_C == facts.STATIC for v in found[:2]):
                return BOUND
        return next(iter(found), None)

    def _tables_of(
        self, path: str, space: str, is_borrowed: bool
    ) -> list[tuple[str, dict[str, facts.Expr]]]:
        if (path, space, is_borrowed) not in self._tables:
            files = self.files.context(path) if is_borrowed else self.files.closure(path)
            tables = [(file, table) for file in files if (table := self.table(file, space))]
            self._tables[path, space, is_borrowed] = tables
        return self._tables[path, space, is_borrowed]

    def _offered(
        self, tables: Iterable[tuple[str, dict[str, facts.Expr]]], name: str
    ) -> Iterator[Value]:
        for file, table in tables:
            if (expr := table.get(name)) is not None:
                if expr[0] != facts.SYMBOL:
                    yield self.imported(file, expr)
                elif self.sources.facts(file).named[expr[1]][0].kind == "namespace":
                    yield Module(Located(name=expr[1]), "c")
                else:
                    yield Definition(file, expr[1])

    def _rank(self, value: Value, want: Want) -> tuple[bool, ...]:
        """Tags have names of their own, and any branch or overload may be the one that is meant."""
        if not isinstance(value, Definition):
            return False, False, True, True
        symbols = self.symbols(value)
        is_sure = not all(symbol.flags & CONDITIONAL for symbol in symbols)
        if want.kind == "type":
            is_special = all(symbol.flags & facts.OPEN for symbol in symbols)
            return (
                not self.is_class(value),
                not self.members.suits(value, want),
                is_special,
                not is_sure,
            )
        is_tag = all(symbol.kind in facts.CLASS_KINDS for symbol in symbols)
        is_function = any(symbol.kind in facts.CALLABLE_KINDS for symbol in symbols)
        return is_tag, not self.calls.fits(value, want.call), not is_function, not is_sure

    def _with_used(self, path: str, space: str) -> list[str]:
        """A namespace, and those that `using namespace` adds to it."""
        if space not in self.seen(path, "using"):
            return [space]
        key = (path, space, "used")
        if key not in self.memo.known:
            # Each directive is looked up among those before it.
            spaces = self.memo.known[key] = [space]
            for file in reversed(self.files.closure(path)):
                for expr in self.files.own(file).get("using", {}).get(space, ()):
                    outer = [*spaces, *(s for s in self.scopes(file, space) if isinstance(s, str))]
                    names = (".".join(filter(None, (home, *expr[1:]))) for home in outer)
                    used = next((n for n in names if n in self.seen(path, "namespaces")), space)
                    spaces += [s for s in self._with_used(path, used) if s not in spaces]
        return self.memo.once(key, list, [space])

    def _completed(self, path: str, found: Value, want: Want) -> Value:
        """`typedef struct a a;` stands for the struct, wherever that is written out."""
        if want.kind != "type" or not isinstance(found, Definition) or self.is_class(found):
            return found
        is_tag = all(f"struct {found.name} " in s.signature for s in self.symbols(found))
        return (is_tag and self._defined_later(Site(found.path, "", ""), found.name)) or found

    def _defined_later(self, site: Site, name: str) -> Definition | None:
        """The one class of a name that a header only points to."""
        is_announced = name in self.seen(site.path, "forward")
        if not is_announced and not self.files.includers(site.path):
            return None
        spaces = [s for s in self.scopes(site.path, site.container) if isinstance(s, str)]
        found = [c for space in spaces for c in self.classes(f"{space}.{name}".lstrip("."))]
        near = [c for c in found if is_announced or site.path in self.files.closure(c.path)]
        is_sure = only([c.path for c in near]) and not self.flags(near[0]) & CONDITIONAL
        return near[0] if is_sure else None

    def classes(self, name: str) -> list[Definition]:
        """Every class of a qualified name in the repository."""
        files = self.sources.declaring(CLASS + name.rpartition(".")[2], "c")
        self.sources.load(files)
        return [cls for path in files if self.is_class(cls := Definition(path, name))]

    # Members.

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        if holder.name == POINTER and holder.arguments:  # C code, with a header read as C++
            return self.step(site, holder.arguments[0], name, want)
        return super().foreign_member(site, holder, name, want)

    def element(self, value: Value) -> Value:
        if isinstance(value, Foreign):
            return super().item(value, 0) if value.name in _LISTS else UNKNOWN
        return value if self._is_plain_c(value) else UNKNOWN

    def item(self, value: Value, index: int) -> Value:
        step = f"{facts.ITEM}{index}"
        if step == ADDRESS:
            return Foreign(POINTER, (value,)) if isinstance(value, Object | Foreign) else UNKNOWN
        if isinstance(value, Foreign):
            return super().item(value, 0) if value.name in _POINTERS else UNKNOWN
        if not isinstance(value, Object) or self._is_plain_c(value):
            return value if isinstance(value, Object) else UNKNOWN
        operator = self.members.find_member(
            value, "operator->" if step == ARROW else "operator*", ANY
        )
        result = self.calls.result_of(operator, None) if operator else UNKNOWN
        if step == ARROW:
            result = self.item(result, index) if isinstance(result, Foreign) else UNKNOWN
        return replace(result, how="bound") if isinstance(result, Object) else result

    def _is_plain_c(self, value: Value) -> bool:
        """Facts about C do not tell a struct from a pointer to it."""
        return isinstance(value, Object) and not self.files.own(value.path).get("is_cpp")
