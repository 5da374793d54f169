"""What a change to Go affects, beyond the uses of the symbols that it edits."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gate.graph.values import Foreign, Object, Value
from gate.support import paths
from gate.syntax.language import Affected

if TYPE_CHECKING:
    from gate.languages.go.resolve.lookup import GoLookup


class Changes:
    """Compares the packages and types of two snapshots."""

    def __init__(self, base: "GoLookup", head: "GoLookup") -> None:
        self._base, self._head = base, head

    def affected(self, changed: Sequence[str]) -> Affected:
        modules = self._head.file_imports.modules
        is_configured = any(map(self._head.language.settings.search, changed))
        if is_configured and self._base.file_imports.modules.layout != modules.layout:
            return Affected(folders=frozenset([""]))
        files = [path for path in changed if path.endswith(".go")]
        folders = {paths.parent(path) for path in files if self._is_regrouped(path)}
        words = {word for path in files for word in self._hidden_members(path)}
        words.update(word for folder in folders for word in modules.spellings(folder))
        beside = (path for folder in folders for path in self._head.packages.headers(folder))
        return Affected(frozenset(beside), frozenset(words))

    def _is_regrouped(self, path: str) -> bool:
        """Whether a file's package came, went or was renamed, or the file changed its builds."""
        folder = paths.parent(path)
        old, new = (side.packages.headers(folder).get(path) for side in (self._base, self._head))
        if old and new and (old.package, old.constraint) != (new.package, new.constraint):
            return True
        return self._base.packages.name(folder) != self._head.packages.name(folder)

    def _hidden_members(self, path: str) -> Iterator[str]:
        """With `type List []Item` changed, `load()[0].Price` names nothing that has."""
        base, head, pending = self._base, self._head, list[Value]()
        for symbol in base.sources.facts(path).symbols:
            if symbol.kind == "type" and (now := head.sources.facts(path).named.get(symbol.name)):
                before = base.value_in(path, symbol.value, None)
                pending += [before] if before != head.value_in(path, now[0].value, None) else []
        seen: set[Value] = set()
        while pending and len(seen) < 1000:
            value = pending.pop()
            if isinstance(value, Object | Foreign) and value not in seen:
                seen.add(value)
                pending += [*value.arguments, base.members.underlying(value)]
                if isinstance(value, Foreign):
                    yield from value.name.split(" ")[1:]
                else:
                    for entry in filter(None, base.lineage(value.path, value.name).classes):
                        yield from base.members_of(*entry)
