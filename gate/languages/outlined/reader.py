"""Symbols from a query's captures: their names, their signatures and who may see them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from gate.languages.outlined import mentions
from gate.languages.outlined.captures import Captures, Definition, Ranges
from gate.languages.outlined.table import Outlined
from gate.syntax import facts, trees
from gate.syntax.facts import NAME, OPAQUE, SYMBOL, Expr, Outline, Packed, Symbol
from gate.syntax.reader import Reader

_RUN = (*facts.CALLABLE_KINDS, *facts.TEST_KINDS, "macro")
_VALUES = ("variable", "constant", "field")
_HOLDS_METHODS = (*facts.CLASS_KINDS, "extension", "instance")
_DECORATOR = re.compile(r"@(?:\w+[.:])*(\w+)")
_OVERRIDE = re.compile(rb"\boverride\b|@impl\b")
_PADDING = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")
_LONGEST_SIGNATURE = 2000
_DEEPEST = 30


class _Around(NamedTuple):
    """A symbol or an anonymous function that encloses what follows."""

    end: int
    name: str
    kind: str
    is_local: bool
    is_public: bool


class OutlineReader(Reader):
    OUTLINED: ClassVar[Outlined]

    def read(self) -> Packed:
        self._found = found = Captures(self.language, self.parsed)
        self._by_name = {
            found.name(node): is_public
            for is_public, capture in ((True, "public.name"), (False, "private.name"))
            for node in found.nodes[capture]
        }
        self._exported = {found.name(node) for node in found.nodes["export.name"]}
        self._sections = {
            (node.parent.id if node.parent else 0, node.start_byte): is_public
            for is_public, capture in ((True, "public.rest"), (False, "private.rest"))
            for node in found.nodes[capture]
        }
        self._section_starts = sorted(self._sections)
        self._marked_parents = {
            node.parent.id: is_public
            for is_public, capture in ((True, "public.parent"), (False, "private.parent"))
            for node in found.nodes[capture]
            if node.parent
        }
        self._asides = sorted(
            (*found.nodes["decorator"], *found.nodes["docstring"]), key=lambda n: n.start_byte
        )
        symbols = list(self._read_symbols())
        imports, references = mentions.read(found, self.parsed, symbols)
        members: dict[str, dict[str, Expr]] = {"": {item.alias: OPAQUE for item in imports}}
        for symbol in symbols:
            members.setdefault(symbol.parent, {})[symbol.leaf] = (SYMBOL, symbol.name)
        inside = symbols[0].name if symbols and found.wrapper else ""
        exports: dict[str, Expr] = {
            name: (SYMBOL, inside, name) if inside else (NAME, name)
            for name in sorted(self._exported)
        }
        damage = trees.damage(self.parsed.root, self.CONTAINERS | {self.parsed.root.type})
        outline = Outline(members, exports, (), None, "", (), (), damage, "")
        if inside:
            symbols[:1] = self._around_linkage(symbols[0])
        return facts.packed(imports, outline, symbols, [tuple(row) for row in references])

    def _read_symbols(self) -> Iterator[Symbol]:
        found = self._found
        scopes = Ranges(node.byte_range for node in found.nodes["scope"])
        ignored = Ranges(node.byte_range for node in found.nodes["ignored"])
        spaces = sorted((node.start_byte, found.name(node)) for node in found.nodes["namespace"])
        stack = [_Around(len(self.source) + 1, "", "", False, True)]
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
            is_public = outer.is_public and not is_local and self._is_public(definition, outer)
            flags = facts.PUBLIC * is_public | facts.LOCAL * is_local
            flags |= facts.TEST_ONLY * (kind == "test" and self.OUTLINED.has_inline_tests)
            yield self._symbol(definition, name, outer.name, kind, flags)
            is_inner = is_local or kind in (*_RUN, *_VALUES)
            stack.append(_Around(end, name, kind, is_inner, is_public or kind == "extension"))

    def _is_public(self, definition: Definition, outer: _Around) -> bool:
        found, node, outlined = self._found, definition.node, self.OUTLINED
        if definition.kind in (*facts.TEST_KINDS, "extension", "instance"):
            return False
        if _OVERRIDE.search(self.source, definition.span[0], definition.named_at):
            return False  # without it, its base still offers the name
        if definition.leaf in self._by_name:
            return self._by_name[definition.leaf]
        if self._exported and outer.kind in ("", "module") and definition.kind != "module":
            return definition.leaf in self._exported
        names = (definition.leaf, definition.leaf.rpartition(".")[2])
        is_hidden = outlined.private and any(re.match(outlined.private, name) for name in names)
        if is_hidden or found.has("private", node):
            return False
        if any(found.has("public", part) for part in definition.parts):
            return True
        return self._marked_parents.get(node.id, self._in_section(node))

    def _in_section(self, node: Node) -> bool:
        """What the last marker among its siblings says, or else among its parent's."""
        holder = node.parent if self._sections else None
        for _ in range(2):
            if holder is None:
                break
            at = bisect_right(self._section_starts, (holder.id, node.start_byte)) - 1
            if at >= 0 and self._section_starts[at][0] == holder.id:
                return self._sections[self._section_starts[at]]
            holder = holder.parent
        return self.OUTLINED.is_public

    def _symbol(
        self, definition: Definition, name: str, parent: str, kind: str, flags: int
    ) -> Symbol:
        start, end = definition.span
        decorators, head = [], definition.node.start_byte
        first = bisect_left(self._asides, start, key=lambda node: node.start_byte)
        last = bisect_left(self._asides, definition.named_at, key=lambda node: node.start_byte)
        # Keywords that stand beside the node are part of the signature; lines above it are not.
        for part in definition.parts:
            if part.start_point[0] == definition.node.start_point[0]:
                head = min(head, part.start_byte)
        for aside in self._asides[first:last]:
            if named := _DECORATOR.match(self.text(aside)):
                decorators.append((NAME, named[1]))
            if aside.end_byte > head and not self.source[head : aside.start_byte].strip():
                head = aside.end_byte
        signature = self._signature(head, definition.body)
        skipped = self.source.count(b"\n", definition.node.start_byte, definition.named_at)
        line = definition.node.start_point[0] + 1 + skipped
        place = (line, start, definition.body, end)
        return Symbol(
            name, parent, kind, *place, signature, flags, tuple(decorators), None, OPAQUE, ()
        )

    def _signature(self, start: int, end: int) -> str:
        end = min(end, start + _LONGEST_SIGNATURE)
        text = self.source[start:end]
        first = bisect_left(self._asides, start, key=lambda node: node.start_byte)
        last = bisect_left(self._asides, end, key=lambda node: node.start_byte)
        for aside in self._asides[first:last]:
            if self._found.has("docstring", aside):
                text = text.replace(aside.text or b"", b"", 1)
        code = self.COMMENT.sub(lambda found: found[1] or " ", text.decode("utf-8", "replace"))
        return _PADDING.sub("", " ".join(code.split())).removesuffix("<-").rstrip(" ;,")

    def _around_linkage(self, module: Symbol) -> Iterator[Symbol]:
        """A module that wraps its file, in pieces, so that its imports count as the file's own."""
        start = module.start
        inside = (span for span in self._found.linkage if module.start < span[0] < module.end)
        for first, last in (*inside, (module.end, module.end)):
            if self.source[start:first].strip():
                body = min(max(module.body, start), first)
                yield module._replace(start=start, body=body, end=first)
            start = last


@cache
def reader_for(outlined: Outlined) -> type[Reader]:
    class LanguageReader(OutlineReader):
        OUTLINED = outlined
        CONTAINERS = frozenset(outlined.containers.split())
        COMMENT = re.compile(
            rf"""("(?:\\.|[^"\\\n])*"|'[^'\n]*')|(?<!\S){re.escape(outlined.comment)}[^\n]*"""
        )

    return LanguageReader
