"""The test cases in one version of a file: what each asserts, and whether it runs."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from gate.diff.version import Version
from gate.languages import conventions, facts, syntax
from gate.languages.facts import Symbol

Assertion = tuple[str, ...]  # its tokens


class Case(NamedTuple):
    line: int
    assertions: Counter[Assertion]  # its own, and those of the helpers that it calls
    is_collected: bool  # as far as its own name and its class's can tell
    skips: int  # marks on it, or on what encloses it


class Cases:
    def __init__(self, version: Version) -> None:
        self._version = version
        pack, parsed = version.pack, version.tokenizer.parsed
        pack, root = replace(pack, grammar=parsed.grammar or pack.grammar), parsed.root
        self._found = syntax.captures(pack, ("tests.scm",), root) if pack.testing.frameworks else {}

    @cached_property
    def cases(self) -> dict[str, Case]:
        version = self._version
        if not conventions.may_hold_tests(version.path, version.graph.snapshot):
            return {}
        names = (
            name
            for name in version.facts.named
            if version.pack.testing.is_case(version.facts, name)
        )
        return {
            n: Case(
                version.symbol(n).line,
                self._with_helpers(n),
                version.pack.testing.is_collected(version.facts, n),
                self._skips(n),
            )
            for n in names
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
        last_end = 0
        for node in sorted(
            self._found.get("assertion", ()), key=lambda n: (n.start_byte, -n.end_byte)
        ):
            # One chain is one assertion, however many of its links match.
            is_repeat = (
                bool(found) and node.start_byte == found[-1][0] and node.end_byte <= last_end
            )
            if not is_repeat and not any(start <= node.start_byte < end for start, end in exits):
                found.append(
                    (node.start_byte, tuple(self._version.tokenizer.tokens(*node.byte_range)))
                )
                last_end = node.end_byte
        return found

    def _with_helpers(self, name: str) -> Counter[Assertion]:
        version = self._version
        # A function that is defined again replaces the first; two tests of one title both run.
        definitions = version.facts.named[name]
        own = self._within(definitions if definitions[0].kind == "test" else definitions[-1:])
        for reference in version.facts.references:
            if any(
                symbol.start <= reference.start < symbol.end for symbol in version.facts.named[name]
            ):
                for use in version.graph.uses(version.path, reference):
                    if (
                        use.is_call
                        and use.target[0] == version.path
                        and not use.target[1].startswith(name + ".")
                    ):
                        helper = [
                            s
                            for s in version.facts.named[use.target[1]]
                            if s.kind in facts.CALLABLE_KINDS
                        ]
                        own += self._within(helper) if use.target[1] != name else Counter()
        return own

    def _within(self, symbols: list[Symbol]) -> Counter[Assertion]:
        return Counter(
            t for at, t in self._assertions if any(s.start <= at < s.end for s in symbols)
        )

    def _skips(self, name: str) -> int:
        count = 0
        while True:
            count += self._skipped[name]
            if not name:
                return count
            name = self._version.symbol(name).parent

    @cached_property
    def _skipped(self) -> Counter[str]:
        marks = {
            (self._acted_on(self._owner(node)), node.start_byte)
            for node in self._found.get("skip", ())
        }
        settings = (self._owner(node) for node in self._found.get("skip.all", ()))
        return Counter(
            [
                *(owner for owner, _ in marks),
                *(self._version.symbol(n).parent for n in settings if n),
            ]
        )

    def _acted_on(self, name: str) -> str:
        """A hook that skips does so for every test beside it."""
        version = self._version
        is_hook = name and version.pack.testing.is_hook(version.facts, name)
        return version.symbol(name).parent if is_hook else name

    def _owner(self, node: Node) -> str:
        around = (
            s for s in reversed(self._version.facts.symbols) if s.start <= node.start_byte < s.end
        )
        return next((symbol.name for symbol in around), "")
