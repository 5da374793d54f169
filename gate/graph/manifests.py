"""The manifests that a language's imports depend on, and which of them cannot be read."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from gate.graph.index.version import extractor_version
from gate.support import paths
from gate.support.text import from_bytes, to_bytes
from gate.syntax.language import Language

if TYPE_CHECKING:
    from gate.graph.graph import Graph

ABSENT = "there is no such file"


class ManifestKind(NamedTuple):
    """The files of one format that a language's resolver reads."""

    names: tuple[str, ...]  # whole names, or one ending such as `*.csproj`
    parse: Callable[[str], object]  # it raises a `ValueError` that says why
    governs: Callable[[str], str] = paths.parent  # the folder that a manifest speaks for


class Unread(NamedTuple):
    """A manifest, or a file that one takes in, which cannot be read."""

    path: str
    reason: str
    folder: str  # whose source depends on it


class Manifests:
    """Finds one language's unreadable manifests in a snapshot.

    It goes by where files lie, and not by what a lazy graph happened to read, so that the answer
    is the same however much of the graph is built.
    """

    def __init__(self, graph: "Graph", language: Language) -> None:
        self._graph, self._snapshot, self._language = graph, graph.snapshot, language
        self._names = graph.names.for_language(language)

    def governing(self, files: Iterable[str]) -> list[Unread]:
        """Those in the folders above some source files."""
        inner = {paths.child(paths.parent(file), "_") for file in files}
        folders = {folder for path in inner for folder in paths.ancestors(path)}
        return self._unread(folders.__contains__) if folders else []

    def called(self, names: Collection[str]) -> list[Unread]:
        """Those in the folders that have one of some names."""
        return self._unread(lambda folder: paths.basename(folder) in names) if names else []

    def among(self, changed: Iterable[str]) -> list[Unread]:
        """Those that are one of some files, and govern any source."""
        settings = {path for path in changed if self._language.settings.search(path)}
        kinds = self._names.MANIFESTS
        if not any(self._fault(kind, path) for path in settings for kind in kinds):
            return []
        found = (unread for unread in self._unread(lambda _: True) if unread.path in settings)
        return [unread for unread in found if self._has_source(unread.folder)]

    def _has_source(self, folder: str) -> bool:
        graph, family = self._graph, self._language.family
        sources = filter(graph.key, self._snapshot.below(folder))
        return any(graph.language(path).family == family for path in sources)

    def _unread(self, is_wanted: Callable[[str], bool]) -> list[Unread]:
        return [
            Unread(path, reason, folder)
            for kind in self._names.MANIFESTS
            for manifest in self._files(kind)
            if is_wanted(folder := kind.governs(manifest)) and not self._graph.is_excluded(manifest)
            for path in (manifest, *self._names.taken_in(manifest))
            if not self._graph.is_excluded(path) and (reason := self._fault(kind, path))
        ]

    def _files(self, kind: ManifestKind) -> Iterator[str]:
        if kind.names[0].startswith("*"):
            return iter(self._snapshot.ending(kind.names[0][1:]))
        return (path for name in kind.names for path in self._snapshot.named(name))

    def _fault(self, kind: ManifestKind, path: str) -> str:
        """Remembered, so that a warm check neither parses the file again nor imports a parser."""
        blob, memo = self._snapshot.blob(path), self._snapshot.memo
        if blob is None:
            return "it is a link" if path in self._snapshot.entries else ABSENT
        name = f"manifest {extractor_version(self._language.name)} {kind.names[0]} {blob}"
        if memo and (known := memo.recall(name)):
            return from_bytes(known).strip()
        reason = _why_not(kind.parse, self._snapshot.text(path))
        if memo:
            memo.remember(name, to_bytes(f"{reason}\n"))
        return reason


def _why_not(parse: Callable[[str], object], text: str | None) -> str:
    if text is None:
        return "it is over 5 MiB"
    try:
        if text.strip():  # an empty one only marks a folder, and hides nothing
            parse(text)
    except ValueError as error:
        return str(error)
    return ""
