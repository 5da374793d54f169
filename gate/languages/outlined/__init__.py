"""Languages with no resolver: one query each gives their symbols, and so their diff and scope."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING

from gate.languages.facts import CALLABLE_KINDS, Facts
from gate.languages.outlined.table import LANGUAGES, Language
from gate.languages.pack import NEVER, Code, Pack, Testing

if TYPE_CHECKING:
    from gate.languages.reader import Reader
    from gate.languages.tokens import Tokenizer

_BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings.split()}
ENDINGS = " ".join(_BY_ENDING)

_HOOKS = r"(?i)(oneTime)?(set_?up|tear_?down)(WithError)?|@(Before|After)(Each|All|Class)?"
# Larger files are dumps or generated code, and recovering from errors in one can take minutes.
_LARGEST = 1 << 20
# Some scanners overrun their own stacks on strings within strings, and take the process down.
_DEEPEST = 60


def _reader(language: Language) -> type[Reader]:
    from gate.languages.outlined.reader import reader_for

    return reader_for(language)


def _tokenizer(language: Language) -> type[Tokenizer]:
    from gate.languages.outlined.tokens import tokenizer_for

    return tokenizer_for(language, _pack(language))


def _code(language: Language, source: bytes) -> Code:
    telltale = rb"(?m)^[ \t]*(?:%s)" % language.telltale.encode()
    if len(source) > _LARGEST:
        return Code(b"", refusal="it is over 1 MiB")
    steps = (1 if brace == b"{" else -1 for brace in re.findall(rb"[{}]", source))
    if max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0) > _DEEPEST:
        return Code(b"", refusal="its braces are nested too deeply")
    if not re.search(telltale, source):
        return Code(b"", refusal=f"it does not look like {language.name}")
    return Code(source)


def _is_marked(marks: str, facts: Facts, name: str) -> bool:
    symbol = facts.named[name][0]
    words = (name.rpartition(".")[2], *(f"@{expr[-1]}" for expr in symbol.decorators))
    return symbol.kind in CALLABLE_KINDS and any(re.fullmatch(marks, word) for word in words)


def _testing(language: Language) -> Testing:
    if not language.frameworks:
        return Testing()
    return Testing(
        frameworks=tuple(language.frameworks.split(", ")),
        files=re.compile(language.test_files),
        folders=re.compile(language.test_folders) if language.test_folders else NEVER,
        is_case=lambda facts, name: (
            facts.named[name][0].kind == "test" or _is_marked(language.cases, facts, name)
        ),
        is_inline=language.has_inline_tests,
        is_hook=partial(_is_marked, _HOOKS),
    )


@cache
def _pack(language: Language) -> Pack:
    return Pack(
        name=language.name,
        family="outlined",
        grammar=language.grammar or language.name,
        queries=(f"queries/{language.name}.scm",),
        reader=partial(_reader, language),
        tokenizer=partial(_tokenizer, language),
        testing=_testing(language),
        resolution="none",
        has_exports=True,
        grammar_gaps=tuple((gap.encode(), b" ") for gap in language.gaps),
        code=partial(_code, language),
    )


class _Packs(Mapping[str, Pack]):
    """A pack is made when a file needs it."""

    def __getitem__(self, ending: str) -> Pack:
        return _pack(_BY_ENDING[ending])

    def __iter__(self) -> Iterator[str]:
        return iter(_BY_ENDING)

    def __len__(self) -> int:
        return len(_BY_ENDING)


EXTENSIONS = _Packs()
