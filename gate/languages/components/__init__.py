"""Vue and Svelte components: their script blocks are read as TypeScript or JavaScript."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gate.languages.pack import Code, Pack, Testing
from gate.languages.typescript import TYPESCRIPT

if TYPE_CHECKING:
    from gate.languages.reader import Reader
    from gate.languages.tokens import Tokenizer


def _reader() -> type[Reader]:
    from gate.languages.components.reader import ComponentReader

    return ComponentReader


def _tokenizer(framework: str) -> type[Tokenizer]:
    from gate.languages.components import tokens

    return tokens.VueTokenizer if framework == "vue" else tokens.SvelteTokenizer


def _code(framework: str, source: bytes) -> Code:
    from gate.languages.components.code import code_of

    return code_of(framework, source)


def _pack(framework: str) -> Pack:
    return replace(
        TYPESCRIPT,
        name=framework,
        reader=_reader,
        tokenizer=partial(_tokenizer, framework),
        code=partial(_code, framework),
        testing=Testing(),
        is_typed=False,  # not every component is
    )


EXTENSIONS = {".vue": _pack("vue"), ".svelte": _pack("svelte")}
