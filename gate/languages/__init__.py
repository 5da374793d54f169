"""The languages that gate reads, by file name."""

from gate.languages import python, typescript
from gate.languages.pack import Pack

_BY_EXTENSION = {**python.EXTENSIONS, **typescript.EXTENSIONS}

PACKS = {pack.name: pack for pack in _BY_EXTENSION.values()}


def pack_for(path: str) -> Pack | None:
    return _BY_EXTENSION.get(path[path.rfind(".") :])
