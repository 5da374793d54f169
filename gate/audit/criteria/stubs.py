"""Functions that only say that they are not implemented."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.facts import Symbol

if TYPE_CHECKING:
    from gate.audit.testing.code import Code

_LONGEST = 1500  # bytes of a body, with its docstring
# Every check loads these, and few need them, so `re` compiles each on first use.
_SAYING = (
    r"(?i)not[\s_-]*(?:yet[\s_-]*)?implemented|unimplemented|\bimplement (?:me|this|later)\b"
    r"|to be implemented|\b(?:todo|fixme|tbd|stub|placeholder)\b"
)
# In a string, `todo` may be data.
_MESSAGE = (
    r"(?i:not[\s_-]*(?:yet[\s_-]*)?implemented|unimplemented|implement me|to be implemented)"
    r"|\b(?:TODO|FIXME|TBD)\b|\btodo!|(?i:(?:panic!?|Error|Exception)\(.(?:todo|stub)\W*\))"
)
_COMMENT = r"""(?s)"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(/\*.*?\*/|(?://|#)[^\n]*)"""
_TODO_COMMENT = (
    r"\b(?:TODO|FIXME|TBD)\b|(?i:not (?:yet )?implemented|implement me|^\W*(?:todo|fixme):)"
)
_TODO_DOCSTRING = r"""[\s:]*["']{3}\s*(?:TODO|FIXME|TBD)\b"""
# How each language stops, fails or prints. Such a statement is a stub's if it has the message.
_ENDING = (
    r"(?i)(?:=>?\s*)?(?:raise|throw|return|err\b|(?:todo|unimplemented|unreachable|bail)!|todo\("
    r"|(?:std::)?(?:panic|assert|abort|die|exit|fatal|fail|error|trigger_error|warn)\w*\b"
    r"|[\w.:]*(?:print|log|puts|perror|write|warn|reject)[\w.!]*\s*\(|echo\b|(?:std::)?c(?:err|out)"
    r"|(?:msg|message)\s*=)"
)
_VALUE = (
    r"(?:-?\d[\w.]*|None|null(?:ptr)?|nil|NULL|undefined|[Tt]rue|[Ff]alse|default|\"\"|''|\[\]"
    r"|[\w.]*\{\}|\(\)|Ok\(\(\)\))"
)
# A statement that does no work.
_IDLE = (
    rf"(?:return\b)?\s*(?:{_VALUE}(?:,\s*{_VALUE})*)?|pass|\.\.\.|(?:std::)?(?:abort|exit)\(\w*\)"
    r"|(?:let )?_ = \(?[\w, ]+\)?|del [\w, ]+|void \w+|raise \w+\((?:msg|message)\)"
)
_ON_PURPOSE = (
    r"(?i)sub-?class|derived|child class|overrid|abstract|must (?:be )?(?:implement|provide|define)"
    r"|should be implemented|(?:not|n't|never) (?:be )?support|unsupported(?!Op)"
    r"|read-?only|immutable"
    r"|(?:implemented|available) (?:on|for) (?:this |windows|macos|darwin|linux|wasm)"
    r"|\breturn NotImplemented\b"
)
_ABSTRACT_MARK = r"(?i)abstract\w*|overload|singledispatch\w*"
_ABSTRACT_HOLDER = r"\b(?:abstract|interface|trait|ABC|ABCMeta|Protocol|Interface)\b"
_ABSTRACT_NAME = r"_?(?:Base|Abstract|Unimplemented)(?:[A-Z_]\w*)?|\w+(?:Base|Mixin)"


def is_stub(graph: Graph, key: SymbolId) -> bool:
    """Its text is searched first, so that ordinary code costs no tree."""
    source, symbols = graph.text(key.path), graph.facts(key.path).named.get(key.name, ())
    for symbol in (each for each in symbols if each.kind in (*facts.CALLABLE_KINDS, "property")):
        body = from_bytes(source[symbol.body : symbol.end])
        is_elided = body.rstrip().endswith("...") and _is_plain_function(graph, key.path, symbol)
        if len(body) <= _LONGEST and (is_elided or re.search(_SAYING, body)):
            statements = list(_statements(graph, key.path, symbol, body))
            said = [
                each for each in statements if re.match(_ENDING, each) and re.search(_MESSAGE, each)
            ]
            noted = map(re.compile(_TODO_COMMENT).search, re.findall(_COMMENT, body))
            is_noted = is_elided or re.match(_TODO_DOCSTRING, body) or any(noted)
            is_idle = all(each in said or re.fullmatch(_IDLE, each) for each in statements)
            if (
                (said or is_noted)
                and is_idle
                and not any(map(re.compile(_ON_PURPOSE).search, said))
            ):
                return True
    return False


def is_abstract(graph: Graph, key: SymbolId) -> bool:
    """Whether a method is there to be overridden: by its marks, its class, or a subclass."""
    from gate.graph.users import descendants

    named, (holder, _, leaf) = graph.facts(key.path).named, key.name.rpartition(".")
    marks = (part for symbol in named[key.name] for mark in symbol.decorators for part in mark)
    if any(map(re.compile(_ABSTRACT_MARK).fullmatch, marks)):
        return True
    classes = [each for each in named.get(holder, ()) if each.kind in facts.CLASS_KINDS]
    heads = (from_bytes(graph.text(key.path)[each.start : each.body]) for each in classes)
    if re.fullmatch(_ABSTRACT_NAME, holder.rpartition(".")[2]) or any(
        map(re.compile(_ABSTRACT_HOLDER).search, heads)
    ):
        return True
    heirs = descendants(graph, SymbolId(key.path, holder)) if classes else ()
    overrides = (SymbolId(path, f"{name}.{leaf}") for path, name in heirs)
    return any(e != key and e.name in graph.facts(e.path).named for e in overrides)


def _is_plain_function(graph: Graph, path: str, symbol: Symbol) -> bool:
    """Anywhere else, or on the signature's own line, a body of `...` only declares."""
    if b"\n" not in graph.text(path)[symbol.start : symbol.end].strip():
        return False
    is_top = symbol.start == 0 or graph.text(path)[symbol.start - 1] == ord("\n")
    return is_top and not symbol.decorators and not path.endswith(".pyi")


def _statements(graph: Graph, path: str, symbol: Symbol, body: str) -> Iterator[str]:
    from gate.audit.testing.source import Sources

    source = Sources(graph).get(path)
    function = source.definition(symbol) if source else None
    if source and function and function.kind == "function":
        parts = list(_flattened(function.parts[1]))
        is_documented = parts and parts[0].kind == "string" and graph.language(path).has_docstrings
        parts = parts[1:] if is_documented else parts
        # In a block, a bare name before the last statement is a cast such as `(void)weight`.
        parts = [part for part in parts if part.kind != "name" or part is parts[-1]]
        texts = [from_bytes(source.text[part.start : part.end]) for part in parts]
    else:  # with no tree, a line is a statement
        texts = [line for line in body.strip(":{} \n").splitlines() if line.strip() != "end"]
    for text in texts:
        yield re.sub(_COMMENT, lambda found: "" if found[1] else found[0], text).strip("; \t\r\n")


def _flattened(code: "Code") -> "Iterator[Code]":
    if code.kind == "block":
        yield from (each for part in code.parts for each in _flattened(part))
    elif code:
        yield code
