"""Which of the graph's files and symbols a document names."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gate.audit.scope.declared import candidates
from gate.explore.history.documents import Document
from gate.explore.history.passages import Mention, Passage
from gate.graph.graph import Graph
from gate.model import SymbolId, symbol_id
from gate.specs.spelling import is_compound
from gate.support import paths
from gate.syntax import conventions, facts

_Paths = dict[int, dict[str, list[str]]]

_MOST_NAMESAKES = 3  # a name that fits more than this names none of them


@dataclass(frozen=True)
class Link:
    """`guessed` where the name is an ordinary word, or fits several things."""

    id: str
    line: int  # in the document
    confidence: Literal["resolved", "guessed"]


class Linker:
    """Finds the files and symbols that a document's words stand for."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._defining: dict[str, list[str]] = {}  # files, by a name's last part
        self._paths: dict[tuple[str, int], tuple[_Paths, set[str]]] = {}

    def links(
        self, document: Document, passage: Passage, mentions: Sequence[Mention]
    ) -> list[Link]:
        """For some of a passage's mentions."""
        self.prepare(mentions)
        by_line, named = self._paths_in(document, document.context(passage))
        links = []
        for line, kind, text, file in mentions:
            files = by_line.get(line, {})
            if kind == "path":
                keys, is_sure = (
                    [SymbolId(path, "") for path in self._files(document.id, text)],
                    True,
                )
            elif files.get(text):
                continue  # `cart.py` is no attribute of `cart`
            else:
                beside = {path for found in files.values() for path in found}
                keys, is_sure = self._symbols(text, file, beside, named)
            is_sure = is_sure and len(keys) == 1
            links += [Link(symbol_id(*k), line, "resolved" if is_sure else "guessed") for k in keys]
        return surest(links)

    def prepare(self, mentions: Iterable[Mention]) -> None:
        """Look for many names in one pass."""
        leaves = {leaf_of(m[2]) for m in mentions if m[1] == "symbol"} - self._defining.keys()
        if not leaves:
            return
        self._defining |= {leaf: [] for leaf in leaves}
        holding = self._graph.containing(leaves, self._graph.keys)
        self._graph.load(holding)
        for path in holding:
            for leaf in leaves.intersection(map(leaf_of, self._graph.facts(path).named)):
                self._defining[leaf].append(path)

    def _paths_in(self, document: Document, context: list[Passage]) -> tuple[_Paths, set[str]]:
        """What each path on each line may mean; and the files that are surely named."""
        key = document.id, context[0][0]
        if key not in self._paths:
            by_line: _Paths = {}
            for line, kind, text, _ in (m for each in context for m in document.mentions(each)):
                if kind == "path":
                    by_line.setdefault(line, {})[text] = self._files(document.id, text)
            meant = (found for files in by_line.values() for found in files.values())
            self._paths[key] = by_line, {found[0] for found in meant if len(found) == 1}
        return self._paths[key]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self._graph.snapshot.entries):
            found.setdefault(paths.basename(path), []).append(path)
        return found

    def _files(self, document: str, text: str) -> list[str]:
        """A path may start beside the document, or leave out its first folders."""
        typed, beside = paths.as_typed(text), paths.join(paths.parent(document), text)
        for path in (beside, typed) if text.startswith(("./", "../")) else (typed, beside):
            if path in self._graph.snapshot.entries:
                return [path] if path != document else []
        tail = typed.rpartition("../")[2]
        found = [p for p in self._by_name.get(paths.basename(tail), ()) if p.endswith(f"/{tail}")]
        return found if len(found) <= _MOST_NAMESAKES else []

    def _symbols(
        self, name: str, file: str, beside: Collection[str], named: Collection[str]
    ) -> tuple[list[SymbolId], bool]:
        """`beside` holds the files that its line names, and `named` those of its document."""
        graph = self._graph
        found = [
            SymbolId(path, each)
            for path in self._defining[leaf_of(name)]
            for each in self._in(path, name)
        ]
        if file:
            if there := [key for key in found if paths.matches(file, key[0], graph.snapshot)]:
                return there[:_MOST_NAMESAKES], True
            if file in graph.snapshot.entries:
                return [], False
        found = [
            key
            for key in dict.fromkeys(graph.names.declarations(*key)[0] for key in found)
            if not graph.facts(key[0]).named[key[1]][0].flags & facts.LOCAL
            and self._kind(key) not in facts.TEST_KINDS  # their titles are not names
        ]
        is_telling = "." in name or is_compound(name) or name[:1].isupper()
        for files in (beside, named):
            if near := [key for key in found if key[0] in files]:
                is_sure = (is_telling or files is beside) and not file
                return ((near if len(near) <= _MOST_NAMESAKES else []), is_sure)
        if not is_telling:  # `debug` and `list` are words before they are variables or members
            found = [k for k in found if k[1] == name and self._kind(k) not in facts.VARIABLE_KINDS]
        # Tests and samples are often named after what they test.
        real = [k for k in found if not graph.is_test(*k) and not conventions.is_sample(k[0])]
        found = real or (found if is_compound(name) else [])
        found = [key for key in found if key[1] == name] or found
        return ((found if len(found) <= _MOST_NAMESAKES else []), is_telling and not file)

    def _kind(self, key: SymbolId) -> str:
        return self._graph.facts(key[0]).named[key[1]][0].kind

    def _in(self, path: str, name: str) -> list[str]:
        """The first parts of a name may be those of a module or a package."""
        found, parts = self._graph.facts(path), name.split(".")
        places = {*path.split("/")[:-1], paths.stem(path)}
        for start in range(len(parts)):
            if symbols := candidates(found, ".".join(parts[start:])):
                return symbols
            if parts[start] not in places:
                break
        return []


def surest(links: Iterable[Link]) -> list[Link]:
    """Each id once, at its first sure mention."""
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: (link.confidence != "resolved", link.line)):
        best.setdefault(link.id, link)
    return list(best.values())


def leaf_of(name: str) -> str:
    return name.rpartition(".")[2]
