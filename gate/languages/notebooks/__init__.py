"""Jupyter notebooks: their code cells are read as one Python file."""

from dataclasses import replace

from gate.languages.python import PYTHON
from gate.support.text import from_bytes
from gate.syntax.language import Code, Testing

_REFUSED = b"\1"  # no source begins so; the reason follows


def _unwrap(data: bytes) -> bytes:
    from gate.languages.notebooks.cells import script_of

    try:
        return script_of(data)
    except ValueError as error:
        return _REFUSED + str(error).encode()


def _code(source: bytes) -> Code:
    if source.startswith(_REFUSED):
        return Code(b"", refusal=from_bytes(source[1:]))
    return Code(source)


NOTEBOOK = replace(
    PYTHON,
    name="notebook",
    unwrap=_unwrap,
    code=_code,
    testing=Testing(),
    unbound_names_fail=False,  # a magic or an earlier session may bind any
    declared_encoding=lambda data: None,
)

EXTENSIONS = {".ipynb": NOTEBOOK}
