"""Languages with no resolver: one query each gives their symbols, and so their diff and scope."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from gate.languages.outlined.table import OUTLINED_LANGUAGES, Outlined
from gate.syntax.facts import CALLABLE_KINDS, Facts, last
from gate.syntax.language import (
    NEVER,
    Code,
    ImportStyle,
    Language,
    Lockfile,
    Packaging,
    Testing,
)

if TYPE_CHECKING:
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer

_BY_ENDING = {
    ending: outlined for outlined in OUTLINED_LANGUAGES for ending in outlined.endings.split()
}
ENDINGS = " ".join(_BY_ENDING)

_HOOKS = r"(?i)(oneTime)?(set_?up|tear_?down)(WithError)?|@(Before|After)(Each|All|Class)?"
# Larger files are dumps or generated code, and recovering from errors in one can take minutes.
_LARGEST = 1 << 20
# Some scanners overrun their own stacks on strings within strings, and take the process down.
_DEEPEST = 60


def _reader() -> type[Reader]:
    from gate.languages.outlined.reader import OutlineReader

    return OutlineReader


def _tokenizer(outlined: Outlined) -> type[Tokenizer]:
    from gate.languages.outlined.tokens import tokenizer_for

    return tokenizer_for(outlined, _language(outlined))


def _code(outlined: Outlined, source: bytes) -> Code:
    from gate.syntax.bounds import brace_depth

    telltale = rb"(?m)^[ \t]*(?:%s)" % outlined.telltale.encode()
    if len(source) > _LARGEST:
        return Code(b"", refusal="it is over 1 MiB")
    if brace_depth(source) > _DEEPEST:
        return Code(b"", refusal="its braces are nested too deeply")
    if not re.search(telltale, source):
        return Code(b"", refusal=f"it does not look like {outlined.name}")
    return Code(source)


def _is_marked(marks: str, facts: Facts, name: str) -> bool:
    symbol = facts.named[name][0]
    words = (name.rpartition(".")[2], *(f"@{last(expr)}" for expr in symbol.decorators))
    return symbol.kind in CALLABLE_KINDS and any(re.fullmatch(marks, word) for word in words)


_PACKAGING = {"ruby": Packaging("Gemfile", (Lockfile(r"Gemfile\.lock", "Gemfile"),))}


def _testing(outlined: Outlined) -> Testing:
    if not outlined.frameworks:
        return Testing()
    return Testing(
        frameworks=tuple(outlined.frameworks.split(", ")),
        files=re.compile(outlined.test_files),
        folders=re.compile(outlined.test_folders) if outlined.test_folders else NEVER,
        is_case=lambda facts, name: (
            facts.named[name][0].kind == "test" or _is_marked(outlined.cases, facts, name)
        ),
        is_inline=outlined.has_inline_tests,
        is_hook=partial(_is_marked, _HOOKS),
    )


@cache
def _language(outlined: Outlined) -> Language:
    return Language(
        name=outlined.name,
        family="outlined",
        grammar=outlined.grammar or outlined.name,
        queries=(f"queries/{outlined.name}.scm",),
        reader=_reader,
        tokenizer=partial(_tokenizer, outlined),
        testing=_testing(outlined),
        packaging=_PACKAGING.get(outlined.name, Packaging()),
        import_style=ImportStyle(runs_code=True),
        resolution="none",
        has_exports=True,
        grammar_gaps=tuple((gap.encode(), b" ") for gap in outlined.gaps),
        code=partial(_code, outlined),
    )


class _Languages(Mapping[str, Language]):
    """The outlined languages by file ending, each made when a file needs it."""

    def __getitem__(self, ending: str) -> Language:
        return _language(_BY_ENDING[ending])

    def __iter__(self) -> Iterator[str]:
        return iter(_BY_ENDING)

    def __len__(self) -> int:
        return len(_BY_ENDING)


EXTENSIONS = _Languages()
