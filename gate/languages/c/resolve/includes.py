"""Which file an `#include` names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from gate.git.ignored import is_ignored
from gate.git.snapshot import Snapshot
from gate.languages.c.resolve import builds
from gate.languages.c.resolve.builds import SearchPath
from gate.support import paths
from gate.support.text import word_set

_SYSTEM_FOLDERS = word_set("arpa asm bits linux mach machine net netinet sys")
_SYSTEM_HEADERS = word_set(
    """
    aio alloca assert byteswap complex conio cpuid crypt ctype direct dirent dlfcn elf emmintrin
    endian err errno error execinfo fcntl features fenv float fnmatch ftw getopt glob grp iconv
    ifaddrs immintrin intrin inttypes io iso646 langinfo libgen libintl limits link locale malloc
    math memory mqueue netdb paths poll process pthread pty pwd regex resolv sched search semaphore
    setjmp signal spawn stdalign stdarg stdatomic stdbit stdbool stddef stdint stdio stdlib
    stdnoreturn string strings syscall sysexits syslog tchar termios tgmath threads time uchar
    ucontext unistd utime utmp wchar wctype windows winsock2 wordexp ws2tcpip
    """
)
_FOR_SOME_SYSTEMS = re.compile(r"(?i)compat|msvc|win(32|dows)")
_TEMPLATE_ENDINGS = (".in", ".cmake", ".cmake.in", ".cmakein", ".meson")


def is_system(name: str) -> bool:
    first, _, rest = name.partition("/")
    if rest:
        return first in _SYSTEM_FOLDERS
    return "." not in name or name.removesuffix(".h") in _SYSTEM_HEADERS


class Includes:
    """Finds the file that an `#include` names."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.locate = cache(self._locate)
        self._scripts_in = cache(self._read_scripts)

    def namesakes(self, name: str) -> list[str]:
        return self._by_name.get(paths.basename(name), [])

    def templates(self, name: str) -> list[str]:
        """Files from which the build may make a header of this name."""
        return [path for ending in _TEMPLATE_ENDINGS for path in self.namesakes(name + ending)]

    def _locate(self, user: str, specifier: str) -> str | None:
        """`specifier` keeps its angle brackets, and has no quotes."""
        name, is_quoted = specifier.strip("<>"), not specifier.startswith("<")
        beside = paths.join(paths.parent(user), name)
        if is_quoted and beside in self._snapshot.entries and beside != user:
            return beside
        if not self.namesakes(name):
            return None
        listed = [path for path in self._database if user in path.sources]
        own = (self._scripts_in(folder) for folder in paths.ancestors(user))
        for search in (listed or self._database, *own):
            hits = set(self._hits([p for p in search if user in p.sources], name, is_quoted))
            hits = (hits or set(self._hits(search, name, is_quoted))) - {user}
            if is_system(name) and search is not listed:
                hits = {hit for hit in hits if not _FOR_SOME_SYSTEMS.search(hit)}
            if hits:
                return only(nearest(user, hits))
        return None if is_system(name) else self._by_suffix(user, name, is_quoted)

    def _by_suffix(self, user: str, name: str, is_quoted: bool) -> str | None:
        hits = [p for p in self.namesakes(name) if f"/{p}".endswith(f"/{name}") and p != user]
        if len(hits) > 1:
            # A library hands its folders on to whatever links it.
            homes = sorted({paths.parent(path) for path in self._snapshot.named(*builds.SCRIPTS)})
            searches = [search for home in homes for search in self._scripts_in(home)]
            hits = sorted(set(self._hits(searches, name, is_quoted)) - {user})
        found = only(hits)
        if found is None or "/" in name:
            return found
        if not is_quoted and not re.search(r"(^|/)(inc|include|public)/[^/]*$", found):
            return found if _shared(user, found) or "/" not in found else None
        # The build may make a nearer file of that name.
        rivals = nearest(user, [found, *self.templates(name)])
        beside = paths.child(paths.parent(user), name)
        return found if rivals == [found] and not is_ignored(self._snapshot, beside) else None

    def _hits(self, searches: Sequence[SearchPath], name: str, is_quoted: bool) -> Iterator[str]:
        for folders, _, quoted_only in searches:
            places = (paths.join(f, name) for f in folders[0 if is_quoted else quoted_only :])
            yield from [place for place in places if place in self._snapshot.entries][:1]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self._snapshot.entries):
            found.setdefault(paths.basename(path), []).append(path)
        return found

    @cached_property
    def _database(self) -> list[SearchPath]:
        files = self.namesakes(builds.DATABASE)
        return [search for path in files for search in builds.from_database(self._snapshot, path)]

    def _read_scripts(self, folder: str) -> list[SearchPath]:
        files = (paths.child(folder, name) for name in builds.SCRIPTS)
        present = (path for path in files if path in self._snapshot.entries)
        return [search for path in present for search in builds.from_script(self._snapshot, path)]


def nearest(user: str, files: Iterable[str]) -> list[str]:
    """The files that share the most folders with one."""
    ranked = sorted((-_shared(user, path), path) for path in files)
    return [path for rank, path in ranked if rank == ranked[0][0]]


def only(files: Sequence[str]) -> str | None:
    return files[0] if len(files) == 1 else None


def _shared(one: str, other: str) -> int:
    return len(set(paths.ancestors(one)) & set(paths.ancestors(other))) - 1
