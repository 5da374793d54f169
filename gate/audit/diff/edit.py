"""One changed symbol."""

from dataclasses import dataclass
from typing import NamedTuple

from gate.audit.diff.version import ImportEntry
from gate.model import ChangeKind, SymbolId


class ReadDoc(NamedTuple):
    """A part of a symbol's documentation that something other than a person reads."""

    reader: str
    text: str
    is_example: bool


@dataclass(frozen=True, eq=False)
class Edit:
    """A change to one symbol. A file's own code, or a file that is not parsed, has the name ""."""

    kind: ChangeKind
    old: SymbolId | None
    new: SymbolId | None
    line: int | None = None
    reshaped: bool = False  # its decorators or signature differ, its name aside
    rewritten: bool = False  # its own tokens differ, its name and a file's imports aside
    gained: tuple[ImportEntry, ...] = ()
    lost: tuple[ImportEntry, ...] = ()
    chmod: bool = False
    unread: bool = False  # it could not be analysed, so it is judged as a whole file
    part_of: "Edit | None" = None  # for a key, the edit to its data file; both are `unread`
    old_docs: tuple[ReadDoc, ...] = ()  # both are empty, unless they differ
    new_docs: tuple[ReadDoc, ...] = ()

    @property
    def key(self) -> SymbolId:
        key = self.new or self.old
        assert key is not None
        return key

    @property
    def path(self) -> str:
        return self.key.path

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def ends(self) -> list[SymbolId]:
        """Its id at the head, then that at the base, where they differ."""
        return [end for end in dict.fromkeys((self.new, self.old)) if end]

    @property
    def paths(self) -> list[str]:
        """The file that it is in now, then the one that it was in, where they differ."""
        return list(dict.fromkeys(end.path for end in self.ends))
