"""What a Go file says of itself, found without parsing: its package, and the builds it is in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from gate.support import paths
from gate.support.text import from_bytes, word_set

_NAME = rb"([\w\x80-\xff]+)"
_PACKAGE = re.compile(rb"((?>\s|//[^\n]*+|/\*[\s\S]*?\*/)*+)package\s+" + _NAME)
_DECLARED = re.compile(rb"\n(?:func(?: \([^()\n]*\))?|type|var|const) " + _NAME)
_TAG = re.compile(r"[\w.]+")
_MOST_TAGS = 8

_UNIX = word_set(
    "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris"
)
_SYSTEMS = _UNIX | word_set("js nacl plan9 wasip1 windows zos")
_ALSO = {"android": "linux", "ios": "darwin", "illumos": "solaris"}
_ARCHITECTURES = word_set(
    """
    386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32
    mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm
    """
)
_COMPILERS = ("gc", "gccgo")
# TinyGo, GopherJS and their like set `gc` too, beside tags of their own.
_STANDARD_COMPILER = "gc&&!tinygo&&!baremetal&&!gopherjs&&!llgo&&!tamago"
_USUAL = word_set("linux unix amd64 cgo gc")
_NEVER_SET = word_set("ignore tools")


class Header(NamedTuple):
    """A file's package, and the builds that take it."""

    package: str
    constraint: str  # as after `//go:build`, with what the file's name implies; "" for none
    is_generated: bool
    generates: bool  # it runs a generator that may declare anything


def index_words(source: bytes) -> Iterator[bytes]:
    """The header, and the names that are declared as gofmt writes them outside a group."""
    yield from _DECLARED.findall(source)
    if re.search(rb"\n//go:generate (?!.*(?:stringer|gofmt|goimports)\b)", b"\n" + source):
        yield b"generates:"
    if found := _PACKAGE.match(source.removeprefix(b"\xef\xbb\xbf")):
        yield b"package:" + found[2]
        yield b"build:" + _constraint(found[1])
        if re.search(rb"(?im)^// *Code generated .* DO NOT EDIT", found[1]):
            yield b"generated:"


def _constraint(comments: bytes) -> bytes:
    if line := re.search(rb"(?m)^//go:build\s(.*)", comments):
        return b"".join(line[1].split())
    older = re.findall(rb"(?m)^// *\+build\s(.*)", comments)
    return b"&&".join(b"(%s)" % b"||".join(line.split()) for line in older).replace(b",", b"&&")


def header_of(path: str, words: Iterable[bytes]) -> Header:
    marks = dict(from_bytes(word).split(":", 1) for word in words if b":" in word)
    parts = paths.stem(path).removesuffix("_test").split("_")[1:]
    implied = [parts.pop() for tags in (_ARCHITECTURES, _SYSTEMS) if parts and parts[-1] in tags]
    written = [f"({marks['build']})"] if marks.get("build") else []
    constraint = "&&".join([*written, *implied])
    return Header(marks.get("package", ""), constraint, "generated" in marks, "generates" in marks)


@cache
def is_usual(constraint: str) -> bool:
    """Whether a build for Linux on amd64, with no tags of its own, takes the file."""
    releases = {tag for tag in _TAG.findall(constraint) if tag.startswith("go1.")}
    return _holds(constraint, _USUAL | releases)


def newest_release(constraint: str) -> int:
    return max(map(int, re.findall(r"go1\.(\d{1,4})", constraint)), default=0)


def is_ignored(constraint: str) -> bool:
    """Whether a file is a script or a list of tools, and no part of its folder's package."""
    return not _NEVER_SET.isdisjoint(_TAG.findall(constraint)) and not can_meet([constraint])


def needs_another_compiler(constraint: str) -> bool:
    return can_meet([constraint]) and not can_meet([constraint, _STANDARD_COMPILER])


def can_meet(constraints: Sequence[str]) -> bool:
    """Whether some build takes all the files."""
    return _is_satisfiable("&&".join(sorted(set(filter(None, constraints)))))


@cache
def _is_satisfiable(constraint: str) -> bool:
    tags = set(_TAG.findall(constraint))
    free = sorted(tags - _SYSTEMS - _ARCHITECTURES - _NEVER_SET - {"unix", *_COMPILERS})
    if len(free) > _MOST_TAGS:
        return True
    systems = [
        {system, _ALSO.get(system, ""), "unix" if system in _UNIX else ""}
        for system in (*(tags & _SYSTEMS), "hurd", "nacl")
    ]
    machines = (*(tags & _ARCHITECTURES), "")
    choices = product(systems, machines, _COMPILERS, *((tag, "") for tag in free))
    return any(_holds(constraint, {*system, *others}) for system, *others in choices)


def _holds(constraint: str, tags: frozenset[str] | set[str]) -> bool:
    """A malformed constraint holds."""
    text, count = "(" + _TAG.sub(lambda tag: "01"[tag[0] in tags], constraint[:1000]) + ")", 1
    while count:
        text, count = re.subn(r"\(([^()]*)\)", _reduced, text)
    return text != "0"


def _reduced(group: re.Match[str]) -> str:
    terms = group[1].replace("!!", "").replace("!0", "1").replace("!1", "0").split("||")
    return "01"[any("0" not in term for term in terms)]
