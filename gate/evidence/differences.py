"""How a sealed report differs from its replay: in what was found, never in how it was worded.

The analyser that sealed it is held to every fact. Another may place a finding on another line,
split a file into other symbols, and have more rules, so it is held to what decides a verdict.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from gate.evidence.statement import Predicate
from gate.support.text import counted

_MOST_LINES = 40
_FACTS = {
    "findings": ("rule", "severity", "path", "line", "symbol", "accepted"),
    "changes": ("path", "symbol", "change", "scope", "line", "previous"),
    "criteria": ("spec", "id", "line", "text", "status", "tests", "checks"),
    "specs": ("path",),
    "unasked": ("question",),
}
_ADVICE = ("invalid-spec", "note")  # that a spec names no code, which 0.1.0 said of every format


class Differences(NamedTuple):
    """Lines that begin `- sealed` or `+ replayed`."""

    counting: tuple[str, ...]
    only_shown: tuple[str, ...] = ()


def under_same_analyser(sealed: Predicate, found: Predicate) -> Differences:
    lines = [*_policy(sealed, found), *_specs(sealed, found, ("path", "source", "sha256"))]
    old, new = sealed["report"], found["report"]
    for key in (key for key in ("verdict", "scope_checked") if key in old):
        lines += _lines(key, [old[key]], [new[key]])
    for key, facts in _FACTS.items():
        lines += _lines(key, _cut(old[key], facts), _cut(new[key], facts)) if key in old else ()
    return Differences(_shortened(lines))


def under_another(
    sealed: Predicate, found: Predicate, rules: Collection[str], *, is_signed: bool
) -> Differences:
    """Anyone can claim that an older gate, with fewer `rules`, sealed a bundle.

    So without a trusted signature, only the notes of a newer rule are let through, and all that the
    bundle says in its own favour must be borne out.
    """
    old, new = _findings(sealed["report"]), _findings(found["report"])
    lacked = [
        finding
        for finding in new
        if finding["rule"] not in rules
        and finding not in old
        and (is_signed or (finding["severity"] == "note" and not finding["accepted"]))
    ]
    lines = [
        *_policy(sealed, found),
        *_lines("findings", old, [finding for finding in new if finding not in lacked]),
        *_lines("changed file", _paths(sealed["report"]), _paths(found["report"])),
    ]
    if not is_signed:
        claims = _lines("claim", _merits(sealed["report"]), _merits(found["report"]))
        lines += (line for line in claims if line.startswith("-"))
    shown = list(_lines("finding of a newer rule", [], lacked))
    # The ways of choosing a spec have grown. What another choice leads to is in the findings.
    for line in _specs(sealed, found, ("path", "sha256")):
        (shown if is_signed or line.startswith("+") else lines).append(line)
    return Differences(_shortened(lines), _shortened(shown))


def _findings(report: dict[str, Any]) -> list[dict[str, Any]]:
    kinds = {
        (f["rule"], f["severity"], f["path"], bool(f.get("accepted")))
        for f in report["findings"]
        if (f["rule"], f["severity"]) != _ADVICE
    }
    keys = ("rule", "severity", "path", "accepted")
    return [dict(zip(keys, kind, strict=True)) for kind in sorted(kinds)]


def _merits(report: dict[str, Any]) -> Iterator[object]:
    """What an auditor is shown beside the verdict."""
    if report.get("scope_checked"):
        yield "scope_checked"
    yield from _cut(report.get("criteria", ()), ("spec", "id", "text", "status", "tests", "checks"))
    accepted = (finding for finding in report["findings"] if finding.get("accepted"))
    yield from _cut(accepted, ("rule", "path", "accepted"))


def _paths(report: dict[str, Any]) -> list[str]:
    return sorted({change["path"] for change in report["changes"]})


def _policy(sealed: Predicate, found: Predicate) -> Iterator[str]:
    facts = ("source", "path", "sha256")
    return _lines("policy", _cut([sealed["policy"]], facts), _cut([found["policy"]], facts))


def _specs(sealed: Predicate, found: Predicate, facts: tuple[str, ...]) -> Iterator[str]:
    return _lines("spec used", _cut(sealed["specs"], facts), _cut(found["specs"], facts))


def _cut(rows: Iterable[dict[str, Any]], facts: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{key: row[key] for key in facts if row.get(key) is not None} for row in rows]


def _lines(name: str, sealed: Iterable[object], found: Iterable[object]) -> Iterator[str]:
    old, new = (Counter(json.dumps(i, ensure_ascii=False) for i in it) for it in (sealed, found))
    yield from (f"- sealed {name}: {item}" for item in old - new)
    yield from (f"+ replayed {name}: {item}" for item in new - old)


def _shortened(lines: list[str]) -> tuple[str, ...]:
    left = len(lines) - _MOST_LINES
    return (
        *lines[:_MOST_LINES],
        *([f"and {counted(left, 'more difference')}"] if left > 0 else ()),
    )
