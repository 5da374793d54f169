"""Vue, Svelte and Astro components: their script blocks are read as TypeScript or JavaScript."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gate.languages.typescript import TYPESCRIPT
from gate.syntax.language import Code, Language, Testing

if TYPE_CHECKING:
    from gate.syntax.reader import Reader
    from gate.syntax.tokens import Tokenizer


def _reader() -> type[Reader]:
    from gate.languages.components.reader import ComponentReader

    return ComponentReader


def _tokenizer(framework: str) -> type[Tokenizer]:
    from gate.languages.components import tokens

    kinds = (tokens.VueTokenizer, tokens.SvelteTokenizer, tokens.AstroTokenizer)
    return next(kind for kind in kinds if framework == kind.FRAMEWORK)


def _code(framework: str, source: bytes) -> Code:
    from gate.languages.components.code import code_of

    return code_of(framework, source)


def _language(framework: str) -> Language:
    return replace(
        TYPESCRIPT,
        name=framework,
        reader=_reader,
        tokenizer=partial(_tokenizer, framework),
        code=partial(_code, framework),
        testing=Testing(),
        checks_members=False,  # not every component is
    )


EXTENSIONS = {f".{name}": _language(name) for name in ("vue", "svelte", "astro")}
