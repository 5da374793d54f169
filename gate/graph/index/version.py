"""A digest of all that cached facts depend on, so that no one has to remember to bump a number.

It is taken on every check, so it leaves out the code that only uses facts. A test follows the
imports of what it covers, and fails when one leads outside.
"""

import os
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder

from gate.syntax import registry

SPECS = "(specs)"  # stands for the language of a spec's documents

_GATE = os.path.dirname(registry.FOLDER)
_SHARED = (
    "syntax",
    "graph/index/parsing.py",
    "graph/index/words.py",
    "support/limits.py",
    "support/nested.py",
    "support/paths.py",
    "support/records.py",
    "support/text.py",
)
_LEFT_OUT = (
    "__pycache__",
    "resolve",
    "flow",
    "redirect",
    "runners.toml",
    "tests.toml",
    "routes.toml",
)
# A library's module, and how the names of its releases begin.
_PARSERS = {"tree_sitter_language_pack": "tree_sitter"}
_SPEC_READERS = {"yaml": "pyyaml", "markdown_it": "markdown_it", "charset_normalizer": "charset_n"}


@cache
def extractor_version(language_name: str) -> str:
    own = b"".join(map(_content, _own_files(language_name)))
    own += _releases(_SPEC_READERS) if language_name == SPECS else b""
    return f"{zlib.crc32(own, _shared_checksum()):08x}{len(own):x}"


def digested_files(language_name: str) -> list[str]:
    """The files of gate that `extractor_version` covers."""
    return [*_files(*_SHARED), *_own_files(language_name)]


def _own_files(language_name: str) -> Iterator[str]:
    if language_name == SPECS:
        return _files("specs", "schemas")
    folders = registry.folders_of(language_name) if language_name else ()
    return _files(*(f"languages/{folder}" for folder in folders))


@cache
def _shared_checksum() -> int:
    return zlib.crc32(b"".join(map(_content, _files(*_SHARED))) + _releases(_PARSERS))


def _releases(libraries: dict[str, str]) -> bytes:
    """The names of the `.dist-info` folders beside some modules: far faster than their metadata."""
    names: list[str] = []
    for module, prefix in libraries.items():
        if (found := PathFinder.find_spec(module)) and found.origin:
            beside = _listing(os.path.dirname(os.path.dirname(found.origin)))
            names += (name for name in beside if name.lower().startswith(prefix))
    return os.fsencode(" ".join(names))


@cache
def _listing(folder: str) -> list[str]:
    return sorted(os.listdir(folder))


def _files(*places: str) -> Iterator[str]:
    for place in places:
        path = os.path.join(_GATE, place)
        yield from [path] if place.endswith(".py") else _below(path)


def _below(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name not in _LEFT_OUT:
            yield from _below(entry.path) if entry.is_dir() else [entry.path]


def _content(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()
