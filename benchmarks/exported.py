"""The graph that `gate export` prints, and which of its symbols stand on a given line."""

import json
import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.oracles import Call, output
from gate.audit.workspace import Workspace
from gate.explore.export import records as export
from gate.explore.export.records import Record
from gate.graph.index.parsing import Job, extract
from gate.specs.policy.config import load_policy
from gate.syntax.facts import Facts
from gate.syntax.registry import language_for
from gate.syntax.source import read_source

Pair = tuple[str, str]

_CONSTRUCTORS = {"__init__", "__new__", "constructor", "__construct"}
_CONSTRUCTORS_HAVE_OWN_NAMES = (".py", ".go", ".rs", ".php", ".ts", ".tsx", ".js")


class Span(NamedTuple):
    id: str
    first: int
    last: int


def exported(checkout: Path, *options: str) -> list[Record]:
    rows = output(sys.executable, "-m", "gate", "export", *options, cwd=checkout).splitlines()
    return [json.loads(row) for row in rows]


def audited(checkout: Path) -> list[Record]:
    """The same records without following values, which leaves the edges that audits use."""
    with Workspace(str(checkout)) as workspace:
        snapshot = workspace.repository.current()
        return list(export.records(workspace.graph(snapshot, load_policy(snapshot)), "names"))


def path_of(symbol: str) -> str:
    return symbol.partition("::")[0]


def leaf_of(symbol: str) -> str:
    """The last part of a name, without type parameters or a raw identifier's mark."""
    return re.sub(r"^r#|^@|(?<=\w)[<`].*", "", re.split(r"\.|::", symbol)[-1])


class Exported:
    """The symbols, imports and resolved calls among an export's records."""

    def __init__(self, checkout: Path, records: Iterable[Record]) -> None:
        self._checkout = checkout
        self.imports: set[Pair] = set()
        self.calls: dict[Pair, list[tuple[str, int]]] = {}  # the resolved ones, with their sites
        self._kinds: dict[str, str] = {}
        self._aliases: dict[str, str] = {}  # a symbol's other locations, as ids
        self._spans: dict[str, dict[int, list[Span]]] = {}
        for record in records:
            if record["type"] == "symbol":
                self._kinds[record["id"]] = record["kind"]
                name = record["id"].partition("::")[2]
                for place in record.get("locations", ()):
                    self._aliases.setdefault(f"{place['path']}::{name}", record["id"])
            elif record.get("kind") == "imports":
                self.imports.add((record["from"], record["to"]))
            elif record.get("kind") == "calls" and record["confidence"] == "resolved":
                sites = [(site["path"], site["line"]) for site in record["sites"]]
                self.calls.setdefault((record["from"], record["to"]), []).extend(sites)

    def canonical(self, symbol: str) -> str:
        return self._aliases.get(symbol, symbol)

    def is_class(self, symbol: str) -> bool:
        return self._kinds.get(symbol) == "class"

    def is_constructor(self, symbol: str) -> bool:
        path, _, name = symbol.partition("::")
        owner, _, leaf = name.rpartition(".")
        is_namesake = leaf == leaf_of(owner) and not path.endswith(_CONSTRUCTORS_HAVE_OWN_NAMES)
        is_marked = self._kinds.get(symbol) == "constructor"
        return bool(owner) and (is_marked or is_namesake or leaf in _CONSTRUCTORS)

    def called(self, symbol: str) -> str:
        """A class stands for its constructor."""
        return self.canonical(symbol.rpartition(".")[0] if self.is_constructor(symbol) else symbol)

    def callers(self, call: Call) -> list[str]:
        """The innermost symbol on the call's line, then any other that shares the line with it."""
        found = []
        for span in self._on(call.path, call.line):
            found.append(self.canonical(span.id))
            if span.first < call.line < span.last:
                return found
        return [*found, call.path]

    def target(self, call: Call) -> str:
        for span in self._on(call.target_path, call.target_line):
            if call.target_name in (leaf_of(span.id), leaf_of(self.called(span.id))):
                return self.called(span.id)
        return f"{call.target_path}::{call.target_name} (no symbol)"

    def _on(self, path: str, line: int) -> list[Span]:
        if path not in self._spans:
            self._spans[path] = defaultdict(list)
            for span in self._read_spans(path):
                for covered in range(span.first, span.last + 1):
                    self._spans[path][covered].append(span)
        return self._spans[path][line]

    def _read_spans(self, path: str) -> list[Span]:
        """Innermost first."""
        language, data = language_for(path), (self._checkout / path).read_bytes()
        if language is None:
            return []
        ends = [found.end() for found in re.finditer(b"\n", read_source(language, data) or b"")]
        symbols = Facts(extract(Job(language.name, data)).facts).symbols
        return [
            Span(f"{path}::{s.name}", *(bisect_right(ends, at) + 1 for at in (s.start, s.end - 1)))
            for s in sorted(symbols, key=lambda symbol: symbol.end - symbol.start)
        ]
