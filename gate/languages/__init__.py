"""The languages that gate reads, by file name. A language is loaded when a file needs it."""

from functools import cache
from importlib import import_module

from gate.languages.pack import Pack

# Each module has `EXTENSIONS`, which gives the pack for each of its endings.
_ENDINGS = {
    "python": ".py .pyi .pyw",

    "typescript": ".ts .tsx .mts .cts .js .jsx .mjs .cjs",

    "java": ".java",

    "go": ".go",

    "rust": ".rs",

    "csharp": ".cs",

    "php": ".php .phtml",

    "c": ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc",

    "components": ".vue .svelte",

    "outlined": import_module("gate.languages.outlined").ENDINGS,
}  # fmt: skip
_MODULES = {ending: module for module, endings in _ENDINGS.items() for ending in endings.split()}
_loaded: dict[str, Pack] = {}


def pack_for(path: str) -> Pack | None:
    ending = path[path.rfind(".") :]
    return _by_ending(ending) if ending in _MODULES else None


def pack_named(name: str) -> Pack:
    return _loaded.get(name) or every_pack()[name]


def every_pack() -> dict[str, Pack]:
    return {pack.name: pack for pack in map(_by_ending, _MODULES)}


def endings_of(pack: Pack) -> list[str]:
    return [ending for ending in _MODULES if _by_ending(ending) is pack]


@cache
def _by_ending(ending: str) -> Pack:
    pack: Pack = import_module(f"gate.languages.{_MODULES[ending]}").EXTENSIONS[ending]
    _loaded[pack.name] = pack
    return pack
