"""Rust."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.syntax.facts import FIRST_OWN_FLAG, ITEM, Facts
from gate.syntax.language import Language, Lockfile, Packaging, Testing

if TYPE_CHECKING:
    from gate.graph.evaluator import Evaluator
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer

VISIBLE = FIRST_OWN_FLAG  # it is `pub` in some degree
TEST = FIRST_OWN_FLAG << 1

# Steps that only Rust has. They are numbered as items that no tuple is long enough to have.
VALUE = f"{ITEM}900"  # what a path stands for as a value
FIELDS = f"{ITEM}901"  # what has the fields that a literal or a pattern names
AS_TYPE = f"{ITEM}902"  # a type parameter, at the start of a path
PAYLOAD = f"{ITEM}903"  # what an option or an iterator hands to a closure
TRY, FAILURE, AWAIT, DEREF, INDEX, SLICE = (f"{ITEM}{904 + n}" for n in range(6))

# How a name is written. This takes the place of the namespace in an expression's root.
IN_USE, IN_PATH, GLOBAL, EXTERN, MACRO = "use", "path", "global", "extern", "macro"
LOOSE = "loose"  # in a pattern or an unknown macro, where a word need not name anything

# Built-in types that stand for bounds: a type parameter's, and those of `dyn` or `impl`.
BOUNDED, ERASED = "+", "dyn"

_NAME = rb"(?:r#)?([\w\x80-\xff]+)"
_DECLARATIONS = {
    b"": rb"\b(?:fn|const|type)\s+(?=%s)" % _NAME,
    b"mod:": rb"\bmod\s+%s\s*;" % _NAME,
    b"path:": rb'\bpath\s*=\s*r?#*"(?:[^"\n]*[/\\])?([^"/\\\s]+)"',
    b"macro:": rb"\bmacro_rules\s*!\s*%s" % _NAME,
}


def _reader() -> type[Reader]:
    from gate.languages.rust.read.reader import RustReader

    return RustReader


def _names() -> type[Evaluator]:
    from gate.languages.rust.resolve.lookup import RustLookup

    return RustLookup


def _tokenizer() -> type[Tokenizer]:
    from gate.languages.rust.read.tokens import RustTokenizer

    return RustTokenizer


def _declares(source: bytes) -> Iterator[bytes]:
    for mark, pattern in _DECLARATIONS.items():
        yield from (mark + name for name in re.findall(pattern, source))
    for header in re.findall(rb"(?<![\w(<&])(?<![>:,] )impl\b[^{]{0,600}", source):
        yield from (b"impl:" + word for word in re.findall(_NAME, header))


def _is_case(facts: Facts, name: str) -> bool:
    return any(symbol.flags & TEST for symbol in facts.named[name])


RUST = Language(
    name="rust",
    family="rust",
    packaging=Packaging(r"Cargo\.toml", (Lockfile(r"Cargo\.lock", r"Cargo\.toml"),)),
    grammar="rust",
    queries=("facts.scm",),
    reader=_reader,
    tokenizer=_tokenizer,
    testing=Testing(
        frameworks=("cargo test", "tokio::test", "rstest"),
        files=re.compile(r"(\w+_)?tests\.rs|\w+_test\.rs"),
        folders=re.compile("benches"),
        runner_files=re.compile(r"Cargo\.toml|nextest\.toml"),
        is_case=_is_case,
        is_inline=True,
        needs_name=False,
    ),
    resolution="types",
    names=_names,
    cycle_units="modules",
    checks_members=True,
    checks_arguments=True,
    settings=re.compile(r"(^|/)Cargo\.toml$"),
    declares=_declares,
    grammar_gaps=(
        (rb"\b(str|try)!\s*[(\[{]", b"_"),
        (rb"[(,|{:]\s*(box)\s+[A-Za-z_]", b" "),
        (rb"\b(auto|const)\s+(?:trait|impl)\b", b" "),
        (rb"\b(const)\s+[\w:<>]+\s+for\b", b" "),
        (rb"[{,]\s*(#\[cfg\([^\]]*\])\s*(?:ref |mut )*\w+\s*[,}]", b" "),
        (rb"&(r)aw\b(?!\s+(?:const|mut)\b)", b"_"),
        (rb"\bwhere\s+(\(\))\s*:", b"_"),
        (rb"\bstruct\s+\w+\s+(where\b[^;{]*);", b" "),
        (rb"\b(safe)\s+(?:fn|static)\b", b" "),
        (rb"\b(unsafe)\s+(?:static\b|extern\s*(?:\"[\w-]+\"\s*)?\{)", b" "),
    ),
)

EXTENSIONS = {".rs": RUST}
