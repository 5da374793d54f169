"""A blob as the text that its language would read."""

import codecs

from gate.support.text import wide_encoding
from gate.syntax.language import Language

TOO_LARGE = "it is over 5 MiB"
NOT_TEXT = "it is not text"

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def read_source(language: Language, data: bytes) -> bytes | None:
    """The source as UTF-8 with Unix line ends; None for a binary file."""
    encoding = wide_encoding(data) or language.declared_encoding(data)
    try:
        data = data.decode(encoding).encode() if encoding else data.removeprefix(codecs.BOM_UTF8)
    except (LookupError, ValueError):
        return None
    if data.startswith(_LFS_POINTER):
        return None
    if b"\0" in data:
        # A NUL in a string or comment is legal JavaScript, and must not hide the file.
        if data.count(b"\0") * 10 > len(data) or not _is_utf8(data):
            return None
        data = data.replace(b"\0", b"\xff")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def line_at(source: bytes, offset: int) -> int:
    return source.count(b"\n", 0, offset) + 1
