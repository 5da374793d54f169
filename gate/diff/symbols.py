"""The symbol-level diff of two graphs."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gate import paths
from gate.diff.files import FileChange, changed_files
from gate.diff.pairing import Pairing, Site
from gate.diff.version import PLACE, TOP, Link, Version
from gate.graph.graph import Graph
from gate.languages.source import line_at
from gate.model import ChangeKind
from gate.text import to_bytes

Key = tuple[str, str]  # a path and a lexical name; "" for the file itself


@dataclass(frozen=True, eq=False)
class Edit:
    """One changed symbol. A file's own code, or a file that is not parsed, has the name ""."""

    kind: ChangeKind
    old: Key | None
    new: Key | None
    line: int | None = None
    reshaped: bool = False  # its decorators or signature differ, its name aside
    rewritten: bool = False  # its own tokens differ, its name and a file's imports aside
    relinked: bool = False  # a file's imports or exports differ, if only in order
    gained: tuple[Link, ...] = ()
    lost: tuple[Link, ...] = ()
    chmod: bool = False
    unread: bool = False  # it could not be analysed, so it is judged as a whole file

    @property
    def key(self) -> Key:
        key = self.new or self.old
        assert key is not None
        return key

    @property
    def path(self) -> str:
        return self.key[0]

    @property
    def name(self) -> str:
        return self.key[1]


class Diff:
    def __init__(
        self, base: Graph, head: Graph, declared_renames: Collection[tuple[str, str]] = ()
    ) -> None:
        self.base, self.head = base, head
        self.files = changed_files(base.snapshot, head.snapshot)
        self.paths = sorted({path for change in self.files for path in change if path})
        self.origins = {new: old for old, new in self.files if old and new and old != new}
        head.load(new for _, new in self.files if new)
        base.load(old for old, _ in self.files if old)
        self.before = {old: v for old, _ in self.files if old and (v := _version(base, old))}
        self.after = {new: v for _, new in self.files if new and (v := _version(head, new))}
        self._pairing = Pairing(declared_renames)
        self._pairing.run([self._versions(c) for c in self.files if self._is_readable(c)])
        self._sources = {new: old for old, new in self._pairing.pairs.items()}
        self.unreadable: dict[str, int] = {}  # the line of each changed region that did not parse
        self.edits = [edit for change in self.files for edit in self._edits(change)]

    def base_path(self, path: str) -> str | None:
        """What a head file was called at the base, if it was there."""
        return self.origins.get(path, path if path in self.base.snapshot.entries else None)

    @cached_property
    def successors(self) -> dict[Key, Key]:
        """The head id of each base symbol that has another one now."""
        return {old.key: new.key for old, new in self._pairing.pairs.items() if old.key != new.key}

    @cached_property
    def predecessors(self) -> dict[Key, Key]:
        return {new: old for old, new in self.successors.items()}

    def _versions(self, change: FileChange) -> tuple[Version | None, Version | None]:
        return self.before.get(change.old or ""), self.after.get(change.new or "")

    def _is_readable(self, change: FileChange) -> bool:
        old, new = self._versions(change)
        is_whole = (old is None) == (change.old is None) and (new is None) == (change.new is None)
        return is_whole and not (old and new and old.pack.family != new.pack.family)

    def _edits(self, change: FileChange) -> Iterator[Edit]:
        old, new = self._versions(change)
        was, now = ((path, TOP) if path else None for path in change)
        whole_file = _file_kind(change)
        if not self._is_readable(change):
            is_same = change.old and change.new and self._entry(change, 0) == self._entry(change, 1)
            yield Edit(whole_file or "body", was, now, rewritten=not is_same, unread=True)
            return
        found = list(self._symbol_edits(old, new))
        unsure = [edit for edit in found if self._is_unsure(edit, old, new)]
        if new and unsure and new.facts.outline.damage:
            self.unreadable[new.path] = self._damaged_line(old, new)
        yield from (edit for edit in found if edit.name and edit not in unsure)
        top = next((edit for edit in found if not edit.name and edit not in unsure), None)
        if unsure:
            yield Edit(whole_file or "body", was, now, rewritten=True, unread=True)
        if old and new and self._entry(change, 0)[0] != self._entry(change, 1)[0]:
            top = replace(top or Edit("body", was, now), kind="body", rewritten=True, chmod=True)
        if top or (whole_file and not unsure) or not found:
            top = top or Edit("cosmetic", was, now)
            yield replace(top, kind=whole_file or top.kind)

    def _entry(self, change: FileChange, side: int) -> tuple[str, str]:
        return (self.head if side else self.base).snapshot.entries[change[side] or ""]

    def _symbol_edits(self, old: Version | None, new: Version | None) -> Iterator[Edit]:
        pairs = self._pairing.pairs
        if new is not None:
            displaced: set[Site] = set()
            for site in (Site(new, TOP), *Site(new, TOP).descendants()):
                source = self._sources.get(site)
                if source is None:
                    gained = () if site.name else tuple(new.links)
                    yield Edit("added", None, site.key, _line(site), rewritten=True, gained=gained)
                elif edit := self._compare(source, site, displaced):
                    yield edit
        for site in (Site(old, TOP), *Site(old, TOP).descendants()) if old else ():
            if site not in pairs:
                yield Edit("removed", site.key, None, _line(site), rewritten=True)

    def _compare(self, old: Site, new: Site, displaced: set[Site]) -> Edit | None:
        pairs = self._pairing.pairs
        kind: ChangeKind | None = None
        if new.name and old.leaf != new.leaf:
            kind = "renamed"
        elif new.name and (
            new in displaced
            or pairs.get(old.parent) != new.parent
            or (not new.parent.name and old.version.path != new.version.path)
        ):
            kind = "moved"
        before, after = old.version, new.version
        unmoved = Edit(kind, old.key, new.key, _line(new)) if kind else None
        if before.whole_text(old.name) == after.whole_text(new.name):
            return unmoved
        kept = {
            c.name: pairs[c].name for c in old.children() if c in pairs and pairs[c].parent == new
        }
        order = [kept.get(c.name) for c in before.children.get(old.name, ())]
        texts = before.own_text(old.name), after.own_text(new.name)
        if texts[0] == texts[1] and order == [c.name for c in after.children.get(new.name, ())]:
            return unmoved
        places = {name: name for name in kept.values()}
        marked = before.tokens(old.name, kept), after.tokens(new.name, places)
        plain = [[t for t in tokens if not t.startswith(PLACE)] for tokens in marked]
        displaced.update(
            Site(after, name) for name in _displaced(*marked, is_alike=plain[0] == plain[1])
        )
        heads = (
            [[], []]
            if not new.name
            else [before.head_tokens(old.name), after.head_tokens(new.name)]
        )
        if kind == "renamed":
            for tokens in (plain[0], heads[0]):
                _rename(tokens, old, new)
        reshaped, rewritten = heads[0] != heads[1], plain[0] != plain[1]
        gained: tuple[Link, ...] = ()
        lost: tuple[Link, ...] = ()
        relinked = not new.name and before.linkage_tokens() != after.linkage_tokens()
        if relinked:
            gained = tuple(link for link in after.links if link not in before.links)
            lost = tuple(link for link in before.links if link not in after.links)
        if kind is None and (rewritten or relinked):
            kind = "signature" if reshaped else "body"
        squeezed = [re.sub(rb"[\s,;]+", b"", b"".join(pieces)) for pieces in texts]
        if (
            kind is None
            and (len(texts[0]) != len(texts[1]) or marked[0] != marked[1])
            and squeezed[0] == squeezed[1]
        ):
            return None  # only the space around a nested symbol that came, went or moved
        line = _line(new) or min((after.links[link] for link in gained), default=None)
        if not new.name and (rewritten or line is None):
            line = _first_difference(before, after)
        return Edit(
            kind or "cosmetic",
            old.key,
            new.key,
            line,
            reshaped and rewritten,
            rewritten,
            relinked,
            gained,
            lost,
        )

    def _is_unsure(self, edit: Edit, old: Version | None, new: Version | None) -> bool:
        """Whether an edit may be an illusion that a syntax error caused."""
        sides = [(version, key) for version, key in ((old, edit.old), (new, edit.new)) if version]
        if not any(version.facts.outline.damage for version, _ in sides):
            return False
        if old is None or new is None:
            return new is not None and not edit.name
        if _damaged_text(old) == _damaged_text(new):
            return False  # the same error on both sides throws both off alike
        for version, key in sides:
            if key and key[0] == version.path and version.touches_damage(key[1]):
                return True
            leaf = to_bytes(edit.name.rpartition(".")[2])
            is_absent = key is None or edit.kind in ("moved", "renamed")
            if is_absent and version.facts.outline.damage and leaf in version.source:
                return True
        return False

    def _damaged_line(self, old: Version | None, new: Version) -> int:
        known = _damaged_text(old) if old else []
        spans = new.facts.outline.damage
        start = next((a for a, b in spans if new.source[a:b] not in known), spans[0][0])
        return line_at(new.source, start)


def _version(graph: Graph, path: str) -> Version | None:
    is_parsed = graph.key(path) is not None and not graph.facts(path).outline.skipped
    return Version(graph, path) if is_parsed else None


def _file_kind(change: FileChange) -> ChangeKind | None:
    if change.old is None or change.new is None:
        return "added" if change.new else "removed"
    if change.old == change.new:
        return None
    return "renamed" if paths.parent(change.old) == paths.parent(change.new) else "moved"


def _line(site: Site) -> int | None:
    return site.version.symbol(site.name).line if site.name else None


def _damaged_text(version: Version) -> list[bytes]:
    return [version.source[start:end] for start, end in version.facts.outline.damage]


def _rename(tokens: list[str], old: Site, new: Site) -> None:
    """Give a symbol's tokens its new name, wherever it is defined or calls itself."""
    spellings = (
        {old.leaf: new.leaf, f"'{old.leaf}": f"'{new.leaf}"}
        if old.kind in ("test", "suite")
        else {old.leaf: new.leaf}
    )
    tokens[:] = [spellings.get(token, token) for token in tokens]


def _displaced(before: list[str], after: list[str], is_alike: bool) -> set[str]:
    """The nested symbols that changed place among the others or, if it is alike, in the code."""
    if not is_alike:
        before, after = ([t for t in tokens if t.startswith(PLACE)] for tokens in (before, after))
    if before == after:
        return set()
    from difflib import SequenceMatcher

    places = [
        [t for t in dict.fromkeys(tokens) if t.startswith(PLACE)] for tokens in (before, after)
    ]
    blocks = SequenceMatcher(None, places[0], places[1], autojunk=False).get_matching_blocks()
    steady = {token for _, start, size in blocks for token in places[1][start : start + size]}
    moved = set(places[1]) - steady
    if is_alike:
        depths = [_code_before(tokens) for tokens in (before, after)]
        moved |= {token for token in places[1] if depths[0].get(token) != depths[1][token]}
    return {token.removeprefix(PLACE) for token in moved}


def _code_before(tokens: list[str]) -> dict[str, int]:
    """How many tokens of plain code come before each nested symbol's first definition."""
    found: dict[str, int] = {}
    count = 0
    for token in tokens:
        if token.startswith(PLACE):
            found.setdefault(token, count)
        else:
            count += 1
    return found


def _first_difference(before: Version, after: Version) -> int | None:
    """The first line of top-level code that the base does not have."""
    known = {line.strip() for line in b"\n".join(before.own_text(TOP)).split(b"\n")}
    own = {line.strip() for line in b"\n".join(after.own_text(TOP)).split(b"\n")} - known
    lines = enumerate(after.source.split(b"\n"), 1)
    return next((number for number, line in lines if line.strip() in own), None)
