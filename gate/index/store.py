"""Facts and source text for blobs: from memory, else the cache, else the parser."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gate.git.blobs import Blobs
from gate.index import parsing
from gate.index.cache import Cache, Key
from gate.index.words import words_of
from gate.languages import pack_named
from gate.languages.facts import Facts, Packed
from gate.languages.source import read_source

# Told how many files have been parsed, and how many there are to parse.
Progress = Callable[[int, int], None]

_WRITE_EVERY = 200


class Store:
    def __init__(self, blobs: Blobs, cache: Cache, progress: Progress | None = None) -> None:
        self.cache = cache
        self._blobs = blobs
        self._progress = progress
        self._facts: dict[Key, Facts] = {}
        self._sources: dict[Key, bytes] = {}
        self._words: dict[Key, bytes] = {}

    def facts(self, key: Key) -> Facts:
        if key not in self._facts:
            self.load([key])
        return self._facts[key]

    def load(self, keys: Iterable[Key]) -> None:
        """Bring many blobs' facts into memory at once, which is faster than one by one."""
        wanted = [key for key in dict.fromkeys(keys) if key not in self._facts]
        found = self.cache.get("facts", wanted) if wanted else {}
        found.update(self._parse([key for key in wanted if key not in found]))
        self._facts.update((key, Facts(found[key])) for key in wanted)

    def fill_cache(self, keys: Iterable[Key]) -> int:
        """Parse what the cache lacks, keeping none of it in memory. Returns how many that was."""
        wanted = list(dict.fromkeys(keys))
        present = self.cache.present(wanted)
        return sum(1 for _ in self._parse([key for key in wanted if key not in present]))

    def source(self, key: Key) -> bytes:
        """A blob as its language reads it; empty if it is binary or too large."""
        if key not in self._sources:
            self._sources[key] = _text(key, self._blobs.read(key[0]))
        return self._sources[key]

    def sources(self, keys: Sequence[Key]) -> Iterator[tuple[Key, bytes]]:
        """Many sources, none of them kept."""
        contents = self._blobs.read_many([blob for blob, _ in keys])
        return ((key, _text(key, data)) for key, data in zip(keys, contents, strict=True))

    def words(self, keys: Iterable[Key]) -> dict[Key, bytes]:
        """The words in these blobs, and in any asked about before. They need no parsing."""
        wanted = [key for key in dict.fromkeys(keys) if key not in self._words]
        if wanted:
            found = self.cache.get("words", wanted)
            unread = self.sources([key for key in wanted if key not in found])
            fresh = {key: (words_of(text, pack_named(key[1])),) for key, text in unread}
            self.cache.put("words", fresh.items())
            self._words.update((key, parts[0]) for key, parts in {**found, **fresh}.items())
        return self._words

    def _parse(self, keys: Sequence[Key]) -> Iterator[tuple[Key, Packed]]:
        if not keys:
            return
        contents = self._blobs.read_many([blob for blob, _ in keys])
        jobs = zip((language for _, language in keys), contents, strict=True)
        fresh: list[tuple[Key, parsing.Extracted]] = []
        for done, (key, result) in enumerate(zip(keys, parsing.extract_all(jobs), strict=True), 1):
            fresh.append((key, result))
            yield key, result.facts
            if len(fresh) == _WRITE_EVERY or done == len(keys):
                self.cache.put("facts", ((key, result.facts) for key, result in fresh))
                self.cache.put("words", ((key, (result.words,)) for key, result in fresh))
                fresh = []
            if self._progress:
                self._progress(done, len(keys))


def _text(key: Key, data: bytes | None) -> bytes:
    return read_source(pack_named(key[1]), data or b"") or b""
