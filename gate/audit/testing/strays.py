"""Imports that gate cannot resolve, and that a search path or an alias may lead back here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from gate.graph.graph import Graph
from gate.graph.values import key_of
from gate.model import SymbolId
from gate.support import paths
from gate.syntax import conventions
from gate.syntax.facts import Import
from gate.syntax.language import Absent
from gate.syntax.registry import language_for

_NO_PACKAGE = re.compile(r"[.~#$]|@/")  # how a relative path or an alias begins
_WHOLE_EXPORTS = ("default", "=")


class Strays:
    """Guesses, by their names, at the files behind one snapshot's unresolved imports."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._imports: dict[str, list[Import]] = {}

    def named_by(self, path: str, words: set[str]) -> Iterator[SymbolId]:
        """What some code in a file may mean by its words."""
        for statement in self._used(path, words):
            is_whole = not statement.name  # and so may be called by any name
            names = {*words, statement.name, *(_WHOLE_EXPORTS if is_whole else ())} - {""}
            for file in self._files(path, statement):
                yield from self._offered(file, names)

    def may_be_anything(self, path: str, words: set[str]) -> bool:
        """Whether test code uses a module that is surely the project's, such as a built one."""
        own = (each for each in self._used(path, words) if _NO_PACKAGE.match(each.module))
        return conventions.is_test_code(path, self._graph.snapshot) and any(own)

    def _offered(self, path: str, wanted: set[str]) -> Iterator[SymbolId]:
        found, names = self._graph.facts(path), self._graph.names
        exports = found.outline.exports or {}
        bound = {*found.named, *(each.alias or each.name for each in found.imports)}
        values = [names.top(path, name) for name in sorted(wanted & bound)]
        for name in sorted(wanted & exports.keys()):
            values += names.trace(path, exports[name])[-1:]
        for key in map(key_of, values):
            yield from names.declarations(*key) if key else [SymbolId(path, "")]

    def _used(self, path: str, words: set[str]) -> Iterator[Import]:
        if path not in self._imports:
            self._imports[path] = list(self._unresolved(path))
        for statement in self._imports[path]:
            bound = statement.alias or statement.name
            if bound in words or bound in ("", "*"):
                yield statement

    def _unresolved(self, path: str) -> Iterator[Import]:
        graph = self._graph
        resolved = {edge.statement for edge in graph.imports(path)}
        for statement in (each for each in graph.facts(path).imports if each not in resolved):
            if graph.language(path).import_style.runs_code:
                found = graph.resolver(path).target(path, statement)
                if isinstance(found, Absent) and not found.provided:
                    yield statement
            elif self._is_file(path, module := statement.module.strip('<">')):
                yield statement._replace(module=module)

    def _files(self, path: str, statement: Import) -> list[str]:
        module, language = statement.module, self._graph.language
        is_path = "/" in module or self._is_file(path, module)
        word = paths.stem(module) if is_path else module.rpartition(".")[2]
        files = self._by_word.get(word, ())
        return [file for file in files if language(file).family == language(path).family]

    def _is_file(self, path: str, module: str) -> bool:
        """Whether a specifier is a file's name, as that of an `#include` is."""
        language = language_for(module)
        return language is not None and language.family == self._graph.language(path).family

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        """Each source file under its own name and, if it is the product's, its folders'."""
        found = defaultdict(list)
        for path in self._graph.keys:
            is_test = conventions.is_test_code(path, self._graph.snapshot)
            for word in {paths.stem(path), *(() if is_test else path.split("/")[:-1])}:
                found[word].append(path)
        return found
