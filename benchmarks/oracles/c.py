"""C and C++, as gcc reads them with the flags of the project's own build.

The flags come from compile_commands.json, else CMake, else a dry run of make. The last two run
the project's build scripts, in a copy.
"""

import json
import os
import re
import shlex
import subprocess
from collections import defaultdict, deque
from functools import cache
from pathlib import Path

from benchmarks.oracles import Call, Site, Truth, copied, output, tracked

Flags = tuple[str, ...]

_SOURCES = (".c", ".cc", ".cpp", ".cxx")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl")
_FOLDER_FLAG = re.compile(r"(-I|-isystem|-iquote|-idirafter)(.*)")
_INCLUDE = re.compile(r'^\s*#\s*include\s*("[^"\n]+"|<[^>\n]+>)', re.MULTILINE)
_RAW_STRING = re.compile(r'\bR"(\w*)\(.*?\)\1"', re.DOTALL)
_NODE = re.compile(r'node: { title: "(.*?)" label: "(.*?)\\n(.*?):(\d+):\d+.*?"( shape)?')
_EDGE = re.compile(r'edge: {.* targetname: "(.*?)" label: "(.*?):(\d+):\d+"')


def truth(checkout: Path) -> Truth:
    version = output("gcc", "-dumpfullversion", cwd=checkout).strip()
    found = Truth(f"gcc {version}", set(), set())
    with copied(checkout) as copy:
        paths = tracked(checkout, *_SOURCES, *_HEADERS)
        built = {path: flags for path, flags in _build_flags(copy).items() if path in paths}
        _note_includes(found, copy, built, paths, set(tracked(checkout, "")))
        _note_calls(found, copy, built or {path: () for path in paths if path.endswith(_SOURCES)})
    return found


def _try(*command: str | Path, cwd: Path, given: str = "") -> str:
    """What a tool prints, even where it fails."""
    return subprocess.run(
        command, cwd=cwd, input=given, capture_output=True, text=True, errors="replace"
    ).stdout


def _inside(copy: Path, path: str | Path) -> str:
    return os.path.relpath(copy / path, copy)


def _build_flags(copy: Path) -> dict[str, Flags]:
    found: dict[str, Flags] = {}
    for folder, words in _build_commands(copy):
        flags: list[str] = []
        for word, following in zip(words, [*words[1:], ""], strict=True):
            if match := _FOLDER_FLAG.fullmatch(word):
                flags.append(match[1] + os.path.normpath(folder / (match[2] or following)))
            elif word.startswith(("-D", "-U", "-std=")):
                flags.append(word + following if len(word) == 2 else word)
        for source in (word for word in words if word.endswith(_SOURCES)):
            found[_inside(copy, folder / source)] = tuple(flags)
    return found


def _build_commands(copy: Path) -> list[tuple[Path, list[str]]]:
    database = copy / "compile_commands.json"
    if not database.exists() and (copy / "CMakeLists.txt").exists():
        _try("cmake", "-B", ".oracle", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", cwd=copy)
        database = copy / ".oracle" / database.name
    if database.exists():
        return [
            (copy / entry["directory"], entry.get("arguments") or shlex.split(entry["command"]))
            for entry in json.loads(database.read_text())
        ]
    commands, folders = [], [copy]
    for line in _try("make", "-nkw", cwd=copy).replace("\\\n", " ").splitlines():
        if moved := re.match(r"make\S*: (Entering|Leaving) directory '(.*)'", line):
            folders = [*folders, Path(moved[2])] if moved[1] == "Entering" else folders[:-1]
        elif compiling := re.search(r"(?:^|;)\s*(?:g?cc|[cg]\+\+) ([^;]*)$", line):
            words = shlex.split(compiling[1])
            commands += [(folders[-1], words)] if "-c" in words else []
    return commands


def _note_includes(
    found: Truth, copy: Path, built: dict[str, Flags], paths: list[str], known: set[str]
) -> None:
    """Every `#include`, whatever its condition. A header takes its first includer's flags."""
    pending = deque(built.items())
    others = deque((path, ()) for path in sorted(paths, key=lambda p: p.endswith(_HEADERS)))
    while pending or others:
        path, flags = (pending or others).popleft()
        if path in found.files:
            continue
        found.files.add(path)
        search = tuple(filter(_FOLDER_FLAG.match, flags))
        for spelled in _INCLUDE.findall(_without_comments(copy / path)):
            target = _inside(copy, _included((copy / path).parent, search, spelled))
            if target in known:
                found.imports.add((path, target))
                pending.append((target, flags))
            elif not flags:  # no command builds it, so its search path is unknown
                namesakes = (other for other in known if other.endswith(f"/{spelled[1:-1]}"))
                found.unresolved_imports |= {(path, other) for other in namesakes}


def _without_comments(file: Path) -> str:
    text = _try("gcc", "-xc++", "-fpreprocessed", "-dD", "-E", "-P", file, cwd=file.parent)
    return _RAW_STRING.sub("", text)


@cache
def _included(folder: Path, search: Flags, spelled: str) -> Path:
    """The first file that gcc opens for a directive in that folder."""
    command = ("gcc", "-xc", "-nostdinc", "-E", "-fmax-include-depth=2", *search, "-")
    text = _try(*command, cwd=folder, given=f"#include {spelled}\n")
    opened = re.search(r'^# 1 "([^<].*)" 1', text, re.MULTILINE)
    return folder / opened[1] if opened else Path(os.devnull)


def _note_calls(found: Truth, copy: Path, built: dict[str, Flags]) -> None:
    """Calls that are written out, not those that a macro expands to."""
    defined: dict[str, set[tuple[str, int]]] = defaultdict(set)
    sites: list[tuple[Site, str, tuple[str, int]]] = []
    for source, flags in built.items():
        (report := copy / "oracle.ci").write_text("")
        options = ("-S", "-O0", "-w", "-fno-builtin", "-fkeep-inline-functions", "-fcallgraph-info")
        _try("gcc", *options, *flags, source, "-o", "oracle.s", cwd=copy)
        graph, nodes = report.read_text(errors="replace") if report.exists() else "", {}
        for title, label, path, line, is_only_declared in _NODE.findall(graph):
            name = re.split(r"[\s:*&]", label.partition("(")[0])[-1]
            nodes[title] = name, (_inside(copy, path), int(line))
            defined[title].update([] if is_only_declared else [nodes[title][1]])
        for title, path, line in _EDGE.findall(graph):
            if title in nodes:
                name, declared = nodes[title]
                sites.append((Site(_inside(copy, path), int(line), name), title, declared))
    written = {
        Site(path, number, name)
        for path in found.files
        for number, text in enumerate((copy / path).read_bytes().split(b"\n"), 1)
        for name in re.findall(r"(\w+)\s*\(", text.decode(errors="replace"))
    }
    found.calls, found.unresolved = set(), set(written)
    for site, title, declared in sites:
        homes = {declared} if declared in defined[title] else defined[title] or {declared}
        # Among several definitions, only the linker chooses.
        if site in written and len(homes) == 1:
            found.calls.add(Call(site.path, site.line, *min(homes), site.name))
            found.unresolved.discard(site)
    found.calls = {call for call in found.calls if call.target_path in found.files}
