"""The edits that are known to be in scope so far, and questions that each follow-on rule asks."""

from collections.abc import Iterable

from gate.audit.diff.edit import Edit
from gate.audit.diff.symbols import Diff
from gate.audit.diff.version import Version
from gate.audit.scope.declared import Declared, is_nested
from gate.graph.values import Definition, Module, Object, Value, exists
from gate.model import SymbolId
from gate.syntax import tokens


class Work:
    def __init__(self, diff: Diff, scope: Declared, declared: Iterable[Edit]) -> None:
        self.diff = diff
        self.scope = scope
        self.declared = [edit for edit in declared if edit.kind != "cosmetic"]
        self.edits: list[Edit] = []
        self.old_keys: set[SymbolId] = set()
        self.new_keys: set[SymbolId] = set()
        self._words: dict[tuple[bool, SymbolId], set[str]] = {}
        for edit in self.declared:
            self.accept(edit)

    def accept(self, edit: Edit) -> None:
        self.edits.append(edit)
        self.old_keys.update([edit.old] if edit.old else [])
        self.new_keys.update([edit.new] if edit.new else [])

    def version(self, path: str, at_head: bool) -> Version | None:
        return (self.diff.after if at_head else self.diff.before).get(path)

    def words(self, key: SymbolId, at_head: bool) -> set[str]:
        """The identifiers in a symbol's own code, its own name aside."""
        if (at_head, key) not in self._words:
            version = self.version(key[0], at_head)
            found = version.tokens(key[1]) if version else []
            leaf = key[1].rpartition(".")[2]
            if leaf in found:
                found.remove(leaf)
            self._words[at_head, key] = tokens.words(found)
        return self._words[at_head, key]

    def mentions(self, word: str, path: str | None, at_head: bool) -> bool:
        """Whether code that is in scope, and changed, holds a word: in one file, or in any."""
        keys = self.new_keys if at_head else self.old_keys
        return any(word in self.words(key, at_head) for key in keys if path in (None, key[0]))

    def others_use(self, name: str, path: str) -> bool:
        """Whether head code in a file, other than what is in scope, uses one of its top names."""
        return any(
            reference.expr[1] == name and (path, reference.owner) not in self.new_keys
            for reference in self.diff.head.facts(path).references
        )

    def others_relied_on(self, name: str, old_path: str, path: str) -> bool:
        """Whether such code uses a name that the file used before, with its earlier meaning."""
        was_there = self.diff.base.containing([name], [old_path])
        return bool(was_there) and self.others_use(name, path)

    def covers(self, value: Value, at_head: bool) -> bool:
        """Whether a value is a symbol or module that the declared work changes or names."""
        if isinstance(value, Module):
            return any(not grant.symbols for grant in self.scope.grants(value.located.path or ""))
        if not isinstance(value, Definition):
            return False
        whole_file = any(not grant.symbols for grant in self.scope.grants(value.path))
        named = any(is_nested(value.name, name) for name in self.scope.symbols(value.path))
        return whole_file or named or value.key in (self.new_keys if at_head else self.old_keys)

    def is_same(self, before: Value, after: Value) -> bool:
        """Whether a value of the head is one of the base, wherever it has moved."""
        if isinstance(before, Definition) and isinstance(after, Definition):
            return self.diff.successors.get(before.key, before.key) == after.key
        if isinstance(before, Module) and isinstance(after, Module):
            path = after.located.path
            return path is not None and self.diff.base_path(path) == before.located.path
        return False

    def shadows(self, edit: Edit) -> bool:
        """Whether an added symbol takes over a name that other code uses."""
        path, name = edit.key
        symbol = self.diff.head.facts(path).named[name][0]
        old_path, base = self.diff.base_path(path), self.diff.base
        if old_path is None or base.key(old_path) is None:
            return False
        if not symbol.parent:
            was_bound = (
                exists(base.names.top(old_path, name))
                or name in base.language(old_path).ambient_names
            )
            return was_bound and "." not in name and self.others_relied_on(name, old_path, path)
        holder = self.diff.predecessors.get(
            SymbolId(path, symbol.parent), SymbolId(old_path, symbol.parent)
        )
        if not base.names.is_class(Definition(*holder)):
            return False
        is_special = symbol.leaf.startswith("__") and symbol.leaf.endswith("__")
        is_implicit = is_special or base.language(old_path).constructs(symbol)
        return is_implicit or exists(
            base.names.member(old_path, Object(*holder, "exact"), symbol.leaf)
        )
