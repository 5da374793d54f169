"""What Java, C# and PHP share: code lives in types, and types in namespaces."""

from abc import abstractmethod
from collections.abc import Iterator

from benchmarks.sketches.sketch import Called
from benchmarks.sketches.source import Source, Target

NEW = "new"  # the qualifier of a constructor's call, and the name of its declaration
# Every object has these, so a class's own may be an overload.
INHERITED = {"equals", "wait", "toString", "clone", "Equals", "ToString", "ReferenceEquals"}


class Classes(Source):
    files_are_named_after_types = True

    @abstractmethod
    def namespaces(self, path: str, name: str) -> list[str]:
        """Where a type's simple name is certain to be found, if it is there."""

    @abstractmethod
    def additions(self, namespace: str, name: str) -> tuple[str, str]:
        """An import of a type, and a class that uses it."""

    @abstractmethod
    def with_import(self, source: str, line: str) -> str: ...

    def unit(self, path: str) -> str:
        return self.sketches[path].namespace

    def _type(self, path: str, name: str) -> Target | None:
        if any(item.name == name for item in self.sketches[path].declared):
            own = self.sketches[path].only(name)
            return own and (path, own)
        namespaces = self.namespaces(path, name)
        found = [(p, i) for p, i in self.homes[name] if not i.owner and self.unit(p) in namespaces]
        return found[0] if len(found) == 1 and found[0][1].is_certain else None

    def target(self, path: str, call: Called) -> Target | None:
        named, member = (call.name, NEW) if call.qualifier == NEW else (call.qualifier, call.name)
        if found := self._type(path, named or call.owner):
            item = self.sketches[found[0]].only(member, found[1].name)
            return item and (found[0], item)
        return None

    def taken_by(self, path: str) -> Iterator[Target]:
        for call in self.sketches[path].calls:
            if call.qualifier:
                named = self._type(path, call.name if call.qualifier == NEW else call.qualifier)
                member = self.target(path, call) if call.qualifier != NEW else None
                yield from filter(None, (named, member))

    def importing(self, home: str, user: str) -> str | None:
        usable = (i for i in self.sketches[user].declared if i.is_nameable and i.is_certain)
        name = next((item.name for item in usable if item.name not in self.texts[home]), None)
        if not name or not self.unit(home) or not self.unit(user):
            return None
        line, use = self.additions(self.unit(user), name)
        data = self.texts[home].encode("utf-8", "surrogateescape")
        end = max(item.end for item in self.sketches[home].declared if item.is_certain)
        data = data[:end] + f"\n\n{use}".encode() + data[end:]
        return self.with_import(data.decode("utf-8", "surrogateescape"), line)
