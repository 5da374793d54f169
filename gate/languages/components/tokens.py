"""A component's tokens: those of its scripts, and everything else just as it is written."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from gate.languages.components.blocks import scripts
from gate.languages.typescript.read.tokens import ScriptTokenizer
from gate.support.text import from_bytes
from gate.syntax.tokens import Hole


class ComponentTokenizer(ScriptTokenizer):
    """Tokenizes a component's scripts, and keeps its markup whole."""

    FRAMEWORK: ClassVar[str]
    KEEPS_MARKUP = True

    def tokens(self, start: int, end: int, holes: Sequence[Hole] = ()) -> list[str]:
        if (start, end) != (0, len(self.source)):
            return super().tokens(start, end, holes)
        found: list[str] = []
        for block in scripts(self.FRAMEWORK, self.source):
            found += self._markup(start, block.start, holes)
            # The `<` of the closing tag may stand for a semicolon.
            start = min(block.end + 1, end)
            found += super().tokens(block.start, start, holes)
        return [*found, *self._markup(start, end, holes)]

    def _markup(self, start: int, end: int, holes: Sequence[Hole]) -> Iterator[str]:
        for hole in (hole for hole in holes if start <= hole.start < end):
            yield "<" + from_bytes(self.source[start : hole.start])
            yield from hole.tokens
            start = hole.end
        yield "<" + from_bytes(self.source[start:end]).rstrip()


class VueTokenizer(ComponentTokenizer):
    """The tokenizer of `.vue` files."""

    FRAMEWORK = "vue"


class SvelteTokenizer(ComponentTokenizer):
    """The tokenizer of `.svelte` files."""

    FRAMEWORK = "svelte"


class AstroTokenizer(ComponentTokenizer):
    """The tokenizer of `.astro` files."""

    FRAMEWORK = "astro"
