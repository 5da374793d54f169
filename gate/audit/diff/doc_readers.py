"""What code, a model or a test runner reads of a symbol's documentation.

A language's `docs.toml` has a table for each reader. Its keys are the fields of `Reader`.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gate.audit.diff.docs import Doc
from gate.audit.diff.edit import ReadDoc
from gate.audit.diff.pairing import Site
from gate.graph.graph import Graph
from gate.support import paths
from gate.support.text import from_bytes
from gate.syntax import conventions, facts, registry

_MARKERS = r"(?m)^[ \t]*(//[/!]?|/\*[*!]?|\*(?!/))|\*/[ \t]*$"
_SETTINGS = (".toml", ".ini", ".cfg", ".yml", ".yaml", ".json", ".sh", "Makefile", "justfile")


class Reader(NamedTuple):
    """A tool that reads documentation. All its patterns that are given must match."""

    name: str
    part: str = r"(?s).+"  # what it reads of the text, but for a group named `skipped`
    runs: bool = False  # the parts are examples, which it runs as tests
    module: bool = False  # it reads only the file's own documentation
    file: str = ""  # in the file's text
    header: str = ""  # in the symbol's decorators and signature
    holder: str = ""  # in its own header, or in that of what encloses it
    base: str = ""  # in a class's header, or in that of a class that it inherits from
    words: tuple[str, ...] = ()  # the files that `names` and `enabled` look in have one of these
    names: str = ""  # code that hands symbols over; its groups hold their names
    enabled: str = ""  # in the project's settings, or in its code


@cache
def _readers(family: str) -> list[Reader]:
    rows = registry.optional_table(family, "docs.toml")
    return [Reader(name, **row) for name, row in rows.items()]


class DocReaders:
    """The readers of one snapshot's documentation."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._handed = cache(self._handed_over)
        self._is_enabled = cache(self._finds_setting)
        self._file_has = cache(self._search_file)

    def read(self, site: Site, doc: Doc) -> Iterator[ReadDoc]:
        text = from_bytes(doc.text).replace("\r\n", "\n")
        text = text if site.version.language.has_docstrings else re.sub(_MARKERS, "", text)
        for reader in _readers(site.version.language.family):
            matches = (m for m in re.finditer(reader.part, text) if m.lastgroup != "skipped")
            parts = [" ".join(found[0].split()) for found in matches]
            if any(parts) and self._applies(reader, site, doc):
                yield from (ReadDoc(reader.name, part, reader.runs) for part in parts if part)

    def _applies(self, reader: Reader, site: Site, doc: Doc) -> bool:
        path, name = site.key
        family = site.version.language.family
        if (reader.module and name) or (reader.file and not self._file_has(reader.file, path)):
            return False
        own = self._header(path, name, doc.start)
        outer = self._header(path, site.parent.name) if name else ""
        return bool(
            re.search(reader.header, own)
            and re.search(reader.holder, f"{outer}\n{own}")
            and (not reader.base or self._inherits(reader.base, path, name))
            and (not reader.names or self._is_handed(reader.name, family, path, name))
            and (not reader.enabled or self._is_enabled(reader.name, family))
        )

    def _search_file(self, pattern: str, path: str) -> bool:
        return re.search(pattern, from_bytes(self._graph.text(path))) is not None

    def _header(self, path: str, name: str, start: int | None = None) -> str:
        source, symbols = self._graph.text(path), self._graph.facts(path).named.get(name, ())
        spans = ((min(start or s.start, s.start), max(s.body, s.start)) for s in symbols)
        return "\n".join(from_bytes(source[first:last]) for first, last in spans)

    def _inherits(self, pattern: str, path: str, name: str) -> bool:
        symbols = self._graph.facts(path).named.get(name, ())
        if not any(symbol.kind in facts.CLASS_KINDS for symbol in symbols):
            return False
        classes = filter(None, self._graph.names.lineage(path, name).classes)
        return any(re.search(pattern, self._header(*each)) for each in classes)

    def _is_handed(self, reader: str, family: str, path: str, name: str) -> bool:
        module = conventions.module_name(path)
        module = paths.basename(paths.parent(path)) if module == "__init__" else module
        users = self._handed(reader, family).get(name.rpartition(".")[2] or module, ())
        mention = rf"\b{re.escape(module)}\b"
        return any(user == path or self._file_has(mention, user) for user in users)

    def _sources(self, reader: Reader, family: str) -> list[str]:
        return self._graph.containing(reader.words, self._graph.family(family))

    def _handed_over(self, name: str, family: str) -> dict[str, set[str]]:
        """The files in which each name is given to a reader."""
        reader = next(each for each in _readers(family) if each.name == name)
        users: dict[str, set[str]] = {}
        for path in self._sources(reader, family):
            for found in re.finditer(reader.names, from_bytes(self._graph.text(path))):
                for word in re.findall(r"(\w+)(?![\w.=])", " ".join(found.groups(""))):
                    users.setdefault(word, set()).add(path)
        return users

    def _finds_setting(self, name: str, family: str) -> bool:
        reader = next(each for each in _readers(family) if each.name == name)
        snapshot = self._graph.snapshot
        settings = (path for path in snapshot.ending(*_SETTINGS) if path.count("/") < 3)
        files = (*settings, *self._sources(reader, family))
        return any(re.search(reader.enabled, snapshot.text(path) or "") for path in files)
