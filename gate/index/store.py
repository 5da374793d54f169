"""Facts and source text for blobs: from memory, else the cache, else the parser."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gate.git.blobs import Blobs
from gate.index import parsing
from gate.index.cache import Cache, Key
from gate.languages import PACKS
from gate.languages.facts import Facts, Packed
from gate.languages.source import read_source

# Told how many files have been parsed, and how many there are to parse.
Progress = Callable[[int, int], None]

_WRITE_EVERY = 200
_KEPT_SOURCE_BYTES = 64 * 1024 * 1024


class Store:
    def __init__(self, blobs: Blobs, cache: Cache, progress: Progress | None = None) -> None:
        self.cache = cache
        self._blobs = blobs
        self._progress = progress
        self._facts: dict[Key, Facts] = {}
        self._sources: dict[Key, bytes] = {}
        self._source_bytes = 0

    def facts(self, key: Key) -> Facts:
        if key not in self._facts:
            self.load([key])
        return self._facts[key]

    def load(self, keys: Iterable[Key]) -> None:
        """Bring many blobs' facts into memory at once, which is faster than one by one."""
        wanted = [key for key in dict.fromkeys(keys) if key not in self._facts]
        found = self.cache.get(wanted) if wanted else {}
        found.update(self._parse([key for key in wanted if key not in found]))
        self._facts.update((key, Facts(found[key])) for key in wanted)

    def fill_cache(self, keys: Iterable[Key]) -> int:
        """Parse what the cache lacks, keeping none of it in memory. Returns how many that was."""
        wanted = list(dict.fromkeys(keys))
        present = self.cache.present(wanted)
        return sum(1 for _ in self._parse([key for key in wanted if key not in present]))

    def source(self, key: Key) -> bytes:
        """A blob as its language reads it; empty if it is binary or too large."""
        return next(self.sources([key]))[1]

    def sources(self, keys: Sequence[Key]) -> Iterator[tuple[Key, bytes]]:
        unread = [key for key in keys if key not in self._sources]
        yield from [(key, self._sources[key]) for key in keys if key in self._sources]
        for key, data in zip(unread, self._blobs.read_many([b for b, _ in unread]), strict=True):
            text = read_source(PACKS[key[1]], data or b"") or b""
            if self._source_bytes < _KEPT_SOURCE_BYTES:
                self._sources[key] = text
                self._source_bytes += len(text)
            yield key, text

    def _parse(self, keys: Sequence[Key]) -> Iterator[tuple[Key, Packed]]:
        if not keys:
            return
        contents = self._blobs.read_many([blob for blob, _ in keys])
        jobs = zip((language for _, language in keys), contents, strict=True)
        fresh: list[tuple[Key, Packed]] = []
        for done, entry in enumerate(zip(keys, parsing.extract_all(jobs), strict=True), 1):
            fresh.append(entry)
            yield entry
            if len(fresh) == _WRITE_EVERY or done == len(keys):
                self.cache.put(fresh)
                fresh = []
            if self._progress:
                self._progress(done, len(keys))
