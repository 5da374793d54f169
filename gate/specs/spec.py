"""A task spec, whatever format it was written in."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gate import paths

TASKS = ".gate/tasks"
SPEC_FILE = "spec.md"

_DOCUMENTS = (
    ".md",
    ".markdown",
    ".txt",
    ".rst",
    ".adoc",
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".svg",
    ".gif",
)
_TASK_DATA = (".json", ".yaml", ".yml", ".mmd", ".csv")


@dataclass(frozen=True)
class Named:
    """A symbol that a spec names, with what the spec recorded of it."""

    name: str
    signature: str | None = None
    callers: int | None = None
    line: int = field(default=1, compare=False)


@dataclass(frozen=True)
class Grant:
    key: Literal["touches", "creates", "expected_docs", "excludes"]
    pattern: str
    symbols: tuple[Named, ...] = ()  # none means the whole file
    line: int = field(default=1, compare=False)


@dataclass(frozen=True)
class Breaking:
    """A symbol that is to be removed or, with `to`, renamed."""

    name: str
    file: str | None = None
    to: str | None = None
    line: int = field(default=1, compare=False)


class Section(NamedTuple):
    title: str  # in lower case, without numbering or punctuation
    line: int
    has_content: bool


class Flaw(NamedTuple):
    line: int
    message: str
    hint: str


@dataclass(frozen=True)
class Spec:
    """Two specs are equal if they differ only in how they are laid out."""

    path: str = field(compare=False)
    digest: str = field(compare=False)
    title: str = ""
    mode: str = "verified"
    status: str = "open"
    grants: tuple[Grant, ...] = ()
    excludes: tuple[Grant, ...] = ()
    breaking: tuple[Breaking, ...] = ()
    verify: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    sections: tuple[Section, ...] = field(default=(), compare=False)
    flaws: tuple[Flaw, ...] = ()

    @property
    def has_scope(self) -> bool:
        return bool(self.grants or self.breaking)

    def owns(self, path: str) -> bool:
        """Whether a file is this spec, or a document in its own folder."""
        folder = paths.parent(self.path)
        if not folder or paths.basename(self.path) != SPEC_FILE:
            return path == self.path
        return paths.is_within(path, folder) and is_document(path)


def is_document(path: str) -> bool:
    return path.lower().endswith(
        _DOCUMENTS + _TASK_DATA if paths.is_within(path, TASKS) else _DOCUMENTS
    )
