"""Go's packages: the files in each, and why one may declare more than they show."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from gate.git.ignored import is_ignored
from gate.graph.index.words import declared_in
from gate.graph.sources import Sources
from gate.languages.go import headers
from gate.languages.go.headers import Header
from gate.support import paths
from gate.support.text import to_bytes

_NO_HEADER = Header("", "", False, False)
_GENERATOR_INPUT = re.compile(
    r".*\.(proto|y|templ|qtpl|rl|peg|swig(cxx)?|fbs|thrift|go\.(?!sum)\w+)"
)
_GENERATOR_SETTINGS = re.compile(
    r"\.?(buf\.gen|sqlc|gqlgen|mockery|sqlboiler|oapi-codegen)[\w.-]*\.(ya?ml|json|toml)"
    r"|.*\.proto|BUILD(\.bazel)?"
)
_IGNORES_SOURCE = re.compile(r"(?m)^(?![#!]).*(?:\.go|gen\w*[.*]*\*|\.pb\.\*)[ \t]*$")


class Packages:
    """Groups a snapshot's Go files into packages, by their headers alone."""

    def __init__(self, sources: Sources) -> None:
        self._sources, self._snapshot = sources, sources.snapshot
        self._declared: dict[str, set[bytes]] = {}
        self.headers = cache(self._headers)
        self.name = cache(self._name)
        self.product = cache(self._product)
        self.seen_from = cache(self._seen_from)
        self.unread = cache(self._unread)
        self.generators = cache(self._find_generators)
        self.ignored = cache(self._ignored)

    def header(self, path: str) -> Header:
        return self.headers(paths.parent(path)).get(path, _NO_HEADER)

    def beside(self, user: str, path: str) -> tuple[str, ...]:
        """The files of the package that `path` is in, as `user` sees it."""
        seen = self.seen_from(user, paths.parent(path), self.header(path).package)
        return seen if path in seen else (path, *seen)

    def is_built(self, path: str) -> bool:
        """Whether a file is part of its folder's package, or of that package's tests."""
        is_hidden = paths.basename(path).startswith(("_", "."))
        return not is_hidden and not headers.is_ignored(self.header(path).constraint)

    def declaring(self, name: str, files: tuple[str, ...]) -> list[str]:
        """Those of the files that plainly declare a name. Others may as well."""
        word = to_bytes(name)
        return [path for path in files if word in self._declared.get(path, ())]

    def _headers(self, folder: str) -> dict[str, Header]:
        files = (path for path in self._listed(folder) if path.endswith(".go"))
        keys = {path: key for path in files if (key := self._sources.key(path))}
        held = self._sources.store.words(keys.values())
        self._declared |= {path: set(declared_in(held[key])) for path, key in keys.items()}
        return {path: headers.header_of(path, self._declared[path]) for path in keys}

    def _name(self, folder: str) -> str:
        """What an import of the folder binds; "" if it holds no package."""
        ranked = [
            (
                not headers.is_usual(header.constraint),
                header.package in ("main", "documentation"),
                p,
            )
            for p, header in self.headers(folder).items()
            if header.package and self.is_built(p) and not is_test(p)
        ]
        return self.header(min(ranked)[2]).package if ranked else ""

    def _product(self, folder: str) -> tuple[str, ...]:
        """The files that an import of the folder loads."""
        return self._files(folder, self.name(folder), with_tests=False) if self.name(folder) else ()

    def _seen_from(self, user: str, folder: str, package: str) -> tuple[str, ...]:
        """A package's files, with its own tests for a test beside it."""
        is_beside = paths.parent(user) == folder
        files = self._files(folder, package, with_tests=is_beside and is_test(user))
        if not is_beside or self.is_built(user) or self.header(user).package != package:
            return files
        others = (p for p, header in self.headers(folder).items() if header.package == package)
        return tuple(dict.fromkeys((user, *files, *others)))

    def _files(self, folder: str, package: str, with_tests: bool) -> tuple[str, ...]:
        return tuple(
            path
            for path, header in self.headers(folder).items()
            if header.package == package
            and self.is_built(path)
            and (with_tests or not is_test(path))
        )

    def _unread(self, folder: str) -> str:
        """Why a folder may hold code that gate does not read."""
        for path in (*self._listed(folder), folder, *paths.ancestors(folder)):
            is_source = path.endswith(".go") and path in self._snapshot.entries
            is_link = path in self._snapshot.links and paths.is_within(folder, path)
            if is_link or (is_source and self.is_built(path) and not self.header(path).package):
                return f"{path} is not analysed"
        return ""

    def _find_generators(self, folder: str) -> dict[str, str]:
        """The files that may put uncommitted code in a folder, and what each asks for."""
        if any(header.is_generated for header in self.headers(folder).values()):
            return {}  # what is generated here is committed
        files, text = self._listed(folder), self._snapshot.text
        found = {
            path: "\n".join(re.findall(r"//go:generate .*", text(path) or ""))
            for path in files
            if self.header(path).generates
        }
        inputs = [*filter(_GENERATOR_INPUT.fullmatch, files), *self._naming(folder)]
        if found:  # a directive may read any file beside it
            inputs += [path for path in files if not (path.endswith(".go") and self.is_built(path))]
        return found | {path: self._snapshot.entries[path][1] for path in inputs}

    def _listed(self, folder: str) -> list[str]:
        return sorted(paths.child(folder, name) for name in self._snapshot.folders.get(folder, ()))

    def _naming(self, folder: str) -> Iterator[str]:
        """Settings elsewhere that send a generator's output to the folder."""
        name = re.escape(paths.basename(folder))
        output = re.compile(
            rf"""(?m)(go_package|\bout\w*|\bdir|filename|-o|-destination|-output)"?\s*[:= ]\s*"""
            rf"""["']?(\S*/)?{name}([/;"'\s]|$)"""
        )
        for path, text in self._settings.items() if folder else ():
            is_bazel = paths.parent(path) == folder and re.search("genrule|go_proto_library", text)
            yield from [path] if is_bazel or output.search(text) else []

    def may_be_generated(self, folder: str) -> str:
        """Why a package that has no file may be there when the code is built."""
        around = (paths.parent(folder), paths.parent(paths.parent(folder)))
        nearby = (path for outer in around for path in self.headers(outer))
        word = re.compile(rf"//go:generate .*\b{re.escape(paths.basename(folder))}\b")
        directing = (path for path in nearby if self.header(path).generates)
        causes = [path for path in directing if word.search(self._snapshot.text(path) or "")]
        causes += self.generators(folder)
        return f"{causes[0]} may generate it" if causes else self.unread(folder)

    @cached_property
    def _settings(self) -> dict[str, str]:
        found = (
            p for p in self._snapshot.entries if _GENERATOR_SETTINGS.fullmatch(paths.basename(p))
        )
        return {path: self._snapshot.text(path) or "" for path in sorted(found)}

    def _ignored(self, folder: str) -> tuple[str, ...]:
        """Names of Go files that the folder may hold without git seeing them."""
        found = []
        for outer in (folder, *paths.ancestors(folder)):
            text = self._snapshot.text(paths.child(outer, ".gitignore")) or ""
            for line in _IGNORES_SOURCE.findall(text):
                name = re.sub(r"(\.go|\.?\*)$", "", paths.basename(line.strip())).replace("*", "x")
                found.append(paths.child(folder, f"{name}.go"))
        return tuple(
            path
            for path in dict.fromkeys(found)
            # A package of its own is where protoc writes, unless `generators` knows better.
            if is_ignored(self._snapshot, path) and not (".pb." in path and self.name(folder))
        )


def is_passed_over(path: str) -> bool:
    """Whether the go command leaves a file out of `./...`."""
    return any(part == "testdata" or part.startswith(("_", ".")) for part in path.split("/"))


def is_test(path: str) -> bool:
    return path.endswith("_test.go")
