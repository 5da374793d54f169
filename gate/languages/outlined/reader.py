"""Symbols from a query's captures: their names, their signatures and who may see them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Node

from gate.languages.outlined import mentions
from gate.languages.outlined.captures import Captures, Definition, Ranges
from gate.languages.outlined.table import OUTLINED_LANGUAGES
from gate.languages.outlined.visibility import Visibility
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr, Outline, Packed, Symbol
from gate.syntax.language import Language
from gate.syntax.reader import Reader

_RUN = (*facts.CALLABLE_KINDS, *facts.TEST_KINDS, "macro")
_VALUES = ("variable", "constant", "field")
_HOLDS_METHODS = (*facts.CLASS_KINDS, "extension", "instance")
_COMMENT = r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*')|(?<!\S)%s[^\n]*"""  # as `Reader.COMMENT`
_START = attrgetter("start_byte")
_DECORATOR = re.compile(r"@(?:\w+[.:])*(\w+)")
_PADDING = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")
_LONGEST_SIGNATURE = 2000
_DEEPEST = 30


class _Enclosing(NamedTuple):
    """A symbol or an anonymous function that encloses what follows."""

    end: int
    name: str
    kind: str
    is_local: bool
    is_public: bool


class OutlineReader(Reader):
    """Reads a file by its language's query alone, with no scopes and no resolution."""

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self._outlined = outlined = next(o for o in OUTLINED_LANGUAGES if o.name == language.name)
        self._found = found = Captures(language, parsed)
        self._visibility = Visibility(outlined, found, self.source)
        self._comment = re.compile(_COMMENT % re.escape(outlined.comment))
        self._asides = sorted((*found.nodes["decorator"], *found.nodes["docstring"]), key=_START)

    def read(self) -> Packed:
        found = self._found
        symbols = list(self._read_symbols())
        imports, references = mentions.read(found, self.parsed, symbols)
        members: dict[str, dict[str, Expr]] = {"": {item.alias: OPAQUE for item in imports}}
        for symbol in symbols:
            members.setdefault(symbol.parent, {})[symbol.leaf] = facts.of_symbol(symbol.name)
        inside = symbols[0].name if symbols and found.wrapper else ""
        exports: dict[str, Expr] = {
            name: facts.of_symbol(inside, name) if inside else facts.of_name(name)
            for name in sorted(self._visibility.exported)
        }
        containers = frozenset((self.parsed.root.type, *self._outlined.containers.split()))
        outline = Outline(members, exports, damage=trees.damage(self.parsed.root, containers))
        if inside:
            symbols[:1] = self._around_linkage(symbols[0])
        return facts.packed(imports, outline, symbols, [tuple(row) for row in references])

    def _read_symbols(self) -> Iterator[Symbol]:
        found = self._found
        scopes = Ranges(node.byte_range for node in found.nodes["scope"])
        ignored = Ranges(node.byte_range for node in found.nodes["ignored"])
        spaces = sorted((node.start_byte, found.name(node)) for node in found.nodes["namespace"])
        stack = [_Enclosing(len(self.source) + 1, "", "", False, True)]
        for definition in found.definitions:
            start, end = definition.span
            while stack[-1].end <= start:
                stack.pop()
            outer, kind, leaf = stack[-1], definition.kind, definition.leaf
            is_local = outer.is_local or start in scopes
            is_noise = (is_local and kind in _VALUES) or definition.named_at in ignored
            if is_noise or end > outer.end or len(stack) > _DEEPEST:
                continue
            if outer.kind in _HOLDS_METHODS:
                kind = {"function": "method", "variable": "field"}.get(kind, kind)
            space = bisect_left(spaces, (start, ""))
            holder = outer.name or (spaces[space - 1][1] if space else "")
            name = f"{holder}.{leaf}" if holder else leaf
            is_seen = outer.is_public and not is_local
            is_public = is_seen and self._visibility.is_public(definition, outer.kind)
            flags = facts.PUBLIC * is_public | facts.LOCAL * is_local
            flags |= facts.TEST_ONLY * (kind == "test" and self._outlined.has_inline_tests)
            yield self._symbol(definition, name, outer.name, kind, flags)
            is_inner = is_local or kind in (*_RUN, *_VALUES)
            stack.append(_Enclosing(end, name, kind, is_inner, is_public or kind == "extension"))

    def _symbol(
        self, definition: Definition, name: str, parent: str, kind: str, flags: int
    ) -> Symbol:
        start, end = definition.span
        decorators, head = [], definition.node.start_byte
        # Keywords that stand beside the node are part of the signature; lines above it are not.
        for part in definition.parts:
            if part.start_point[0] == definition.node.start_point[0]:
                head = min(head, part.start_byte)
        for aside in self._asides_between(start, definition.named_at):
            if named := _DECORATOR.match(self.text(aside)):
                decorators.append(facts.of_name(named[1]))
            if aside.end_byte > head and not self.source[head : aside.start_byte].strip():
                head = aside.end_byte
        signature = self.signature(head, definition.body)
        skipped = self.source.count(b"\n", definition.node.start_byte, definition.named_at)
        line = definition.node.start_point[0] + 1 + skipped
        place = (line, start, definition.body, end)
        return Symbol(
            name, parent, kind, *place, signature, flags, tuple(decorators), None, OPAQUE, ()
        )

    def signature(self, start: int, end: int) -> str:
        end = min(end, start + _LONGEST_SIGNATURE)
        text = self.source[start:end]
        for aside in self._asides_between(start, end):
            if self._found.has("docstring", aside):
                text = text.replace(aside.text or b"", b"", 1)
        code = self._comment.sub(lambda found: found[1] or " ", text.decode("utf-8", "replace"))
        return _PADDING.sub("", " ".join(code.split())).removesuffix("<-").rstrip(" ;,")

    def _asides_between(self, start: int, end: int) -> list[Node]:
        """The decorators and docstrings that begin in a range."""
        first, last = (bisect_left(self._asides, at, key=_START) for at in (start, end))
        return self._asides[first:last]

    def _around_linkage(self, module: Symbol) -> Iterator[Symbol]:
        """A module that wraps its file, in pieces, so that its imports count as the file's own."""
        start = module.start
        inside = (span for span in self._found.linkage if module.start < span[0] < module.end)
        for first, last in (*inside, (module.end, module.end)):
            if self.source[start:first].strip():
                body = min(max(module.body, start), first)
                yield module._replace(start=start, body=body, end=first)
            start = last
