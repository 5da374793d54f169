"""Which names a Python module offers, and which of them are public."""

import re

from tree_sitter import Node

from gate.syntax import facts
from gate.syntax.facts import OPAQUE
from gate.syntax.module_reader import ModuleReader
from gate.syntax.reader import Draft
from gate.syntax.scopes import settle
from gate.syntax.trees import Span, operands

_NAME_TEST = re.compile(r"""\w+ (?:==|in (?=[(\[{]))([\s(\[{]*(?:["']\w+["'][\s,]*)+[)\]}]?)""")
_PREAMBLE = ("string", "import_statement", "import_from_statement")
_INCIDENTAL = frozenset({"getLogger", "get_logger", "TypeVar", "ParamSpec", "TypeVarTuple"})


class Exports:
    """What a module's `__all__` and `__getattr__` say of its names."""

    def __init__(self, file: ModuleReader) -> None:
        self._file = file
        self._listed: list[str] | None = None
        self._is_computed = False  # `__all__` is, in part
        self._lazy_names: list[str] | None = None  # all that `__getattr__` answers to

    @property
    def listed(self) -> tuple[str, ...] | None:
        """`__all__`, if it is there and written out in full."""
        return None if self._listed is None or self._is_computed else tuple(self._listed)

    def extend_all(self, names: list[str | None]) -> None:
        """Add to `__all__`. None stands for something that is computed."""
        self._is_computed = self._is_computed or None in names
        self._listed = [*(self._listed or ()), *filter(None, names)]

    def read_getattr(self, body: Node) -> None:
        """Take the names of a `__getattr__` that compares with literals, and raises for others."""
        self._lazy_names = None
        *statements, last = operands(body) or [body]
        found: list[str] = []
        for statement in (s for s in statements if s.type not in _PREAMBLE):
            if statement.type != "if_statement":
                return
            for clause in (statement, *statement.children_by_field_name("alternative")):
                condition = self._file.text(clause.child_by_field_name("condition"))
                if not (tested := _NAME_TEST.fullmatch(condition)):
                    return
                found += re.findall(r"\w+", tested[1])
        if found and last.type == "raise_statement":
            self._lazy_names = found

    def finish(self, drafts: dict[str, Draft], scripts: list[Span]) -> None:
        """Mark the public symbols. `scripts` are the blocks that run only as `__main__`."""
        file, module, listed = self._file, self._file.module, self.listed
        if self._lazy_names is not None:
            module.names = dict.fromkeys(self._lazy_names, OPAQUE) | module.names
        elif "__getattr__" in module.names:
            file.doubt = "defines `__getattr__`"
        if "__path__" in module.names:
            file.doubt = "extends its own `__path__`"
        for draft in file.drafts:
            if draft.flags & facts.LOCAL or any(a <= draft.start < b for a, b in scripts):
                continue
            leaf = draft.name.rpartition(".")[2]
            if draft.parent:
                is_public = leaf[:1] != "_" and drafts[draft.parent].flags & facts.PUBLIC
            elif listed is not None:
                is_public = leaf in listed
            else:
                is_public = leaf[:1] != "_" and _INCIDENTAL.isdisjoint(settle(draft.value))
            draft.flags |= facts.PUBLIC if is_public else 0
