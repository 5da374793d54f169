"""The include folders that build files name. None of them is run."""

import re
import shlex
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.syntax import formats

DATABASE = "compile_commands.json"
SCRIPTS = (
    *("CMakeLists.txt", "meson.build"),
    *("GNUmakefile", "Makefile", "makefile", "Makefile.am", "Makefile.in"),
)

_FLAGS = ("-iquote", "-I", "-isystem", "-idirafter")  # in the order that they are searched
_FLAG = re.compile(r"(?<![\w-])(?:-I|-isystem|-iquote)\s*[\"']?([^\s\"';]+)")
_VARIABLE = re.compile(r"\$[({](\w+)[)}]|@(\w+)@")
_HERE = re.compile(r"CMAKE_CURRENT_(SOURCE|LIST)_DIR|(abs_)?srcdir|CURDIR|PWD")
_ROOT = re.compile(r"\w+_SOURCE_DIR|(abs_)?top_srcdir")
_LONGEST = 4000  # of a variable's value


class SearchPath(NamedTuple):
    """The folders in which one build looks for included files."""

    folders: tuple[str, ...]
    sources: frozenset[str] = frozenset()  # the files that it is known to be for
    quoted_only: int = 0  # how many of the first folders `<…>` does not search


def described_by(database: str) -> str:
    """The folder whose source a database is for. It is often in a folder of build output."""
    return re.sub(r"(^|/)(_?build|out|cmake-build)[^/]*(/.*)?$", "", paths.parent(database))


def from_database(snapshot: Snapshot, path: str) -> list[SearchPath]:
    entries = formats.parsed(formats.json_list, snapshot.text(path)) or []
    found: dict[tuple[tuple[str, ...], int], set[str]] = {}
    for entry in entries:
        try:
            source, folders, quoted_only = _command(snapshot, paths.parent(path), entry)
        except (AttributeError, KeyError, TypeError, ValueError):
            continue
        found.setdefault((folders, quoted_only), set()).add(source)
    return [SearchPath(folders, frozenset(files), n) for (folders, n), files in found.items()]


def _command(
    snapshot: Snapshot, home: str, entry: dict[str, str]
) -> tuple[str, tuple[str, ...], int]:
    folder = paths.join(home, entry.get("directory", ""))
    source, root = paths.join(folder, entry["file"]), ""
    if source.startswith("/"):
        # It was made in another checkout, whose root is what precedes a path of this one.
        cuts = (slash.end() for slash in re.finditer("/", source))
        root = next((source[:cut] for cut in cuts if source[cut:] in snapshot.entries), "")
    command = entry.get("command", "")
    words = list(entry.get("arguments") or (shlex.split if '"' in command else str.split)(command))
    given = sorted(
        (
            (rank, paths.join(folder, word.removeprefix(flag) or following))
            for word, following in zip(words, [*words[1:], ""], strict=True)
            for rank, flag in enumerate(_FLAGS)
            if word.startswith(flag)
        ),
        key=lambda pair: pair[0],
    )
    folders = tuple(f"{place}/".removeprefix(root).rstrip("/") for _, place in given)
    return source.removeprefix(root), folders, sum(rank == 0 for rank, _ in given)


def from_script(snapshot: Snapshot, path: str) -> list[SearchPath]:
    text = re.sub(r"(?m)#.*", "", snapshot.text(path) or "").replace("\\\n", " ")
    script = _Script(snapshot, path)
    if path.endswith(".txt"):
        return list(script.cmake(text))
    return list(script.meson(text) if path.endswith(".build") else script.make(text))


class _Script:
    """One build script, read for the include folders that it names."""

    def __init__(self, snapshot: Snapshot, path: str) -> None:
        self._snapshot, self._home = snapshot, paths.parent(path)
        self._variables: dict[str, str] = {}
        marks = ("configure.ac", paths.basename(path))
        self._roots = [
            folder
            for folder in paths.ancestors(path)
            if any(paths.child(folder, mark) in snapshot.entries for mark in marks)
        ]

    def cmake(self, text: str) -> Iterator[SearchPath]:
        common: list[str] = []
        folders: dict[str, list[str]] = {}
        sources: dict[str, list[str]] = {}
        for command, given in re.findall(r"\b(\w++)\s*\(([^()]*)\)", text):
            given = re.sub(r"\$<BUILD_INTERFACE:([^<>]*)>", r"\1", self._expanded(given))
            first, *rest = re.findall(r'[^\s";]+', given) or [""]
            command = command.lower()
            if command == "set":
                self._variables[first] = " ".join(rest)[:_LONGEST]
            elif command == "include_directories":
                common += [first, *rest]
            elif command == "target_include_directories":
                folders.setdefault(first, []).extend(rest)
            elif command in ("add_library", "add_executable", "target_sources"):
                sources.setdefault(first, []).extend(rest)
        yield SearchPath(self._existing(common))
        for target, own in folders.items():
            files = frozenset(self._existing(sources.get(target, ())))
            yield SearchPath(self._existing([*common, *own]), files)

    def meson(self, text: str) -> Iterator[SearchPath]:
        for given in re.findall(r"include_directories\s*(\([^()]*|:\s*\[[^\]]*|:\s*'[^']*')", text):
            yield SearchPath(self._existing(re.findall(r"'([^']*)'", given)))

    def make(self, text: str) -> Iterator[SearchPath]:
        for name, value in re.findall(r"(?m)^(\w+)[ \t]*[:?]*=[ \t]*(.*)", text):
            self._variables.setdefault(name, self._expanded(value.strip())[:_LONGEST])
        for line in text.split("\n"):
            if "-I" in line or "-i" in line:
                line = self._expanded(line)
                files = self._existing(re.findall(r"[\w./-]++(?<=\.c)|[\w./-]++(?<=\.cpp)", line))
                yield SearchPath(self._existing(_FLAG.findall(line)), frozenset(files))

    def _expanded(self, text: str) -> str:
        def value(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            if _HERE.fullmatch(name):
                return "."
            return "\0" if _ROOT.fullmatch(name) else self._variables.get(name, found[0])

        return _VARIABLE.sub(value, text)

    def _existing(self, words: Iterable[str]) -> tuple[str, ...]:
        found = []
        for word in filter(None, words):
            homes = self._roots if word[0] == "\0" else [self._home]
            places = (paths.join(home, word.replace("\0", ".")) for home in homes)
            found += [place for place in places if place in self._snapshot][:1]
        return tuple(dict.fromkeys(found))
