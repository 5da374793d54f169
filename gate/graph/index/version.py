"""A digest of all that a language's facts depend on, so that no one has to remember to bump it."""

import os
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder

from gate.syntax import registry

SPECS = "(specs)"  # stands for the language of a spec's documents

_LANGUAGES = registry.FOLDER
_GATE = os.path.dirname(_LANGUAGES)
_SHARED = (
    "support/limits.py",
    "support/paths.py",
    "support/text.py",
    "graph/index/parsing.py",
    "graph/index/words.py",
)


@cache
def extractor_version(language_name: str) -> str:
    if language_name == SPECS:
        files = (file for name in ("specs", "schemas") for file in _files(f"{_GATE}/{name}"))
        own = b"".join(map(_content, files))
        own += _releases("yaml", "pyyaml") + _releases("markdown_it", "markdown_it")
    else:
        own = _family_code(registry.language_named(language_name).family) if language_name else b""
    return f"{zlib.crc32(own, _shared_checksum()):08x}{len(own):x}"


def _family_code(family: str) -> bytes:
    """That of its folder, and of the other families' that it imports."""
    folders = [entry.name for entry in _entries(_LANGUAGES) if entry.is_dir()]
    wanted, code = [family], b""
    for name in wanted:
        code += b"".join(map(_content, _files(os.path.join(_LANGUAGES, name))))
        wanted += [f for f in folders if f not in wanted and b"languages.%s" % f.encode() in code]
    return code


@cache
def _shared_checksum() -> int:
    files = _files(f"{_GATE}/syntax")
    code = b"".join(map(_content, (*files, *(f"{_GATE}/{name}" for name in _SHARED))))
    return zlib.crc32(code + _releases("tree_sitter_language_pack", "tree_sitter"))


def _releases(module: str, prefix: str) -> bytes:
    """The names of the `.dist-info` folders beside a module: far faster than its metadata."""
    found = PathFinder.find_spec(module)
    if not (found and found.origin):
        return b""
    beside = os.listdir(os.path.dirname(os.path.dirname(found.origin)))
    return os.fsencode(" ".join(sorted(name for name in beside if name.lower().startswith(prefix))))


def _entries(folder: str) -> list["os.DirEntry[str]"]:
    found = (entry for entry in os.scandir(folder) if entry.name != "__pycache__")
    return sorted(found, key=lambda entry: entry.name)


def _files(folder: str) -> Iterator[str]:
    for entry in _entries(folder):
        yield from _files(entry.path) if entry.is_dir() else [entry.path]


def _content(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()
