"""`labels`: the symbols that the config's patterns pick out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.labels import Labels, labelled
from gate.explore.query.asking import About, Limit, Page, Under, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.values import Symbol, describe
from gate.model import SymbolId
from gate.support.errors import GateError
from gate.support.text import did_you_mean, listed

LabelName = Annotated[str | None, About("Only this label.", "LABEL")]


@dataclass(frozen=True)
class Entry:
    label: str
    detail: str
    symbol: Symbol

    def __str__(self) -> str:
        return "  ".join(filter(None, (self.label, self.detail, self.symbol.label)))


@dataclass(frozen=True)
class Listing:
    symbols: Page[Entry]
    unused: tuple[str, ...]  # labels that the config defines, and no symbol has

    def lines(self) -> Iterator[str]:
        hint = "" if self.unused else "; `[[label]]` in gate.toml gives patterns"
        yield from self.symbols.section("labelled symbols", none=f"no symbol is labelled{hint}")
        yield from (f"no symbol fits `{name}`" for name in self.unused)


def labels(
    code: Codebase, label: LabelName = None, *, path: Under = None, limit: Limit = 100
) -> Listing:
    """Routes, tasks and other symbols that the config labels. Use to find where work comes in."""
    names = {rule.name for rule in code.policy.labels}
    if label is not None and label not in names:
        known = f"it has {listed(sorted(names))}" if names else "add a `[[label]]` to gate.toml"
        raise GateError(f"the config has no label `{label}`; {did_you_mean(label, names) or known}")
    wanted, files = names if label is None else {label}, set(code.under(path))
    every = sorted((*mark, node) for node, marks in of_all(code).items() for mark in marks)
    found = [row for row in every if row[0] in wanted and row[2][0] in files]
    return Listing(
        page_of(found, limit, lambda row: Entry(row[0], row[1], describe(code.graph, row[2]))),
        tuple(sorted(wanted - {row[0] for row in every})),
    )


def of_all(code: Codebase) -> Labels:
    return code.once(_labelled)


def of(code: Codebase, node: SymbolId) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark.label for mark in of_all(code).get(node, ())))


def _labelled(code: Codebase) -> Labels:
    return labelled(code.graph, code.policy.labels)
