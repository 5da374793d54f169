"""How C# finds a name: the enclosing types, then each namespace outwards with its usings."""

from collections.abc import Iterator

from gate.graph.members import Site, Want
from gate.graph.values import BOUND, UNKNOWN, Definition, Foreign, Missing, Module, Object, Value
from gate.languages.csharp import library
from gate.languages.csharp.resolve.access import CSharpAccess, perhaps_hidden
from gate.languages.csharp.resolve.spaces import FAMILY, Directive
from gate.syntax.language import Located


class CSharpNames(CSharpAccess):
    def name(self, site: Site, name: str, want: Want) -> Value:
        lacking: list[Missing] = []
        for cls in self.enclosing(site):
            found = self.written_member(cls, name, want)
            if found and site.container and not self.is_accessible(site, found):
                found = None
            if found and self.calls.fits(found, want.call):
                return found
            absent = self.members.absent_member(site, cls, name, want)
            if found:
                # What does not fit may be meant for a base that gate cannot see.
                is_sure = isinstance(absent, Missing) and not any(m.doubt for m in lacking)
                return found if is_sure else UNKNOWN
            if isinstance(absent, Missing):
                lacking.append(absent)
            elif want.kind != "type":
                return absent
        return self._outside_classes(site, name, want, lacking)

    def _outside_classes(self, site: Site, name: str, want: Want, lacking: list[Missing]) -> Value:
        if not site.container and self.is_kind(Definition(site.path, name), "function"):
            return Definition(site.path, name)
        is_unsure = any(absent.foreign for absent in lacking)
        if found := self._in_namespaces(site, name, want):
            may_be_member = is_unsure and want.kind == "value" and self.is_type(found)
            return (
                perhaps_hidden(found) if may_be_member and isinstance(found, Definition) else found
            )
        holder = lacking[0].container if lacking else None
        if want.kind != "call":
            is_member = want.kind == "value" and not name[:1].isupper()
            return Missing(name, holder if is_member else None, foreign=True)
        doubt = next((absent.doubt for absent in lacking if absent.doubt), "")
        doubt = doubt or self.static_doubt(site) or self.hidden(site.path, name)
        return Missing(name, holder, doubt, foreign=bool(doubt) or is_unsure or not lacking)

    def enclosing(self, site: Site) -> Iterator[Definition]:
        """Top-level statements lie in the class `Program`."""
        if not site.container and not site.space:
            program = self.spaces.type_in(site.path, "", "Program", 0)
            if isinstance(program, Definition) and not self.projects.distance(
                site.path, program.path
            ):
                yield program
        named, name = self.sources.facts(site.path).named, site.container
        while name in named:
            yield Definition(*self.declarations(site.path, name)[0])
            name = named[name][0].parent

    def _in_namespaces(self, site: Site, name: str, want: Want) -> Value | None:
        for space, usings in self.spaces.around(site):
            for spelling in _spellings(name, want):
                found = None
                if want.kind != "call":
                    found = self._aliased(site, usings, spelling, want)
                    found = found or self._in_space(site, space, spelling, want)
                if found := found or self._through_usings(site, usings, spelling, want):
                    return found
        return None

    def _in_space(self, site: Site, space: str, name: str, want: Want) -> Value | None:
        if found := self.spaces.type_in(site.path, space, name, _arity(want)):
            return found
        inner = f"{space}.{name}" if space else name
        is_space = not want.detail and self.spaces.exists(inner)
        return Module(Located(name=inner), FAMILY) if is_space else None

    def _aliased(self, site: Site, usings: list[Directive], name: str, want: Want) -> Value | None:
        values = {self.brought(site, u) for u in usings if u.alias == name and not _arity(want)}
        if len(values) != 1:
            return BOUND if values else None
        (value,) = values
        # A broken using is reported where it stands.
        return value if isinstance(value, Definition | Module | Object | Foreign) else BOUND

    def _through_usings(
        self, site: Site, usings: list[Directive], name: str, want: Want
    ) -> Value | None:
        found: list[Value | None] = []
        may_be_type = want.kind != "call" and self.spaces.marked(name)
        for using in (u for u in usings if u.alias == "*" and (u.is_static or may_be_type)):
            source = self.brought(site, using)
            if isinstance(source, Module):
                found.append(
                    self.spaces.type_in(site.path, source.located.name, name, _arity(want))
                )
            elif isinstance(source, Definition | Object) and using.is_static:
                member = self.members.find_member(Definition(source.path, source.name), name, want)
                found.append(member if member and self.is_accessible(site, member) else None)
        values = list(dict.fromkeys(filter(None, found)))
        fitting = [value for value in values if self.calls.fits(value, want.call)]
        if len(fitting) == 1 or not values:
            return next(iter(fitting), None)
        return UNKNOWN if fitting or self.static_doubt(site) else values[0]

    def static_doubt(self, site: Site) -> str:
        for using in (u for _, usings in self.spaces.around(site) for u in usings if u.is_static):
            source = self.brought(site, using)
            if (
                not isinstance(source, Definition | Object)
                or self.lineage(source.path, source.name).doubt
            ):
                return f"`using static {using.spelled}` may supply it"
        return ""

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        space = module.located.name
        for spelling in _spellings(name, want):
            if found := self._in_space(site, space, spelling, want):
                return found
        if want.kind == "value" and self.spaces.type_in(site.path, space, name, None):
            return UNKNOWN  # a generic type, where the grammar saw an expression
        # Anyone can add to a namespace, so a new name is wrong only where all of them are known.
        root = space.partition(".")[0].lower()
        is_shared = library.is_reserved(space) or any(
            p.partition(".")[0] == root for p in self.projects.packages(site.path)
        )
        return Missing(name, module, foreign=is_shared or not self.projects.is_closed(site.path))


def _spellings(name: str, want: Want) -> tuple[str, ...]:
    return (f"{name}Attribute", name) if "@" in want.detail else (name,)


def _arity(want: Want) -> int | None:
    return None if want.kind == "any" else int(want.detail.lstrip("@") or 0)
