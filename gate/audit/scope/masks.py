"""One version of a symbol's code, with whatever merely follows the declared work masked."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gate.audit.diff.version import Version, without_overlaps
from gate.audit.scope.causes import Causes
from gate.graph.values import UNKNOWN, Definition, Module, Unknown, Value, imported
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Reference
from gate.syntax.sites import Mask, Sites
from gate.syntax.tokens import Hole


class _Step(NamedTuple):
    """One step of a reference, resolved."""

    sites: Sites
    position: int
    trace: list[Value]  # the value at each step of the reference, as far as it resolves
    targets: set[SymbolId]  # what it names or calls, by head id

    @property
    def name(self) -> str:
        return self.sites.reference.expr[self.position]

    @property
    def is_traced(self) -> bool:
        return self.position <= len(self.trace)

    @property
    def value(self) -> Value:
        return self.trace[self.position - 1] if self.is_traced else UNKNOWN


class Masked:
    """A symbol's tokens on one side. This says what to mask; the language's `Sites` say where."""

    def __init__(self, causes: Causes, version: Version, owner: str, is_head: bool) -> None:
        self._causes, self._version, self._owner, self._is_head = causes, version, owner, is_head
        self._graph = version.graph
        self.followed: set[str] = set()  # the names of what it follows
        self.wildcards: dict[str, list[list[str]]] = {}
        references = version.facts.references_by_owner.get(owner, ())
        masks = [mask for each in references for mask in self._reference(each)]
        self.tokens = version.tokens(owner, masks=self._holes([*masks, *self._local_imports()]))

    def _holes(self, masks: list[Mask]) -> list[Hole]:
        """The smallest first, so that what a mask keeps has the masks inside it applied."""
        holes: list[Hole] = []
        for mask in sorted(masks, key=lambda mask: mask.span[1] - mask.span[0]):
            others = [hole for hole in holes if (hole.start, hole.end) != mask.span]
            inner = without_overlaps(holes) if mask.kept else []
            parts = [self._version.tokenizer.tokens(*node.byte_range, inner) for node in mask.kept]
            tokens = (*mask.tokens, *(token for part in parts for token in part))
            if mask.is_wild:
                tokens = (f"\0*{len(self.wildcards)}",)
                self.wildcards[tokens[0]] = [p[1:-1] if p[:1] == ["{"] else p for p in parts]
            holes = [*others, Hole(*mask.span, tokens)]
        return holes

    def _local_imports(self) -> Iterator[Mask]:
        version, causes = self._version, self._causes
        own = (i for i in version.facts.imports if i.owner == self._owner and i.use != "call")
        for span, items in groupby(own, lambda item: (item.start, item.end)):
            values = {i: self._graph.names.evaluate(version.path, imported(i)) for i in items}
            left = {i: v for i, v in values.items() if not causes.is_removed(v, self._is_head)}
            moved = {item: causes.identity(value, self._is_head) for item, value in left.items()}
            if span not in version.linkage and (any(moved.values()) or left != values):
                self.followed.update(item.alias for item in values)
                names = (moved[i] or f"{i.module}:{i.name}:{i.alias}" for i in left)
                yield Mask(span, tuple(sorted(names)))

    def _reference(self, reference: Reference) -> Iterator[Mask]:
        graph, path, sites = self._graph, self._version.path, self._version.sites(reference)
        trace = graph.names.trace(path, reference.expr)
        targets: dict[int, set[SymbolId]] = {}
        for use in graph.uses(path, reference):
            declarations = graph.names.declarations(*use.target)
            targets.setdefault(use.position, set()).update(map(self._at_head, declarations))
        for position in sites.positions():
            step = _Step(sites, position, trace, targets.get(position, set()))
            name = list(self._name(step)) if sites.name(position) else []
            if sites.name(position) and not name:
                yield from self._namesake(step)
            masks = [*self._entries(step), *name, *self._call(step)]
            if masks:
                is_name = facts.is_name(step.name)
                self.followed.add(step.name if is_name else facts.subject(reference.expr))
            yield from masks

    def _name(self, step: _Step) -> Iterator[Mask]:
        """Where a step names a field that changed, or what was removed or renamed."""
        causes, sites, value = self._causes, step.sites, step.value
        if self._is_changed_field(value) and (entry := sites.entry(step.position)):
            yield sites.all_but_code(entry)
        elif causes.is_removed(value, self._is_head):
            yield sites.statement(step.position, self._version.facts.named.get(self._owner, []))
        elif token := causes.identity(value, self._is_head):
            is_qualified = all(isinstance(v, Module) for v in step.trace[: step.position - 1])
            yield from sites.renamed(step.position, token, is_qualified)

    def _namesake(self, step: _Step) -> Iterator[Mask]:
        """Something else that is spelled like what was renamed must keep its name."""
        if step.name not in self._causes.both_spellings:
            return
        is_known = isinstance(step.value, Definition) or (
            not step.is_traced
            and step.sites.is_from_outside_module(step.position, self._version.facts.outline)
        )
        if is_known and (span := step.sites.namesake(step.position)):
            yield Mask(span, (f"={step.name}",))

    def _call(self, step: _Step) -> Iterator[Mask]:
        """Where a step calls what has a new signature."""
        causes, value, name = self._causes, step.value, step.name
        is_guess = step.position > facts.SUBJECT and isinstance(value, Unknown)
        if step.sites.GUESSES_RENAMED:
            is_guess &= isinstance(step.trace[-1], Unknown)
            name = causes.new_spelling.get(name, name)
        if step.targets & causes.reshaped or (is_guess and name in causes.reshaped_methods):
            is_function = isinstance(value, Definition) and not self._graph.names.is_class(value)
            yield from step.sites.arguments(step.position, is_function)
        if step.targets & causes.awaited:
            yield from step.sites.awaiting(step.position)

    def _entries(self, step: _Step) -> Iterator[Mask]:
        """Where a step is given a value for a field or parameter that came, went or changed."""
        changed = self._causes.changed_keys
        keys = {key for target in step.targets for key in changed.get(target, ())}
        for target in step.targets if changed else ():
            # A function may take, and a component be given, a type whose fields changed.
            named = self._graph.facts(target.path).named.get(target.name, ())
            words = {word for symbol in named for word in re.findall(r"[\w$]+", symbol.signature)}
            keys.update(key for owner in changed if owner.name in words for key in changed[owner])
        if keys:
            yield from map(step.sites.all_but_code, step.sites.entries(step.position, keys))

    def _is_changed_field(self, value: Value) -> bool:
        if not isinstance(value, Definition):
            return False
        owner, _, leaf = value.name.rpartition(".")
        return leaf in self._causes.changed_keys.get(self._at_head(SymbolId(value.path, owner)), ())

    def _at_head(self, symbol: SymbolId) -> SymbolId:
        return self._causes.at_head(symbol, self._is_head)
