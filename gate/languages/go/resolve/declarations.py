"""Finding a declaration among the files of a Go package, and of its different builds."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gate.graph.lookup import Lookup
from gate.graph.sources import Sources
from gate.graph.values import Definition, Missing, Object, Value
from gate.languages.go import headers
from gate.languages.go.resolve.packages import Packages
from gate.support import paths
from gate.syntax import facts
from gate.syntax.language import Language


class GoDeclarations(Lookup):
    def __init__(self, sources: Sources, language: Language) -> None:
        super().__init__(sources, language)
        self.packages = Packages(sources)

    def files_beside(self, user: str, path: str) -> tuple[str, ...]:
        """The files of the package that `path` is in, as `user` sees it."""
        seen = self.packages.seen_from(user, paths.parent(path), self.packages.header(path).package)
        return seen if path in seen else (path, *seen)

    def search(
        self, user: str, files: tuple[str, ...], name: str, take: Callable[[str], str | None]
    ) -> Definition | None:
        """The declaration that `take` finds; of several, the one that is built with the user."""
        header = self.packages.header
        plain = [p for p in self.packages.declaring(name, files) if not header(p).constraint]
        own = [user] if user in files else []
        if found := next((Definition(p, n) for p in (*own, *plain) if (n := take(p))), None):
            return found
        holding = self.sources.containing([name], filter(self.sources.key, files))
        self.sources.load(holding)
        ranked = [
            (
                not headers.can_meet([header(user).constraint, header(path).constraint]),
                not headers.is_usual(header(path).constraint),
                -headers.newest_release(header(path).constraint),
                path,
                symbol,
            )
            for path in holding
            if (symbol := take(path))
        ]
        return Definition(*min(ranked)[3:]) if ranked else None

    def declared(self, path: str, owner: str, name: str) -> str | None:
        expr = self.table(path, owner).get(name)
        return expr[1] if expr and expr[0] == facts.SYMBOL else None

    def variants(self, value: Definition | Object) -> list[Definition]:
        """The declarations of the same name that other builds have in its place."""

        def find() -> list[Definition]:
            files = self.files_beside(value.path, value.path)
            holding = self.sources.containing([value.name.rpartition(".")[2]], files)
            others = (Definition(path, value.name) for path in holding if path != value.path)
            return list(filter(self.symbols, others))

        is_chosen = self.packages.header(value.path).constraint and self.packages.is_built(
            value.path
        )
        none: list[Definition] = []
        return (
            self.memo.once(("variants", value.path, value.name), find, none) if is_chosen else none
        )

    def missing(self, absent: Missing, folder: str, files: Sequence[str]) -> Missing:
        """A name that a package lacks, with any reason to think that it has it after all."""
        name = absent.name
        holding = self.sources.containing([name], filter(self.sources.key, files))
        damage = next(filter(None, (self.sources.damage(path, name) for path in holding)), "")
        doubt = absent.doubt or damage or self.packages.unread(folder)
        return replace(absent, doubt=doubt, expected=self.packages.ignored(folder))

    def own_class(self, path: str, name: str) -> Value:
        if name in self.sources.facts(path).named:
            return Definition(path, name)
        return self.top(path, name)
