"""The languages that gate reads, by file name. A language is loaded when a file needs it."""

import os
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from gate.syntax.language import Language

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "languages")


def _folder(name: str) -> ModuleType:
    return import_module(f"gate.languages.{name}")


# Each module has `EXTENSIONS`, which gives the `Language` for each of its endings.
_ENDINGS = {
    "python": ".py .pyi .pyw",

    "typescript": ".ts .tsx .mts .cts .js .jsx .mjs .cjs",

    "java": ".java",

    "go": ".go",

    "rust": ".rs",

    "csharp": ".cs",

    "php": ".php .phtml",

    "c": ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .tcc",

    "components": ".vue .svelte .astro",

    "notebooks": ".ipynb",

    "outlined": _folder("outlined").ENDINGS,
}  # fmt: skip
_MODULES = {ending: module for module, endings in _ENDINGS.items() for ending in endings.split()}
_loaded: dict[str, Language] = {}
_folders: dict[str, str] = {}  # by language


def language_for(path: str) -> Language | None:
    ending = path[path.rfind(".") :]
    return _by_ending(ending) if ending in _MODULES else None


def language_named(name: str) -> Language:
    return _loaded.get(name) or every_language()[name]


def folders_of(name: str) -> list[str]:
    """The folders that hold a language's code: its own, and that of the family it builds on."""
    family = language_named(name).family
    return sorted({family, _folders[name]})


def optional_table(family: str, name: str) -> dict[str, Any]:
    """A TOML file in a family's folder; empty for a family that has none of that name."""
    import tomllib

    try:
        with open(os.path.join(FOLDER, family, name), "rb") as file:
            return tomllib.load(file)
    except FileNotFoundError:
        return {}


def every_language() -> dict[str, Language]:
    return {language.name: language for language in map(_by_ending, _MODULES)}


def first_ending(family: str) -> str:
    return str(_ENDINGS[family].split()[0])


def endings_of(language: Language) -> list[str]:
    return [ending for ending in _MODULES if _by_ending(ending) is language]


@cache
def _by_ending(ending: str) -> Language:
    language: Language = _folder(_MODULES[ending]).EXTENSIONS[ending]
    _loaded[language.name], _folders[language.name] = language, _MODULES[ending]
    return language
