"""Go."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.syntax.facts import Facts, item_step
from gate.syntax.language import Language, Lockfile, Packaging, Testing

if TYPE_CHECKING:
    from gate.graph.evaluator import Evaluator
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer

# Steps of Go's own, numbered beyond any function's results.
_PAST_RESULTS = 100
RANGE_KEY = item_step(_PAST_RESULTS)  # what `for k, v := range x` gives to `k`
RANGE_VALUE = item_step(_PAST_RESULTS + 1)  # and to `v`
KEYS = item_step(_PAST_RESULTS + 2)  # where a literal's keys are: its fields, or else the package
FIELD_KEYS = item_step(_PAST_RESULTS + 3)  # the same, for a key that may be a local variable

MAKERS = ("append", "make", "new")  # their first argument gives the type of their result

_TYPE = (
    rb"(?>\*|(?:map)?\[[^][]*\])*+"
    rb"(?:(?:struct|interface|chan|func)\b.*|(?!\d)\w+(?:\.\w+)?(?:\[[^()]*\])?[,)])"
)
_CASE = re.compile(r"(Test|Fuzz|Benchmark|Example)(?![a-z])")
_HOOK = re.compile(
    r"TestMain|init|.*\.((Setup|TearDown)(Suite|Test|SubTest)|(Before|After)Test|HandleStats)"
)


def _reader() -> type[Reader]:
    from gate.languages.go.read.reader import GoReader

    return GoReader


def _names() -> type[Evaluator]:
    from gate.languages.go.resolve.lookup import GoLookup

    return GoLookup


def _tokenizer() -> type[Tokenizer]:
    from gate.languages.go.read.tokens import GoTokenizer

    return GoTokenizer


def _declares(source: bytes) -> Iterator[bytes]:
    from gate.languages.go.headers import index_words

    return index_words(source)


def _is_case(facts: Facts, name: str) -> bool:
    symbol, (suite, _, leaf) = facts.named[name][0], name.rpartition(".")
    if symbol.parent or symbol.parameters is None or name == "TestMain":
        return False
    if suite:
        return leaf.startswith("Test") and len(symbol.parameters) <= 1
    return bool(_CASE.match(leaf)) and len(symbol.parameters) == (not leaf.startswith("Example"))


GO = Language(
    name="go",
    family="go",
    packaging=Packaging(r"go\.mod", (Lockfile(r"go\.sum", r"go\.mod"),)),
    grammar="go",
    queries=("facts.scm",),
    reader=_reader,
    tokenizer=_tokenizer,
    testing=Testing(
        frameworks=("testing", "testify"),
        files=re.compile(r"[^_.].*_test\.go"),
        is_case=_is_case,
        is_hook=lambda facts, name: _HOOK.fullmatch(name) is not None,
    ),
    resolution="types",
    names=_names,
    cycle_units="packages",
    cycles_fail=True,
    checks_members=True,
    checks_arguments=True,
    implements_implicitly=True,
    settings=re.compile(r"(^|/)go\.(mod|work)$"),
    declares=_declares,
    grammar_gaps=(
        # A method's own type parameters.
        (rb"\nfunc ?\([^()\n]*\) ?\w+(\[(?:[^][\n]|\[[^][\n]*\])+\])\(", b" "),
        # `new`, or a redefined `make`, may take a value, which the grammar allows other names.
        (rb"\b(new|make)\((?!%s)" % _TYPE, b"n"),
    ),
)

EXTENSIONS = {".go": GO}
