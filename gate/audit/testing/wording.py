"""How a reviewer is told what became of an assertion."""

from typing import NamedTuple

from gate.audit.testing.code import Code
from gate.audit.testing.matching import Outcome, added_conditions
from gate.audit.testing.model import SKIPPED, Assertion, Test
from gate.audit.testing.source import Sources

_CONTEXT = 30  # characters kept before the first difference of two long values
_LONGEST = 100


class Told(NamedTuple):
    """What happened, with the code on each side."""

    how: str
    before: str
    after: str


class Wording:
    """Quotes the two sides of a change."""

    def __init__(self, before: Sources, after: Sources) -> None:
        self._before, self._after = before, after

    def assertion(self, assertion: Assertion) -> str:
        return f"{assertion.text}, for {assertion.row}" if assertion.row else assertion.text

    def loss(self, outcome: Outcome, test: Test, is_whole_row: bool) -> Told:
        old, new = outcome.old, outcome.new
        if old.row and is_whole_row and test.asserts and (new is None or new.defect == SKIPPED):
            return Told("skips a row", old.row, new.row) if new else Told("lost a row", old.row, "")
        if new is None:
            how = "lost an assertion" if test.asserts else "no longer asserts anything"
            return Told(how, self.assertion(old), "")
        if outcome.kind == "conditional":
            conditions = " and ".join(each.key for each in added_conditions(old, new, ()))
            return Told("has an assertion that may not run", old.text, f"only if {conditions}")
        if outcome.kind == "defect":
            after = "" if new.text == old.text else new.text
            return Told(f"has an assertion that {new.defect}", self.assertion(old), after)
        if old.text == new.text:  # the difference is in a variable, a row or a helper's argument
            return Told("has a looser assertion", *_apart(_spelled(old), _spelled(new)))
        return Told("has a looser assertion", old.text, new.text)

    def values(self, old: Assertion, new: Assertion) -> tuple[str, str]:
        """The expected values, or the assertions where those do not show the change."""
        was, now = old.demand, new.demand
        is_value = (was.relation, was.is_negated) == (now.relation, now.is_negated)
        if is_value and was.subject.key == now.subject.key:
            before, after = _differing(was.expected, now.expected)
            return _apart(_text(self._before, before), _text(self._after, after))
        return _apart(
            *((old.text, new.text) if old.text != new.text else map(_spelled, (old, new)))
        )


def _differing(old: Code, new: Code) -> tuple[Code, Code]:
    """The one part in which two large values differ, where there is one."""
    is_alike = (old.kind, len(old.parts)) == (new.kind, len(new.parts)) and old.kind != "pair"
    parts = [(a, b) for a, b in zip(old.parts, new.parts, strict=False) if a.key != b.key]
    return (
        _differing(*parts[0]) if is_alike and len(parts) == 1 and len(old.key) > 40 else (old, new)
    )


def _text(sources: Sources, code: Code) -> str:
    return code.key if not code.path or code.kind == "number" else sources.of(code).written(code)


def _spelled(assertion: Assertion) -> str:
    demand = assertion.demand
    relation = f"not {demand.relation}" if demand.is_negated else demand.relation
    within = f"within {demand.tolerance.key}" if demand.tolerance else ""
    parts = (
        demand.subject and demand.subject.key,
        relation,
        demand.expected and demand.expected.key,
        within,
    )
    return " ".join(str(each) for each in parts if each)


def _apart(old: str, new: str) -> tuple[str, str]:
    return excerpt(old, new), excerpt(new, old)


def excerpt(text: str, other: str) -> str:
    """Some text on one line, cut to show where it first differs from another."""
    text, other = " ".join(text.split()), " ".join(other.split())
    if max(len(text), len(other)) > _LONGEST:
        same = next(
            (n for n, (a, b) in enumerate(zip(text, other, strict=False)) if a != b),
            min(len(text), len(other)),
        )
        text = f"…{text[same - _CONTEXT :]}" if same > _CONTEXT else text
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
