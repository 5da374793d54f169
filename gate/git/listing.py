"""Every path of one tree, with its mode and object id.

A tree may have a hundred thousand, and a check needs a few hundred. So nothing here takes a step
of Python for each path: the work is done by splitting, searching and bisecting whole strings.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress

from gate.support import paths
from gate.support.text import from_bytes

SYMLINK = "120000"
SUBMODULE = "160000"

Entry = tuple[str, str]  # mode and object id

_FEW_SEARCHES = 200  # by name; a change of thousands of files makes more, and an index pays
_PAST_SLASH = "0"  # the next character after "/"


class Listing(Mapping[str, Entry]):
    """The entries of one tree, by path."""

    def __init__(
        self, rows: dict[str, str], origin: "Listing | None" = None, changed: set[str] | None = None
    ) -> None:
        self._rows = rows  # each as `ls-tree` has it: "MODE TYPE ID"
        self._origin = origin
        self._changed = changed or set()  # where it differs from its origin
        self._endings: dict[str, list[str]] = {}
        self._name_searches = 0

    @classmethod
    def read(cls, output: bytes) -> "Listing":
        """From `ls-tree -r -z`."""
        text = from_bytes(output)
        fields = text.replace("\t", "\0").split("\0")
        if len(fields) != 2 * output.count(b"\0") + 1:  # a path has a tab in it
            fields = [field for row in text.split("\0") for field in row.split("\t", 1)]
        return cls(dict(zip(fields[1::2], fields[::2], strict=False)))

    @classmethod
    def of(cls, entries: Mapping[str, Entry]) -> "Listing":
        return cls({path: _row(*entry) for path, entry in entries.items()})

    def after(self, difference: bytes) -> "Listing":
        """The tree that `diff-tree -r -z --raw` says this one became."""
        fields, rows = from_bytes(difference).split("\0"), self._rows.copy()
        for description, path in zip(fields[:-1:2], fields[1::2], strict=True):
            _, mode, _, object_id, status = description.split(" ")
            if status == "D":
                del rows[path]
            else:
                rows[path] = _row(mode, object_id)
        return Listing(rows, self, set(fields[1::2]))

    def __getitem__(self, path: str) -> Entry:
        row = self._rows[path]
        return row[:6], row[row.rfind(" ") + 1 :]

    def __contains__(self, path: object) -> bool:
        return path in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def blob(self, path: str) -> str | None:
        """The id of a regular file."""
        row = self._rows.get(path)
        return row[12:] if row and row < SYMLINK else None

    @cached_property
    def links(self) -> frozenset[str]:
        if self._origin is None:
            return frozenset(compress(self._rows, map(SYMLINK.__lt__, self._rows.values())))
        candidates = self._origin.links | self._changed
        return frozenset(path for path in candidates if self._rows.get(path, "") > SYMLINK)

    def differing(self, other: "Listing") -> list[str]:
        mine, theirs = self._rows, other._rows
        if self._first() is other._first():
            candidates = self._changed | other._changed
        else:
            candidates = mine.keys() | theirs.keys()
        return sorted(path for path in candidates if mine.get(path) != theirs.get(path))

    def ending(self, end: str) -> list[str]:
        """The paths that end so."""
        if end not in self._endings:
            if self._origin is None:
                self._endings[end] = list(self._search(f"{end}\0"))
            else:
                candidates = {*self._origin.ending(end), *self._changed}
                self._endings[end] = [p for p in candidates if p.endswith(end) and p in self._rows]
        return self._endings[end]

    def by_name(self) -> dict[str, list[str]] | None:
        """The files of each name, once so many have been searched for that listing them pays."""
        self._name_searches += 1
        return self._files_by_name if self._name_searches > _FEW_SEARCHES else None

    def folders_named(self, name: str) -> set[str]:
        """Anywhere in the tree."""
        self._name_searches += 1
        if self._name_searches > _FEW_SEARCHES:
            return set(self._folders_by_name.get(name, ()))
        text, found = self._text, -1
        folders = {name} if name and self.span(name) else set()
        while (found := text.find(f"/{name}/", found + 1)) >= 0:
            folders.add(text[text.rfind("\0", 0, found) + 1 : found + 1 + len(name)])
        return folders

    @cached_property
    def in_order(self) -> list[str]:
        if self._origin is not None and all(
            path in self._rows and path in self._origin for path in self._changed
        ):
            return self._origin.in_order
        return sorted(self._rows)

    def span(self, folder: str) -> range:
        """Where the paths below a folder are, in `in_order`."""
        if not folder:
            return range(len(self._rows))
        start = bisect_left(self.in_order, f"{folder}/")
        return range(start, bisect_left(self.in_order, folder + _PAST_SLASH, start))

    def children(self, folder: str) -> tuple[list[str], list[str]]:
        """The names of the files, and of the folders, directly in a folder."""
        files, folders = [], []
        span, skipped = self.span(folder), len(paths.child(folder, ""))
        index = span.start
        while index < span.stop:
            name, is_folder, _ = self.in_order[index][skipped:].partition("/")
            if is_folder:
                folders.append(name)
                index = self.span(paths.child(folder, name)).stop
            else:
                files.append(name)
                index += 1
        return files, folders

    @cached_property
    def _files_by_name(self) -> dict[str, list[str]]:
        return _by_name(self._rows)

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        return _by_name(filter(None, Folders(self)))

    def _first(self) -> "Listing":
        return self if self._origin is None else self._origin

    @cached_property
    def _text(self) -> str:
        return "\0".join(self._rows) + "\0"

    def _search(self, needle: str) -> Iterator[str]:
        text, end = self._text, 0
        while self._rows and (found := text.find(needle, end)) >= 0:
            end = found + len(needle)
            yield text[text.rfind("\0", 0, found) + 1 : end - 1]


def _by_name(places: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in places:
        found.setdefault(paths.basename(path), []).append(path)
    return found


def _row(mode: str, object_id: str) -> str:
    return f"{mode} {'commit' if mode == SUBMODULE else 'blob'} {object_id}"


class Folders(Mapping[str, list[str]]):
    """Every folder, with the names of the files directly in it."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._files: dict[str, list[str]] = {}

    def __getitem__(self, folder: str) -> list[str]:
        if folder not in self._files:
            if folder not in self:
                raise KeyError(folder)
            self._files[folder] = self._listing.children(folder)[0]
        return self._files[folder]

    def __contains__(self, folder: object) -> bool:
        return isinstance(folder, str) and (not folder or bool(self._listing.span(folder)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._every)

    def __len__(self) -> int:
        return len(self._every)

    @cached_property
    def _every(self) -> list[str]:
        holding = {path.rpartition("/")[0] for path in self._listing}
        return sorted(holding.union([""], *map(paths.ancestors, holding)))
