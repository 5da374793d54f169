"""Which symbols name each import, and each other symbol of their file.

Nothing is resolved beyond the file. These facts let scope tell that an added import or helper
serves the declared work.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.languages.outlined.captures import Captures, Ranges, Statement, is_comment
from gate.support.text import from_bytes, to_bytes
from gate.syntax.facts import NAME, SYMBOL, Expr, Import, Reference, Symbol
from gate.syntax.trees import Parsed

_ANYTHING = "(any name)"  # what an import binds where its words do not say
_WORD = re.compile(rb"[\w\x80-\xff]+")
_QUALIFIER = re.compile(rb"(?:([\w.]*)[?!&]?(?:\.|::|(?<=\w):|->))\Z")
_SELVES = ("self", "this", "Self")
_PROSE = re.compile(r"string|heredoc|content|comment|literal|text")


def read(
    found: Captures, parsed: Parsed, symbols: Sequence[Symbol]
) -> tuple[list[Import], list[Reference]]:
    linkage = set(found.linkage)
    statements = [s for s in found.statements("import") if s.node.byte_range in linkage]
    imports = [item for statement in statements for item in _imports(found, statement)]
    mentions = _Mentions(parsed, symbols, Ranges(linkage))
    paths = {_from_path(found.name(n)) for s in statements for n in s.names.get("import.path", ())}
    mentions.read({item.alias for item in imports}, paths)
    return imports, list(mentions.found.values())


def _imports(found: Captures, statement: Statement) -> Iterator[Import]:
    node, names = statement.node, statement.names
    aliases = [found.name(name) for name in names.get("import.name", ())]
    aliases += [_from_path(found.name(path)) for path in names.get("import.path", ())]
    # The statement's other words stand for the module, so that a name can come or go alone.
    module = " ".join(word for word in _words(found, node) if word not in aliases)
    for alias in dict.fromkeys(aliases or [_ANYTHING]):
        line = node.start_point[0] + 1
        yield Import(module, "", alias, line, *node.byte_range, "deferred", 0, "", "always")


def _words(found: Captures, node: Node) -> list[str]:
    code = [child for child in node.children if not is_comment(child)]
    return re.findall(r"\w+", " ".join(map(found.text, code or [node])))


def _from_path(path: str) -> str:
    """The name that a path most likely defines: `TaxRate` for `shop/tax_rate`."""
    words = re.split("[_-]", re.split("[./]", path.removesuffix(".rb"))[-1])
    return "".join(word[:1].upper() + word[1:] for word in words) or _ANYTHING


class _Mentions:
    """Finds the words that name a file's own symbols and imports, one for each user."""

    def __init__(self, parsed: Parsed, symbols: Sequence[Symbol], linkage: Ranges) -> None:
        self._source, self._root, self._linkage = parsed.source, parsed.root, linkage
        self._symbols = symbols
        self._starts = [symbol.start for symbol in symbols]
        self._names = {symbol.name for symbol in symbols}
        self._outer: list[int] = []  # the index of each symbol's parent
        for index, symbol in enumerate(symbols):
            self._outer.append(self._holder(index - 1, symbol.start))
        self.found: dict[tuple[str, Expr], Reference] = {}

    def read(self, aliases: set[str], paths: set[str]) -> None:
        """`paths` are the aliases that are only guessed from a path, and so may be in any case."""
        for symbol in self._symbols if _ANYTHING in aliases else ():
            self._add((NAME, _ANYTHING), symbol.name, symbol.line, symbol.start, symbol.start)
        leaves = {name.rpartition(".")[2] for name in self._names}
        leaves |= {symbol.leaf for symbol in self._symbols if symbol.leaf[:1] == "."}
        by_word: dict[bytes, list[tuple[str, int]]] = {}
        for name in sorted(leaves | aliases):
            if " " not in name and (word := _WORD.search(to_bytes(name))):
                by_word.setdefault(word[0], []).append((name, word.start()))
        loose = {to_bytes(path).lower(): path for path in paths}
        for word in _WORD.finditer(self._source):
            for name, offset in by_word.get(word[0], ()):
                if self._source.startswith(to_bytes(name), word.start() - offset):
                    self._mention(name, word.start() - offset, name in aliases)
            if loose and (alias := loose.get(word[0].lower().rpartition(b"_")[2])):
                self._mention(alias, word.start(), True)

    def _mention(self, name: str, start: int, is_import: bool) -> None:
        index = self._holder(bisect_right(self._starts, start) - 1, start)
        owner = self._symbols[index] if index >= 0 else None
        target = None if is_import else self._target(name, start, owner)
        expr, user = (SYMBOL, target) if target else (NAME, name), owner.name if owner else ""
        if (user, expr) in self.found or not (target or is_import) or start in self._linkage:
            return
        end = start + len(to_bytes(name))
        node = self._root.descendant_for_byte_range(start, start + 1)
        if node is None or is_comment(node) or node.type == "comment_content":
            return
        if is_import or (node.end_byte == end and not _PROSE.search(node.type)):
            self._add(expr, user, node.start_point[0] + 1, start, end)

    def _add(self, expr: Expr, owner: str, line: int, start: int, end: int) -> None:
        self.found.setdefault((owner, expr), Reference(expr, 1, owner, line, start, end, 0))

    def _holder(self, index: int, position: int) -> int:
        while index >= 0 and self._symbols[index].end <= position:
            index = self._outer[index]
        return index

    def _target(self, name: str, start: int, owner: Symbol | None) -> str | None:
        """The symbol that a name means, looking outwards from where it stands."""
        before = self._source[max(0, start - 80) : start]
        is_step = before.endswith((b".", b":", b"->")) and not before.endswith(b"..")
        qualified = _QUALIFIER.search(before) if is_step else None
        qualifier = from_bytes(qualified[1]) if qualified else None
        if qualifier == "":
            return None
        if qualifier and qualifier.islower() and name[0].isupper() and before.endswith(b":"):
            qualifier = None  # a variable and its type
        if qualifier and qualifier not in _SELVES:
            name = f"{qualifier}.{name}"
        is_plain = owner and not qualifier and name.islower() and name in owner.signature
        if owner and is_plain and re.search(rf"[(,\s]{re.escape(name)}\s*[,:=)]", owner.signature):
            return None  # a parameter
        holder = owner.name if owner else ""
        while (full := f"{holder}.{name}" if holder else name) not in self._names:
            if not holder:
                return None
            holder = holder.rpartition(".")[0]
        if holder.rpartition(".")[2] == name:
            full = holder  # a class, and not its constructor
        return None if owner and full == owner.name else full
