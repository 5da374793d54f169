"""What the declared work does that other code has to follow."""

from itertools import pairwise

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Version
from gate.audit.scope.work import Work
from gate.graph.values import Object, Value, key_of
from gate.model import SymbolId, symbol_id
from gate.support import paths
from gate.syntax import conventions, facts


class Causes:
    """The symbols that the declared work renames, removes or gives a new signature."""

    def __init__(self, work: Work) -> None:
        self._diff = work.diff
        self.renamed: dict[SymbolId, SymbolId] = {}  # base to head; a move is a renaming too
        self.removed: set[SymbolId] = set()
        # By head id, from here on.
        self.reshaped: set[SymbolId] = set()
        self.awaited: set[SymbolId] = set()  # they became async, or ceased to be
        # The fields or parameters that came, went or changed.
        self.changed_keys: dict[SymbolId, set[str]] = {}
        for edit in work.declared:
            if not edit.unread or not edit.name:
                self._note(edit)
        self._new_names = set(self.renamed.values())
        leaves = {(_leaf(old), _leaf(new), "." in old.name) for old, new in self.renamed.items()}
        self.new_spelling = {old: new for old, new, _ in sorted(leaves) if old and old != new}
        self.both_spellings = {*self.new_spelling, *self.new_spelling.values()}
        self.qualifiers = {paths.stem(p) for pair in self.renamed.items() for p, _ in pair}
        self.qualifiers |= {_leaf(SymbolId(p, name.rpartition(".")[0])) for p, name in self.renamed}
        self.renamed_members = {name for *names, is_member in leaves if is_member for name in names}
        classes = (old for old, new in self.renamed.items() if self._is_type(new))
        self.renamed_types = {_leaf(target) for target in classes}
        methods = {_leaf(target) for target in self.reshaped if "." in target.name}
        # What a call on a receiver of unknown type may be taken for.
        self.reshaped_methods = methods - conventions.COMMON_METHODS

    def __bool__(self) -> bool:
        return bool(self.renamed or self.removed or self.reshaped or self.changed_keys)

    def at_head(self, target: SymbolId, is_head: bool) -> SymbolId:
        return target if is_head else self._diff.successor(target)

    def is_removed(self, value: Value, is_head: bool) -> bool:
        return not is_head and _named(value) in self.removed

    def identity(self, value: Value, is_head: bool) -> str | None:
        """One token for a renamed symbol or file, whichever of its names it goes by."""
        target = _named(value)
        now = target if is_head else target and self.renamed.get(target)
        return f"\0{symbol_id(*now)}" if now in self._new_names and now else None

    def _note(self, edit: Edit) -> None:
        if edit.old and edit.new and edit.old != edit.new:
            self.renamed[edit.old] = edit.new
        if not edit.name:
            self.removed.update([edit.key] if edit.new is None else [])
            return
        old = edit.old and self._diff.before[edit.old.path]
        new = edit.new and self._diff.after[edit.new.path]
        version = new or old
        assert version
        symbol = version.symbol(edit.name)
        owner = self.at_head(SymbolId(edit.path, symbol.parent), edit.new is not None)
        is_constructor = version.language.constructs(symbol)
        if edit.new is None and not is_constructor:
            self.removed.add(edit.key)
        if edit.reshaped or not (old and new):
            if is_constructor:
                self.reshaped.update([owner] if symbol.parent else [])
            elif symbol.parent and symbol.kind in ("field", "property", "constant", "method"):
                self.changed_keys.setdefault(owner, set()).add(symbol.leaf)
            if symbol.kind in ("field", "property") and self._is_record(owner):
                self.reshaped.add(owner)
        if old and new and edit.old:
            self._note_signature(edit, old, edit.old.name, new)

    def _note_signature(self, edit: Edit, old: Version, old_name: str, new: Version) -> None:
        before, after = old.symbol(old_name), new.symbol(edit.name)
        names = [{each.name for each in symbol.parameters or ()} for symbol in (before, after)]
        if after.kind == "type" and edit.rewritten:
            names = [_fields(old, old_name), _fields(new, edit.name)]
        if edit.reshaped:
            self.reshaped.add(edit.key)
        if names[0] != names[1]:
            self.changed_keys.setdefault(edit.key, set()).update(names[0] ^ names[1])
        if (before.flags ^ after.flags) & facts.ASYNC:
            self.awaited.add(edit.key)

    def _is_type(self, target: SymbolId) -> bool:
        return any(s.kind in (*facts.CLASS_KINDS, "type") for s in self._definitions(target))

    def _is_record(self, target: SymbolId) -> bool:
        return any(s.flags & facts.RECORD for s in self._definitions(target))

    def _definitions(self, target: SymbolId) -> list[facts.Symbol]:
        return self._diff.head.facts(target.path).named.get(target.name, [])


def _fields(version: Version, alias: str) -> set[str]:
    """The property names in a type alias, which are not symbols themselves."""
    pairs = pairwise(version.body_tokens(alias))
    return {name for name, after in pairs if after in (":", "?") and name != "?"}


def _named(value: Value) -> SymbolId | None:
    """An instance is not its class."""
    return None if isinstance(value, Object) else key_of(value)


def _leaf(target: SymbolId) -> str:
    return target.name.rpartition(".")[2]
