"""The keys of JSON, YAML and TOML files as symbols, and the edits to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from gate.audit.diff.edit import Edit
from gate.graph.graph import Graph
from gate.model import ChangeKind, SymbolId
from gate.support import limits
from gate.syntax import conventions, facts
from gate.syntax.facts import Facts, Outline, Symbol

if TYPE_CHECKING:
    from gate.audit.diff.data_files import Document, Key

MOST_KEYS = 30  # more edits than this to one file's keys are shown as one edit to the file

_LANGUAGES = {"json": "json", "jsonc": "json", "yaml": "yaml", "yml": "yaml", "toml": "toml"}
_LARGEST_UNASKED = 128 * 1024  # a larger file is read only for a spec that names its keys
_LOCKFILE = r"(^|/)([^/]*[-.]lock|npm-shrinkwrap|pylock[^/]*)\.\w+$"
# JSON whose readers allow comments and trailing commas.
_LENIENT_JSON = (
    r"\.jsonc$|(^|/)(\.(vscode|devcontainer|zed)/.*|\.?([tj]sconfig|api-extractor|appsettings"
    r"|babel|biome|cspell|deno|devcontainer|eslintrc|launchSettings|nx|oxlintrc|pyrightconfig"
    r"|renovate|rush|tslint|turbo|typedoc|wrangler)[^/]*)$"
)


def is_data(path: str) -> bool:
    return path.rpartition(".")[2] in _LANGUAGES


def document(graph: Graph, path: str, largest: int = limits.DOCUMENT_BYTES) -> "Document | None":
    """None for a file that has no keys to read, and so is judged whole."""
    text = _text(graph, path, largest)
    if text is None:
        return None
    from gate.audit.diff.data_files import parse

    return parse(text, _LANGUAGES[path.rpartition(".")[2]])


def _text(graph: Graph, path: str, largest: int) -> str | None:
    data = graph.snapshot.read(path) if is_data(path) and not graph.is_excluded(path) else None
    return graph.snapshot.text(path) if data is not None and len(data) <= largest else None


def symbols_of(graph: Graph, path: str) -> Facts:
    """All that a spec may name in a file: a source file's definitions, or a data file's keys."""
    text = _text(graph, path, limits.DOCUMENT_BYTES)
    found = None if text is None else _as_facts(text, _LANGUAGES[path.rpartition(".")[2]])
    return found or graph.facts(path)


@lru_cache(maxsize=16)
def _as_facts(text: str, language: str) -> Facts | None:
    from gate.audit.diff.data_files import parse

    if (found := parse(text, language)) is None:
        return None
    symbols = [
        Symbol(name_of(key), name_of(key[:-1]), "key", entry.line, 0, 0, 0, "", 0, (), None, (), ())
        for key, entry in found.entries.items()
        if key
    ]
    return Facts(facts.packed([], Outline({"": {}}), symbols, []))


def name_of(key: "Key") -> str:
    """A part that has a dot is quoted, so that it does not pass for two."""
    return ".".join(part if part and "." not in part else f'"{part}"' for part in key)


def is_cosmetic(base: Graph, head: Graph, path: str) -> bool:
    """Whether a data file differs only in its comments or layout."""
    versions = _versions(base, head, path, is_asked=False)
    return versions is not None and not any(_differences(*versions))


def by_key(
    base: Graph, head: Graph, edits: Sequence[Edit], is_asked: Callable[[str], object]
) -> Iterator[Edit]:
    """The edits, with each to a data file split by key. `is_asked`: a spec names keys in it."""
    for edit in edits:
        path = edit.path
        is_plain = is_data(path) and len(edit.paths) == 1 and not edit.chmod
        may_split = is_plain and edit.kind != "cosmetic"
        versions = _versions(base, head, path, bool(is_asked(path))) if may_split else None
        parts = []
        for key, kind in _differences(*versions) if versions else ():
            assert versions
            symbol, (old, new) = SymbolId(path, name_of(key)), versions
            was, now = (symbol if key in side.entries else None for side in versions)
            line = (new if now else old).entries[key].line or None
            parts.append(Edit(kind, was, now, line, rewritten=True, unread=True, part_of=edit))
        yield from parts or [edit]


def _versions(
    base: Graph, head: Graph, path: str, is_asked: bool
) -> "tuple[Document, Document] | None":
    if not is_asked:
        # Every byte of a test's input or expected output may count.
        is_sample = conventions.is_test_code(path, head.snapshot) or conventions.is_sample(path)
        is_in_both = path in base.snapshot.entries and path in head.snapshot.entries
        if is_sample or not is_in_both or re.search(_LOCKFILE, path):
            return None
    from gate.audit.diff.data_files import Document, Entry

    largest = limits.DOCUMENT_BYTES if is_asked else _LARGEST_UNASKED
    empty = Document({(): Entry(0, "table")})
    old, new = (
        document(side, path, largest) if path in side.snapshot.entries else empty
        for side in (base, head)
    )
    if old is None or new is None:
        return None
    is_spoilt = new.is_lenient and not old.is_lenient and not re.search(_LENIENT_JSON, path)
    return None if is_spoilt else (old, new)


def _differences(old: "Document", new: "Document") -> Iterator[tuple["Key", ChangeKind]]:
    before, after = old.entries, new.entries
    moved = _moved(old, new) if new.is_ordered else set()
    for key, entry in after.items():
        if key not in before:
            yield key, "added"
        elif not entry.is_like(before[key]):
            yield key, "body"
        elif key in moved:
            yield key, "moved"
    yield from ((key, "removed") for key in before if key not in after)


def _moved(old: "Document", new: "Document") -> set["Key"]:
    """The fewest keys whose moving explains the new order of each table."""
    from bisect import bisect_left

    places = {key: place for place, key in enumerate(old.entries)}
    tables: dict[Key, list[Key]] = {}
    for key in (key for key in new.entries if key and key in places):
        tables.setdefault(key[:-1], []).append(key)
    moved: set[Key] = set()
    for keys in tables.values():
        # The longest run that is still in order stays.
        ends: list[Key] = []
        previous: dict[Key, Key] = {}
        for key in keys:
            at = bisect_left(ends, places[key], key=places.__getitem__)
            previous[key] = ends[at - 1] if at else ()
            ends[at : at + 1] = [key]
        moved.update(keys)
        key = ends[-1]
        while key:
            moved.remove(key)
            key = previous[key]
    return moved
