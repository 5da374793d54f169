"""The config's `[[label]]` patterns, applied to symbols. They never add or remove an edge."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.specs.policy.config import Label, first_match
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.facts import Expr, Symbol

_DECORATOR = re.compile(r"@\s*([\w$.]+)")
_FIRST_TEXT = r"""\s*\(\s*+(?:\w+\s*[=:]\s*+)?[\[{]?\s*[A-Za-z@]{0,2}(["'`])((?>\\.|(?!\1).)*+)\1"""
_MOST_DETAIL = 200


class Labelled(NamedTuple):
    """A label that a symbol bears, and the detail that its pattern picked out."""

    label: str
    detail: str  # the text that leads the decorator's or the call's arguments, such as a URL


Labels = dict[SymbolId, list[Labelled]]


def labelled(graph: Graph, rules: Sequence[Label]) -> Labels:
    """Every symbol that has a label. Only files that hold a pattern's words are parsed."""
    found: dict[SymbolId, set[Labelled]] = {}
    for rule in rules:
        for key, details in _fitting(graph, rule):
            marks = (Labelled(rule.name, detail[:_MOST_DETAIL]) for detail in details or [""])
            found.setdefault(graph.names.declarations(*key)[0], set()).update(marks)
    return {key: sorted(marks) for key, marks in sorted(found.items())}


def _fitting(graph: Graph, rule: Label) -> Iterator[tuple[SymbolId, list[str]]]:
    passed = _passed(graph, rule.passed_to) if rule.passed_to else None
    files: Iterable[str] = graph.keys if passed is None else {path for path, _ in passed}
    files = [path for path in files if not rule.path or first_match(rule.path, path) is not None]
    files = _holding(graph, rule.decorator, _holding(graph, rule.symbol, files))
    graph.load(files)
    for path in files:
        for symbol in graph.facts(path).symbols:
            key = SymbolId(path, symbol.name)
            decorated = _decorated(graph, path, symbol, rule.decorator) if rule.decorator else []
            is_only_by_path = not (rule.symbol or rule.decorator or rule.base or rule.passed_to)
            if (
                not (is_only_by_path and symbol.flags & facts.LOCAL)
                and (not rule.symbol or _fits(rule.symbol, symbol.name))
                and (not rule.decorator or decorated)
                and (passed is None or key in passed)
                and (not rule.base or _inherits(graph, key, rule.base))
            ):
                yield (key, list(filter(None, (*decorated, *(passed[key] if passed else ())))))


def _fits(patterns: tuple[str, ...], name: str) -> bool:
    return _compiled(patterns).search(name) is not None


@cache
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern is the last parts of a dotted name. Its `*` stays within one part."""
    choices = ("[^.]*".join(map(re.escape, re.split(r"\*+", _dotted(p)))) for p in patterns)
    return re.compile(rf"(?:^|\.)(?:{'|'.join(choices)})\Z")


def _dotted(name: str) -> str:
    return re.sub(r"::|->|\\|\?\.", ".", name.removeprefix("@").removesuffix("()"))


def _holding(graph: Graph, patterns: tuple[str, ...], files: list[str]) -> list[str]:
    words = [_dotted(pattern).rpartition(".")[2] for pattern in patterns]
    is_plain = words and all(re.fullmatch(r"\w+", word) and word != "default" for word in words)
    return graph.containing(words, files) if is_plain else files


def _names_in(expr: Expr) -> str:
    return _dotted(".".join(filter(facts.is_name, expr[1:])))


def _decorated(graph: Graph, path: str, symbol: Symbol, patterns: tuple[str, ...]) -> list[str]:
    """The detail of each decorator, annotation or attribute that fits."""
    if not symbol.decorators:
        return []
    head = from_bytes(graph.text(path)[symbol.start : symbol.body])
    # The facts give a local variable's value, where a pattern may give its name.
    written = _DECORATOR.findall(head)[: len(symbol.decorators)]
    names = {*map(_names_in, symbol.decorators), *written}
    leaves = sorted({name.rpartition(".")[2] for name in names if _fits(patterns, name)})
    calls = (re.finditer(rf"\b{re.escape(leaf)}{_FIRST_TEXT}", head) for leaf in leaves)
    return [call[2] for found in calls for call in found] or [""] * len(leaves)


def _inherits(graph: Graph, key: SymbolId, patterns: tuple[str, ...]) -> bool:
    """By any base's own name, or the name that it is written with, at any remove."""
    if not any(symbol.bases for symbol in graph.facts(key[0]).named[key[1]]):
        return False
    classes = list(filter(None, graph.names.lineage(*key).classes))
    names = [name for _, name in classes[1:]]
    for path, name in classes:
        found = graph.facts(path)
        for base in (base for symbol in found.named.get(name, ()) for base in symbol.bases):
            plain = base[: base.index(facts.INSTANCE)] if facts.INSTANCE in base else base
            imported = found.outline.members[""].get(plain[1], plain[:2])
            names += _names_in(plain), _names_in((*imported, *plain[2:]))
    return any(_fits(patterns, name) for name in names)


def _passed(graph: Graph, patterns: tuple[str, ...]) -> dict[SymbolId, list[str]]:
    """The functions and classes that are arguments of a call that fits, with its detail."""
    from gate.explore import syntax

    found: dict[SymbolId, list[str]] = {}
    files = _holding(graph, patterns, list(graph.keys))
    graph.load(files)
    for path in files:
        root, text = syntax.tree_of(graph, path), graph.text(path)
        for reference in graph.facts(path).references:
            for call, arguments in syntax.receiving(root, reference.start, reference.end):
                callee = from_bytes(text[call.start_byte : arguments.start_byte])
                if _fits(patterns, _dotted(re.sub(r"^new\s|\s|<[^<>]*>$", "", callee))):
                    given = from_bytes(text[arguments.start_byte : arguments.end_byte])
                    detail = re.match(_FIRST_TEXT, given)
                    for key in _handed_over(graph, path, reference):
                        found.setdefault(key, []).append(detail[2] if detail else "")
                    break
    return found


def _handed_over(graph: Graph, path: str, reference: facts.Reference) -> list[SymbolId]:
    """The last symbol that a reference names without calling: the class in `View.as_view()`."""
    named = [use.target for use in graph.uses(path, reference) if not use.is_call][-1:]
    kinds = facts.CALLABLE_KINDS | {"class"}
    return [
        SymbolId(file, name)
        for file, name in named
        if any(symbol.kind in kinds for symbol in graph.facts(file).named.get(name, ()))
    ]
