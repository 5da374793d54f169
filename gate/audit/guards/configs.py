"""Finds a tool's config as the tool does: by precedence, through `extends`, and up the folders."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.audit.guards.formats.documents import Documents, format_of
from gate.audit.guards.formats.items import Item
from gate.audit.guards.settings import Origin, Settings
from gate.audit.guards.tool import Source, Tool
from gate.support import paths

_LONGEST_CHAIN = 10


class Place(NamedTuple):
    """A folder that a config governs. `file` names one that stands alone, as a .csproj does."""

    folder: str
    file: str = ""


class _File(NamedTuple):
    """A file that one of a tool's sources names."""

    path: str
    source: Source


class Configs:
    """One tool's configs, on one side of a change. Reading one may raise `Unreadable`."""

    def __init__(self, tool: Tool, documents: Documents) -> None:
        self.tool = tool
        self._documents = documents
        self._layers: dict[_File, Settings | None] = {}
        self.places: dict[Place, list[_File]] = {}
        for source in tool.sources:
            for pattern in source.files.split():
                for path in documents.matching(pattern):
                    folder = "/".join(path.split("/")[: -1 - pattern.count("/")])
                    if source.alone and any(s.has(path) and not s.alone for s in tool.sources):
                        continue
                    place = Place(folder, path if source.alone else "")
                    self.places.setdefault(place, []).append(_File(path, source))

    def in_force(self, place: Place) -> Settings:
        """Of each group of sources, the nearest file that has a section for the tool, or all."""
        found = Settings(self.tool)
        above = map(Place, (place.folder, *paths.ancestors(place.folder)))
        settled: set[str] = set()
        for each in dict.fromkeys((place, *above)):
            for source, layer in self._own(each):
                if source.group not in settled:
                    found = layer.overlaid(found)
                    if not (source.cascades or self.tool.lookup == "cascade"):
                        settled.add(source.group)
        return found

    def pooled(self, files: list[str]) -> Settings:
        """All that some files set, for a build whose scripts include one another."""
        found = Settings(self.tool)
        for file in (file for each in self.places.values() for file in each):
            if file.path in files and (layer := self._layer(file)):
                found.files += layer.files
                for slot, values in layer.slots.items():
                    found.slots.setdefault(slot, []).extend(values)
        return found

    def of_file(self, path: str) -> Settings | None:
        """The config that a command names."""
        return self._layer(self._as_file(path)) if self._documents.snapshot.blob(path) else None

    def _own(self, place: Place) -> Iterator[tuple[Source, Settings]]:
        groups = set()
        for file in self.places.get(place, ()):
            if file.source.group not in groups and (layer := self._layer(file)):
                groups.add(file.source.group)
                yield file.source, layer

    def _as_file(self, path: str) -> _File:
        sources = self.tool.sources
        alike = (s for s in sources if (s.format or format_of(s.files)) == format_of(path))
        fallback = next(alike, Source(path, format=format_of(path) or sources[0].format))
        return _File(path, next((s for s in sources if s.has(path)), fallback))

    def _layer(self, file: _File, chain: tuple[str, ...] = ()) -> Settings | None:
        if file not in self._layers:
            self._layers[file] = None  # what a cycle of `extends` finds
            try:
                self._layers[file] = self._read(file, chain)
            except ValueError:
                del self._layers[file]
                raise
        return self._layers[file]

    def _read(self, file: _File, chain: tuple[str, ...]) -> Settings | None:
        items = list(self._section(file))
        if not items and file.source.at and not file.source.always:
            return None
        depth = max((p.count("/") for p in file.source.files.split() if p in file.path), default=0)
        folder = "/".join(file.path.split("/")[: -1 - depth])
        inherited, own = Settings(self.tool), Settings(self.tool)
        own.files = [file.path] if file.source.is_config else []
        for item in items:
            if not (self.tool.extends and re.fullmatch(self.tool.extends, item.key)):
                continue
            for name in (each for each in item.values if isinstance(each, str)):
                path = self._extended(file.path, name) if len(chain) < _LONGEST_CHAIN else None
                if path is None:
                    own.unseen.add(name)
                elif layer := self._layer(self._as_file(path), (*chain, file.path)):
                    inherited = inherited.overlaid(layer)
        own.read(items, Origin(file.path, folder))
        return inherited.overlaid(own)

    def _extended(self, path: str, name: str) -> str | None:
        target = paths.join(paths.parent(path), re.sub(r"^\$\(\w+\)", "", name).replace("\\", "/"))
        return next(filter(self._documents.snapshot.blob, (target, f"{target}.json")), None)

    def _section(self, file: _File) -> Iterator[Item]:
        source = file.source
        for item in self._documents.items(file.path, source.format, self.tool.scope_keys.split()):
            if not source.at:
                yield item
            elif found := re.match(f"(?:{source.at})(?: |$|(?<![^ :]))", item.key):
                scope = found.groupdict().get("scope") or item.scope
                yield Item(item.key[found.end() :], item.values, scope)
