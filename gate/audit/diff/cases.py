"""The test cases in one version of a file: what each asserts, and whether it runs."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, TypeVar

from tree_sitter import Node

from gate.audit.diff.version import Version
from gate.graph.users import mentions
from gate.syntax import conventions, facts, trees
from gate.syntax.facts import Reference, Symbol

T = TypeVar("T")
Assertion = tuple[str, ...]  # its tokens


class Case(NamedTuple):
    """One test case, as far as it checks anything."""

    line: int
    assertions: Counter[Assertion]  # its own, and those of the helpers that it calls
    is_collected: bool  # as far as its own name and its class's can tell
    skips: int  # marks on it, or on what encloses it


class Cases:
    """Reads the cases of one version of a file through its language's `tests.scm`."""

    def __init__(self, version: Version) -> None:
        self._version = version
        language, parsed = version.language, version.tokenizer.parsed
        language, root = replace(language, grammar=parsed.grammar or language.grammar), parsed.root
        self._found = (
            trees.captures(language, ("tests.scm",), root) if language.testing.frameworks else {}
        )

    @cached_property
    def cases(self) -> dict[str, Case]:
        version = self._version
        if not conventions.may_hold_tests(version.path, version.graph.snapshot):
            return {}
        testing, found = version.language.testing, version.facts
        return {
            name: Case(
                version.symbol(name).line,
                self._with_helpers(name),
                testing.is_collected(found, name),
                self._skips(name),
            )
            for name in found.named
            if testing.is_case(found, name)
        }

    @cached_property
    def focused(self) -> dict[str, int]:
        """The tests and suites that are marked to run alone, with their lines."""
        return {self._owner(node): node.start_point[0] + 1 for node in self._found.get("focus", ())}

    @cached_property
    def assertions(self) -> Counter[Assertion]:
        return Counter(a for case in self.cases.values() for a in case.assertions.elements())

    @cached_property
    def _assertions(self) -> list[tuple[int, Assertion]]:
        exits = [(n.end_byte, n.parent.end_byte) for n in self._found.get("exit", ()) if n.parent]
        exits += [node.byte_range for node in self._found.get("dead", ())]
        found: list[tuple[int, Assertion]] = []
        last_start = -1
        nodes = self._found.get("assertion", ())
        for start, end in sorted((n.byte_range for n in nodes), key=lambda s: (s[0], -s[1])):
            # One chain is one assertion, however many of its links match.
            if start != last_start and not any(first <= start < last for first, last in exits):
                found.append((start, tuple(self._version.tokenizer.tokens(start, end))))
                last_start = start
        return found

    def _with_helpers(self, name: str) -> Counter[Assertion]:
        version = self._version
        # A function that is defined again replaces the first; two tests of one title both run.
        definitions = version.facts.named[name]
        own = self._within(definitions if definitions[0].kind == "test" else definitions[-1:])
        for reference in _inside(self._helper_calls, definitions):
            for use in version.graph.uses(version.path, reference):
                path, helper = use.target
                if use.is_call and path == version.path and not f"{helper}.".startswith(f"{name}."):
                    own += self._helpers.get(helper, Counter())
        return own

    @cached_property
    def _helpers(self) -> dict[str, Counter[Assertion]]:
        """The functions that assert something."""
        found = {
            name: self._within([s for s in symbols if s.kind in facts.CALLABLE_KINDS])
            for name, symbols in self._version.facts.named.items()
        }
        return {name: assertions for name, assertions in found.items() if assertions}

    @cached_property
    def _helper_calls(self) -> list[tuple[int, Reference]]:
        """The references that may call one of those. Resolving all would take seconds."""
        found = self._version.facts
        words = {name.rpartition(".")[2] for name in self._helpers}
        words.update(
            s.parent
            for n in self._helpers
            for s in found.named[n]
            if self._version.language.constructs(s)
        )
        for table in found.outline.members.values():
            words.update([alias for alias, expr in table.items() if mentions(expr, words)])
        calls = (r for r in found.references if mentions(r.expr, words))
        return sorted(((r.start, r) for r in calls), key=itemgetter(0))

    def _within(self, symbols: list[Symbol]) -> Counter[Assertion]:
        return Counter(_inside(self._assertions, symbols))

    def _skips(self, name: str) -> int:
        count = 0
        while True:
            count += self._skipped[name]
            if not name:
                return count
            name = self._version.symbol(name).parent

    @cached_property
    def _skipped(self) -> Counter[str]:
        marks = {node.start_byte: node for node in self._found.get("skip", ())}
        skipped = Counter(self._acted_on(self._owner(node)) for node in marks.values())
        settings = (self._owner(node) for node in self._found.get("skip.all", ()))
        return skipped + Counter(self._version.symbol(name).parent for name in settings if name)

    def _acted_on(self, name: str) -> str:
        """A hook that skips does so for every test beside it."""
        version = self._version
        is_hook = name and version.language.testing.is_hook(version.facts, name)
        return version.symbol(name).parent if is_hook else name

    def _owner(self, node: Node) -> str:
        around = (
            s for s in reversed(self._version.facts.symbols) if s.start <= node.start_byte < s.end
        )
        return next((symbol.name for symbol in around), "")


def _inside(placed: list[tuple[int, T]], symbols: list[Symbol]) -> list[T]:
    """Of some things in the order of their offsets, those that lie in one of the symbols."""
    bounds = (
        [bisect_left(placed, at, key=itemgetter(0)) for at in (s.start, s.end)] for s in symbols
    )
    return [placed[index][1] for index in sorted({i for pair in bounds for i in range(*pair)})]
