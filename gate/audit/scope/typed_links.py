"""Follow-on edits to imports, where an import may only make names visible."""

from gate.audit.diff.edit import Edit
from gate.audit.diff.version import Link
from gate.audit.scope.links import Links
from gate.audit.scope.work import Work
from gate.graph.graph import Graph
from gate.graph.values import Definition, Module, Value, exists
from gate.syntax import facts


class TypedLinks(Links):
    def __init__(self, work: Work, edit: Edit) -> None:
        super().__init__(work, edit)
        self._has_work = any(
            key[0] in (self.path, self.old_path) for key in (*work.new_keys, *work.old_keys)
        )

    def needs(self, link: Link) -> bool:
        link = _as_bound(self.head, self.path, link)
        if link.manner[0] == "package":
            return not self.old_path
        if link.name == "*" and not link.exported:
            return (self._has_work or self._follows_a_file()) and self._changes_no_meaning()
        if any(self._has_moved(lost, link) for lost in self.edit.lost):
            return True
        value = self.head.names.evaluate(self.path, link.expr)
        if isinstance(value, Module) and (
            self.work.covers(value, at_head=True) or self._comes_or_goes(value, at_head=True)
        ):
            return self._changes_no_meaning()
        if self._is_reached(value, at_head=True):
            return self._changes_no_meaning() and not self._rebinds(link, value)
        return super().needs(link)

    def drops(self, link: Link) -> bool:
        link = _as_bound(self.base, self.old_path, link)
        if link.manner[0] == "package":
            return not self.path
        if link.name == "*" and not link.exported:
            return (self._has_work or self._follows_a_file()) and self._changes_no_meaning()
        if any(self._has_moved(link, gained) for gained in self.edit.gained):
            return True
        value = self.base.names.evaluate(self.old_path, link.expr)
        if isinstance(value, Module) and self._comes_or_goes(value, at_head=False):
            return True
        is_unused = self._is_reached(value, at_head=False) and self._changes_no_meaning()
        if self.path and not self._uses(link):  # a use in a doc comment is among no tokens
            is_unused |= any(
                facts.is_named(use.expr) and use.expr[1] == link.name
                for use in self.base.facts(self.old_path).references
                if (self.old_path, use.owner) in self.work.old_keys
            )
        return is_unused or super().drops(link)

    def _comes_or_goes(self, module: Module, at_head: bool) -> bool:
        """Whether a module's file is added or removed in scope, as one of tests may be."""
        path = module.located.path
        keys, other = (
            (self.work.new_keys, self.base) if at_head else (self.work.old_keys, self.head)
        )
        return (path, "") in keys and path not in other.snapshot.entries

    def _passes_on(self, link: Link) -> bool:
        return link.exported or super()._passes_on(link)

    def _rebinds(self, link: Link, value: Value) -> bool:
        if not (link.exported and self.old_path and link.name != "*"):
            return super()._rebinds(link, value)
        before = self.base.names.top(self.old_path, link.name)
        return exists(before) and not self.work.is_same(before, value)

    def _has_moved(self, lost: Link, gained: Link) -> bool:
        """Whether two imports name a package before and after the declared work moved it."""
        old, new = (
            set(graph.names.lookup(graph.language(path)).depended_on(path, link.expr, 1))
            for graph, path, link in (
                (self.base, self.old_path, lost),
                (self.head, self.path, gained),
            )
        )
        moves = ((e.old[0], e.new[0]) for e in self.work.declared if e.old and e.new and not e.name)
        is_alike = lost.manner == gained.manner and lost.exported == gained.exported
        return is_alike and any(was in old - new and now in new for was, now in moves)

    def _is_reached(self, value: object, at_head: bool) -> bool:
        """Work in scope may use what is imported without naming it, as it does a trait's method."""
        graph, path = (self.head, self.path) if at_head else (self.base, self.old_path)
        keys = self.work.new_keys if at_head else self.work.old_keys
        return isinstance(value, Definition) and any(
            use.target[0] == value.path and use.target[1].startswith(f"{value.name}.")
            for reference in graph.facts(path).references
            if (path, reference.owner) in keys
            for use in graph.uses(path, reference)
        )

    def _follows_a_file(self) -> bool:
        """Whether the file depends on declared work that has moved."""
        moved = {
            edit.path
            for edit in self.work.declared
            if edit.old and edit.new and edit.old[0] != edit.path
        }
        return bool(moved and self.path) and any(
            e.target in moved for e in self.head.imports(self.path)
        )

    def _changes_no_meaning(self) -> bool:
        """Whether all the code that is not in scope still names what it did."""
        if not (self.path and self.old_path):
            return True
        for reference in self.head.facts(self.path).references:
            if (self.path, reference.owner) not in self.work.new_keys and reference.written == 1:
                before = self.base.names.evaluate(self.old_path, reference.expr[:2])
                after = self.head.names.evaluate(self.path, reference.expr[:2])
                is_ours = isinstance(before, Definition) or isinstance(after, Definition)
                if is_ours and not self.work.is_same(before, after):
                    return False
        return True


def _as_bound(graph: Graph, path: str, link: Link) -> Link:
    lookup = graph.names.lookup(graph.language(path))
    return link._replace(name=lookup.import_name(path, link.expr, link.name, link.manner[0]))
