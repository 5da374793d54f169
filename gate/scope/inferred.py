"""Turning what a spec's prose names into files."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from gate import paths
from gate.graph.graph import Graph
from gate.languages import facts, pack_for
from gate.specs.spec import Grant, Mention, Spec, is_document
from gate.specs.spelling import is_compound

_MOST_NAMESAKES = 3  # a name that fits more files than this names none of them
_MOST_SEARCHES = 40
_BARRELS = ("__init__", "index", "mod")


class Naming:
    """What mentions mean in two trees. Symbols are looked for in `near`, then anywhere."""

    def __init__(self, spec: Spec, graphs: Sequence[Graph], near: Sequence[str] = ()) -> None:
        self._spec, self._graphs, self._near = spec, graphs, near
        self._words = {word.lower() for word in spec.words}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        snapshots = [graph.snapshot for graph in self._graphs]
        for path in sorted(
            {p for snapshot in snapshots for p in (*snapshot.entries, *snapshot.folders)}
        ):
            found.setdefault(paths.basename(path), []).append(path)
        return found

    def is_file(self, path: str) -> bool:
        return any(path in graph.snapshot.entries for graph in self._graphs)

    def places(self, mention: Mention) -> list[str]:
        """The files or folders that a path may mean. It may leave out folders at its start."""
        text = mention.text.removeprefix("@/").removeprefix("~/").removesuffix("/**")
        beside = paths.join(paths.parent(mention.document), text)
        typed = paths.as_typed(text)
        for path in (beside, typed) if text.startswith(("./", "../")) else (typed, beside):
            if path and any(path in graph.snapshot for graph in self._graphs):
                return [path]
        tail = posixpath.normpath(typed or ".").rpartition("../")[2]
        if "*" in tail:
            return self._globbed(tail)
        for ending in (tail, tail.partition("/")[2] if tail.count("/") > 1 else ""):
            found = self._by_name.get(paths.basename(ending), []) if ending else []
            if found := [path for path in found if path.endswith(f"/{ending}") or path == ending]:
                return self._likeliest(found)
        # An import's specifier leaves out the ending.
        stems = (
            p for p in self._near if "/" in tail and f"/{p}".rpartition(".")[0].endswith(f"/{tail}")
        )
        return list(stems)

    def exists(self, mention: Mention) -> bool:
        """Whether anything answers to a path, even if too much does to say what."""
        tail = "/" + paths.as_typed(mention.text).rpartition("../")[2]
        namesakes = self._by_name.get(paths.basename(tail), ())
        return bool(self.places(mention)) or any(f"/{path}".endswith(tail) for path in namesakes)

    def _globbed(self, pattern: str) -> list[str]:
        is_narrow = "/" in pattern and pattern.strip("*/.") and not pattern.startswith("*")
        if not is_narrow or paths.glob_fault(pattern):
            return []
        files = self._near or sorted(self._graphs[-1].snapshot.entries)
        return [path for path in files if paths.matches(f"**/{pattern}", path)]

    def _likeliest(self, found: list[str]) -> list[str]:
        if len(found) <= _MOST_NAMESAKES:
            return found
        spoken_of = [p for p in found if paths.basename(paths.parent(p)).lower() in self._words]
        return spoken_of if len(spoken_of) <= _MOST_NAMESAKES else []

    def definers(self, name: str, *, anywhere: bool = False) -> list[str]:
        """The files that define a symbol, or are named for it."""
        found = self._defined.get(name, [])
        if not found and "." in name:  # the first parts may be a module's, or an instance's
            outer, _, leaf = name.rpartition(".")
            owner = outer.rpartition(".")[2]
            found = self._defined.get(f"{owner}.{leaf}") or [
                path
                for path in self._defined.get(leaf, ())
                if is_compound(leaf)
                or owner in (paths.stem(path), paths.basename(paths.parent(path)))
            ]
            found = found or self._defined.get(owner, [])
        if found or not anywhere:
            return found
        graph = self._graphs[-1]
        holding = graph.containing([name.rpartition(".")[2]], graph.keys)
        nearby = Naming(self._spec, [graph], holding[:200]).definers(name) if holding else []
        return nearby if len(nearby) <= _MOST_NAMESAKES else []

    @cached_property
    def _defined(self) -> dict[str, list[str]]:
        found: dict[str, dict[str, None]] = {}
        for graph in self._graphs:
            graph.load(self._near)
            for path in filter(graph.key, self._near):
                for name in _names(graph, path):
                    found.setdefault(name, {})[path] = None
        return {name: list(files) for name, files in found.items()}

    def files(self, mention: Mention, *, anywhere: bool = False) -> list[str]:
        """The files that a mention names. A folder names its own, and those in new folders."""
        if mention.kind == "symbol":
            return self.definers(mention.text, anywhere=anywhere)
        found = []
        for place in self.places(mention):
            if self.is_file(place):
                found.append(place)
            else:
                below = (path for path in self._near if paths.is_within(path, place))
                found += [
                    p for p in below if mention.role == "excludes" or self._is_covered(p, place)
                ]
        return found

    def _is_covered(self, path: str, folder: str) -> bool:
        old = self._graphs[0].snapshot
        return next(f for f in paths.ancestors(path) if f == folder or f in old.folders) == folder


def _names(graph: Graph, path: str) -> Iterator[str]:
    """A common word, such as `name`, is taken for a symbol only at the top of a file."""
    if is_compound(paths.stem(path)):
        yield paths.stem(path)
    for name, (symbol, *_) in graph.facts(path).named.items():
        leaf = name.rpartition(".")[2]
        if not symbol.flags & facts.LOCAL and symbol.kind not in facts.TEST_KINDS:
            is_variable = symbol.kind in facts.VARIABLE_KINDS
            is_telling = is_compound(leaf) or not (is_variable or "." in name)
            yield from [leaf] if is_telling and not (is_variable and "." in name) else []
            yield from [".".join(name.split(".")[-2:])] if "." in name else []


def with_scope(spec: Spec, baseline: Graph, head: Graph, changed: Sequence[str]) -> Spec:
    """A spec with no scope of its own is given the changed files that its prose names.

    It sets bounds if it names any code, even code that has not changed or is yet to come.
    """
    if spec.has_scope:
        return spec
    naming = Naming(spec, (baseline, head), changed)
    granting = [mention for mention in spec.mentions if mention.role == "grants"]
    grants = _grants(_granted(naming, granting))
    if all(map(is_document, grants)):
        symbols = list({m.text: m for m in granting if m.kind == "symbol"}.values())
        searched = (naming.files(m, anywhere=True) for m in symbols[:_MOST_SEARCHES])
        folders = (naming.places(m) for m in granting if m.kind == "path")
        named = (p for each in (folders, searched) for places in each for p in places)
        is_planned = any(map(is_planned_source, granting))
        if not is_planned and all(is_document(path) or spec.owns(path) for path in named):
            return spec
    explicit = {
        path
        for mention in granting
        for path in (naming.files if mention.kind == "symbol" else naming.places)(mention)
    }
    barred = _grants(
        (mention, [path for path in naming.files(mention) if path not in explicit])
        for mention in spec.mentions
        if mention.role == "excludes"
    )
    return replace(
        spec,
        grants=tuple(grant for path, grant in grants.items() if path not in barred),
        non_goals=tuple(replace(grant, key="excludes") for grant in barred.values()),
        is_inferred=True,
    )


def _granted(naming: Naming, mentions: list[Mention]) -> Iterator[tuple[Mention, list[str]]]:
    """A folder is only an address where the spec goes on to name several of its files."""
    places = {place for m in mentions if m.kind == "path" for place in naming.places(m)}
    named = Counter(paths.parent(p) for p in places if naming.is_file(p) and not is_document(p))
    for mention in mentions:
        files = naming.files(mention)
        if mention.kind == "path":
            files = [
                path
                for path in files
                if path in places or named[paths.parent(path)] < 2 or paths.stem(path) in _BARRELS
            ]
        yield mention, files


def is_planned_source(mention: Mention) -> bool:
    is_path = mention.kind == "path" and "/" in mention.text
    return is_path and mention.creates and pack_for(mention.text) is not None


def _grants(found: Iterable[tuple[Mention, list[str]]]) -> dict[str, Grant]:
    grants: dict[str, Grant] = {}
    for mention, files in found:
        for path in files:
            grant = Grant("touches", path, (), mention.line, mention.document, mention.text)
            grants.setdefault(path, grant)
    return grants
