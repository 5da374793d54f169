"""Which commits of a release lie in a step that a trusted `ci` bundle passed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gate.evidence import provenance, rows, statement, storage, trust, verify
from gate.evidence.result import UnconfirmedError
from gate.evidence.rows import Row
from gate.evidence.standing import STATUSES, Status, Witness
from gate.evidence.steps import Line
from gate.evidence.storage import Bundle
from gate.evidence.trust import Trust
from gate.model import plain

_OUTDATED = (
    "the policy changed within its step, and no provenance shows that it is one pull request"
)
_BORROWED = "it did not pass, and its override was for another commit that made the same change"


@dataclass(frozen=True)
class Coverage:
    """The evidence for each commit of a range."""

    start: str | None
    end: str
    commits: tuple[Row, ...]  # newest first
    unreadable: tuple[str, ...]
    strict: bool
    require_approval: bool
    faults: tuple[str, ...] = ()  # of the hand-over that it was read from

    @property
    def counts(self) -> dict[Status, int]:
        found = Counter(row.status for row in self.commits)
        return {status: found[status] for status in STATUSES}

    @property
    def passed(self) -> bool:
        return not (self.exceptions or self.faults)

    @property
    def exceptions(self) -> list[Row]:
        """The commits that keep it from passing."""
        accepted = ("covered", "unchanged", *(() if self.strict else ("overridden",)))
        return [r for r in self.commits if r.status not in accepted or self.lacks_approval(r)]

    @property
    def notable(self) -> list[Row]:
        """Those that an auditor would ask about, whether or not they fail it."""
        usual = ("covered", "unchanged")
        return [
            row
            for row in self.commits
            if row.status not in usual
            or row.approval == "self-approved"
            or self.lacks_approval(row)
        ]

    @property
    def is_undecided(self) -> bool:
        """Whether all that stands in its way is a replay that needs another gate."""
        rows = self.exceptions
        return bool(rows and not self.faults) and all(
            row.status == "not evaluated" and not self.lacks_approval(row) for row in rows
        )

    def lacks_approval(self, row: Row) -> bool:
        return self.require_approval and row.approval not in ("approved", None)

    def to_dict(self) -> dict[str, Any]:
        return {"schema": 1, "passed": self.passed, "counts": self.counts, **plain(self)}


class Terms(NamedTuple):
    """What a bundle must satisfy to count towards coverage."""

    trust: Trust
    replay: verify.Replay | None
    repositories: Sequence[str]  # the names that this one has had
    strict: bool = False
    require_approval: bool = False
    needs_name: bool = False  # a bundle that names no repository does not count


class Survey(NamedTuple):
    """A release's coverage, with all that it rests on."""

    coverage: Coverage
    line: Line
    witnesses: list[list[Witness]]  # for each commit of the line


def survey(line: Line, found: Iterable[tuple[str, bytes]], terms: Terms) -> Survey:
    collected = storage.collect(found)
    witnesses: list[list[Witness]] = [[] for _ in line.commits]
    for bundle in (b for b in collected.bundles if b.predicate["command"] == "ci"):
        for witness in _witnesses(line, bundle, terms):
            for index in witness.step:
                witnesses[index].append(witness)
    within = reversed(range(line.first, len(line.commits)))
    commits = tuple(rows.of(line, index, witnesses[index]) for index in within)
    unreadable = tuple(collected.unreadable)
    coverage = Coverage(
        line.start, line.end, commits, unreadable, terms.strict, terms.require_approval
    )
    return Survey(coverage, line, witnesses)


def _witnesses(line: Line, bundle: Bundle, terms: Terms) -> Iterator[Witness]:
    if not (steps := line.steps(bundle)):
        return
    judged, sealed = _judge(bundle, terms), bundle.predicate.get("provenance")
    for step in steps:
        witness = judged._replace(step=step)
        if line.is_elsewhere(bundle, step):
            if witness.status == "overridden":
                witness = witness._replace(status="failed", detail=_BORROWED)
            witness = witness._replace(is_signed=False)
        elif sealed and witness.is_signed:
            is_landing = bundle.commit("head") == line.commits[step[-1]].id
            witness = witness._replace(provenance=provenance.read(sealed), is_landing=is_landing)
        is_one_request = witness.provenance and witness.provenance.pull_request
        # Whoever made it could have chosen a base for its older policy.
        if line.changes_policy(step) and not is_one_request and witness.status != "untrusted":
            status: Status = "failed" if witness.is_bad_news else "untrusted"
            detail = witness.detail if witness.status == "failed" else _OUTDATED
            witness = witness._replace(status=status, detail=detail)
        yield witness


def _judge(bundle: Bundle, terms: Terms) -> Witness:
    def witness(status: Status, detail: str, *, is_signed: bool = False) -> Witness:
        is_bad_news = has_failed and (is_believed or status != "untrusted")
        if is_bad_news and status == "untrusted":
            status, detail = "failed", f"a listed key signed that it did not pass, though {detail}"
        elif is_bad_news and status == "not evaluated" and is_believed and not is_override:
            status, detail = "failed", f"a listed key signed that it did not pass; {detail}"
        return Witness(bundle, range(0), status, detail, is_signed, is_bad_news)

    predicate = bundle.predicate
    has_failed, is_override = not statement.passes_on_merit(predicate), predicate.get("override")
    is_believed = has_failed and trust.was_signed(bundle.envelope, terms.trust)
    if fault := _other_repository(predicate["repository"], terms):
        # No pass under a new name hides a failure under the old one.
        return Witness(bundle, range(0), "untrusted", fault, is_bad_news=is_believed)
    expected = verify.Expected(None, bundle.tree("base"), bundle.tree("head"))
    try:
        result = verify.verify_parsed(
            bundle.envelope, predicate, terms.trust, expected, terms.replay, any_verdict=False
        )
    except UnconfirmedError as error:
        return witness("untrusted", str(error))
    checks = (result.authenticity, result.binding, result.replay)
    if faults := [check.detail for check in checks if check.status == "failed"]:
        return witness("untrusted", "; ".join(faults))
    is_signed = result.authenticity.status == "passed"
    if terms.replay and result.replay.status == "not evaluated":
        return witness("not evaluated", result.replay.detail, is_signed=is_signed)
    if (
        result.verdict.status == "failed"
    ):  # with no failure, it lacks results that a key vouches for
        return witness(
            "failed" if has_failed else "untrusted", result.verdict.detail, is_signed=is_signed
        )
    if not result.trusted:
        return witness("untrusted", "this clone cannot confirm its baseline, and no key was given")
    if has_failed:
        return witness("overridden", result.verdict.detail, is_signed=is_signed)
    grounds = [c.detail for c in (result.authenticity, result.replay) if c.status == "passed"]
    if predicate["options"]["specs"] and not terms.replay:
        grounds.append("options given: --spec")
    return witness("covered", "; ".join([*grounds, *result.differences]), is_signed=is_signed)


def _other_repository(sealed: str | None, terms: Terms) -> str | None:
    """A fork has the same trees, and other reviewers."""
    if not terms.repositories or not (sealed or terms.needs_name):
        return None
    if (sealed or "").casefold() in map(str.casefold, terms.repositories):
        return None
    return (
        f"its repository is {sealed or 'not recorded'}, not {' or '.join(terms.repositories)}; "
        "give --expect-repo each name that this one has had"
    )
