"""C and C++. A `.h` file belongs to the first, and is read as whichever it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.syntax import facts
from gate.syntax.facts import Facts
from gate.syntax.language import Language, Testing

if TYPE_CHECKING:
    from gate.graph.evaluator import Evaluator
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer
    from gate.syntax.trees import Parsed

PROTOTYPE = facts.ERASED  # a declaration whose definition is elsewhere
CONDITIONAL = facts.FIRST_OWN_FLAG  # under an `#if` that is no include guard
TEMPLATE = facts.FIRST_OWN_FLAG << 1  # it is a template, or lies in one
CPP_RULES = facts.FIRST_OWN_FLAG << 2  # it may have overloads and default arguments

POINTER = "*"  # the built-in type of a pointer or an array, in C++
ARROW, ADDRESS, STAR = (f"{facts.ITEM}{n}" for n in range(3))  # steps: `x->`, `&x` and `*x`
MAY_COPY = "**"  # in a call: its one argument may be an object to copy
ANY_ARGUMENTS: tuple[facts.Parameter, ...] = (facts.Parameter("", "rest", True),)

# In the index, these mark what a file includes: as it is written, and by the file's name alone.
INCLUDES, INCLUDES_FILE = "#", "/"
CLASS = "@"  # marks one that it may write out
SOURCE_ENDINGS = (".c", ".cc", ".cpp", ".cxx", ".c++")


def _reader() -> type[Reader]:
    from gate.languages.c.read.reader import CReader

    return CReader


def _names() -> type[Evaluator]:
    from gate.languages.c.resolve.lookup import CLookup

    return CLookup


def _tokenizer() -> type[Tokenizer]:
    from gate.languages.c.read.tokens import CTokenizer

    return CTokenizer


def _parse_either(source: bytes) -> Parsed:
    from gate.languages.c.read.parsing import parse_either

    return parse_either(source)


def _parse_cpp(source: bytes) -> Parsed:
    from gate.languages.c.read.parsing import parse

    return parse(source, "cpp")


def _declares(source: bytes) -> Iterator[bytes]:
    """Includes; and the functions, variables and classes that another file may share."""
    for angled, quoted in re.findall(
        rb'#[ \t]*(?:include|import)\w*[ \t]*(?:(<[^\s>]+>)|"([^\s"]+)")', source
    ):
        yield INCLUDES.encode() + (angled or quoted)
        yield INCLUDES_FILE.encode() + re.split(rb"[/\\]", angled[1:-1] or quoted)[-1]
    code = re.sub(rb'"(?>[^"\\\n]|\\.)*+"|//.*|/\*(?s:.*?)(?:\*/|\Z)', b"", source)
    heads = rb"\b(?:struct|class|union|enum)\b([^;{}=]{0,300}+)\{|\}[ \t*]*+(\w+)\s*[;,]"
    for head, alias in re.findall(heads, code):
        words = [] if head.rstrip().endswith(b")") else re.findall(rb"\w+", head or alias)
        yield from (CLASS.encode() + word for word in words)
    # The body of a function that begins at the margin is the indented lines after its brace.
    code = re.sub(rb"(?m)^(\w.*\)\s*\{)[ \t]*\n(?>(?:[ \t#].*)?\n)*+", rb"\1", code)
    yield from re.findall(rb"\b(\w++)\)?\s*+(?=[(=;\[{<]|:(?!:)|final\b|[A-Z_]{4})", code)
    for line in re.findall(rb"(?m)^\w[^(\n]*,.*", code):
        yield from re.findall(rb"\b(\w++)\s*,", line)


def _is_case(found: Facts, name: str) -> bool:
    symbol = found.named[name][-1]
    is_plain = symbol.kind == "function" and not symbol.flags & PROTOTYPE
    takes_nothing = symbol.parameters in ((), ANY_ARGUMENTS)
    is_named = re.search(r"(?i:^test|_test$)", symbol.leaf) is not None
    return symbol.kind == "test" or (is_plain and takes_nothing and is_named)


C = Language(
    name="c",
    family="c",
    grammar="c",
    queries=("facts.scm",),
    reader=_reader,
    tokenizer=_tokenizer,
    testing=Testing(
        frameworks=("assert", "Unity"),
        files=re.compile(r"(.*[_.-](unit)?tests?|tests?([_-].*)?|.*[a-z]Tests?)\.c(c|pp|xx)?"),
        folders=re.compile(r"unit_?tests?"),
        is_case=_is_case,
        is_collected=lambda found, name: "DISABLED_" not in name,
        is_hook=lambda found, name: bool(re.search(r"(?i)\b(set_?up|tear_?down)\w*$", name)),
        needs_name=False,
    ),
    resolution="types",
    names=_names,
    checks_members=True,
    checks_arguments=True,
    settings=re.compile(
        r"(^|/)(compile_commands\.json|CMakeLists\.txt|meson\.build"
        r"|(GNUm|M|m)akefile(\.am|\.in)?)$"
    ),
    declares=_declares,
    parse=_parse_either,
)
CPP = replace(
    C,
    name="cpp",
    grammar="cpp",
    queries=("facts.scm", "cpp.scm"),
    testing=replace(C.testing, frameworks=("GoogleTest", "Catch2", "doctest")),
    parse=_parse_cpp,
)

EXTENSIONS = {
    **dict.fromkeys((".c", ".h"), C),
    **dict.fromkeys(SOURCE_ENDINGS[1:], CPP),
    **dict.fromkeys((".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"), CPP),
}
