"""The words in a source file, which let a search pass over most files without reading them."""

import re
from collections.abc import Callable, Collection

from gate.languages.pack import Pack
from gate.text import to_bytes

_WORD = re.compile(rb"\w+")
_SPACED = bytes(byte if _WORD.match(bytes([byte])) else 32 for byte in range(256))
_MANY_WORDS = 40


def words_of(source: bytes, pack: Pack) -> bytes:
    """Each distinct word, with a space on either side; then, on a line, what it may declare."""
    words, declared = set(source.translate(_SPACED).split()), set(pack.declares(source))
    return b" %s \n%s" % (b" ".join(words), b" ".join(declared))


def declared_in(words: bytes) -> list[bytes]:
    return words[words.rfind(b"\n") + 1 :].split()


def finder(wanted: Collection[str]) -> Callable[[bytes], bool]:
    """A test of `words_of` a file. It is exact for plain words, and errs towards yes for others."""
    needles = {to_bytes(word) for word in wanted}
    plain = {needle for needle in needles if _WORD.fullmatch(needle)}
    pieces = [_WORD.findall(needle) for needle in needles - plain]
    spaced = [b" %s " % needle for needle in plain]

    def test(words: bytes) -> bool:
        if len(plain) > _MANY_WORDS:
            found = not plain.isdisjoint(words.split())
        else:
            found = any(map(words.__contains__, spaced))
        return found or any(all(map(words.__contains__, parts)) for parts in pieces)

    return test
