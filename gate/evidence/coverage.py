"""Which commits of a release lie in a step that a trusted `ci` bundle passed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from gate.evidence import statement, storage, verify
from gate.evidence.result import UnconfirmedError
from gate.evidence.storage import Bundle
from gate.evidence.trust import Trust
from gate.git import history
from gate.git.history import Commit
from gate.git.repository import Repository
from gate.model import plain
from gate.specs.policy.config import ConfigError, load_policy
from gate.support.errors import GateError

# Of the trusted bundles for a commit, that of the shortest step stands; then the earliest of these.
Status = Literal["covered", "unchanged", "overridden", "failed", "untrusted", "gap"]
STATUSES: tuple[Status, ...] = get_args(Status)

_OUTDATED: tuple[Status, str] = ("untrusted", "the policy changed within its step")
_LOOK_BACK = 1000  # commits before the range at which a step may begin


@dataclass(frozen=True)
class Row:
    """One commit of a release, and what the evidence says of it."""

    commit: str
    date: str
    author: str
    subject: str
    status: Status
    detail: str
    verdict: str | None = None
    step_end: str | None = None  # the commit whose tree was audited
    bundle: str | None = None


@dataclass(frozen=True)
class Coverage:
    """The evidence for each commit of a range."""

    start: str | None
    end: str
    commits: tuple[Row, ...]  # newest first
    unreadable: tuple[str, ...]
    strict: bool

    @property
    def counts(self) -> dict[Status, int]:
        found = Counter(row.status for row in self.commits)
        return {status: found[status] for status in STATUSES}

    @property
    def passed(self) -> bool:
        accepted = ("covered", "unchanged", *(() if self.strict else ("overridden",)))
        return all(row.status in accepted for row in self.commits)

    def to_dict(self) -> dict[str, Any]:
        return {"schema": 1, "passed": self.passed, "counts": self.counts, **plain(self)}


class Terms(NamedTuple):
    """What a bundle must satisfy to count towards coverage."""

    trust: Trust
    replay: verify.Replay | None
    repository_url: str | None
    strict: bool


def measure(repository: Repository, span: str, places: Sequence[str], terms: Terms) -> Coverage:
    start, end = _ends(repository, span)
    commits = history.between(repository, start, end)
    if not commits:
        raise GateError(
            f"`{span}` holds no commit; give the older revision first, as in v1.0..v1.1"
        )
    earlier = history.first_parents(repository, "--skip=1", f"-{_LOOK_BACK}", commits[0].id)
    line = [*earlier, *commits]
    # `trees[i]` is the state before `line[i]`. Before the root commit, that is the empty tree.
    is_rooted = not repository.parents(line[0].id)
    trees = [repository.empty_tree if is_rooted else "", *(commit.tree for commit in line)]
    first = len(earlier)
    collected = storage.collect(
        [*storage.in_files(places), *storage.in_notes(repository, trees[first + 1 :])]
    )
    rows = [_uncovered(commit, trees[index]) for index, commit in enumerate(line)]
    ranks = [(True, 0, STATUSES.index(row.status)) for row in rows]
    for bundle in (b for b in collected.bundles if b.predicate["command"] == "ci"):
        steps = list(_steps(line, trees, first, bundle))
        if not steps:
            continue
        judged = _judge(bundle, terms)
        for step in steps:
            # Without a key, whoever made it could have chosen a base for its older policy.
            within = [i for i in step[:-1] if i == first - 1 or not terms.trust.keys]
            is_outdated = any(
                _policy(repository, line[i]) != bundle.predicate["policy"]["sha256"] for i in within
            )
            status, detail = _OUTDATED if is_outdated else judged
            verdict = None if status == "untrusted" else bundle.predicate["report"]["verdict"]
            is_untrusted = status == "untrusted"
            rank = (is_untrusted, 0 if is_untrusted else len(step), STATUSES.index(status))
            for index in (i for i in step if rank < ranks[i] and rows[i].status != "unchanged"):
                grounds = (detail, verdict, line[step[-1]].id, bundle.source)
                rows[index], ranks[index] = Row(*_described(line[index]), status, *grounds), rank
    return Coverage(
        start, end, tuple(rows[first:][::-1]), tuple(collected.unreadable), terms.strict
    )


def _ends(repository: Repository, span: str) -> tuple[str | None, str]:
    if "..." in span:
        raise GateError(f"`{span}` has three dots; give a range as in v1.0..v1.1")
    if ".." not in span:
        return None, repository.resolve(span)
    start, _, end = span.partition("..")
    return repository.resolve(start or "HEAD"), repository.resolve(end or "HEAD")


def _described(commit: Commit) -> tuple[str, str, str, str]:
    return commit.id, commit.date, commit.author, commit.subject


def _uncovered(commit: Commit, tree_before: str) -> Row:
    if commit.tree == tree_before:
        return Row(*_described(commit), "unchanged", "it changes no file")
    return Row(*_described(commit), "gap", "no `ci` bundle covers this step")


def _policy(repository: Repository, commit: Commit) -> str | None:
    try:
        return load_policy(repository.commit(commit.id)).digest
    except ConfigError:
        return None  # as `ci` takes it


def _steps(
    line: Sequence[Commit], trees: Sequence[str], first: int, bundle: Bundle
) -> Iterator[range]:
    """The shortest runs of commits that lead from the bundle's base tree to its head tree.

    A longer one would take in a change and its revert, which the bundle never saw.
    """
    base, head, start = bundle.tree("base"), bundle.tree("head"), None
    ids = [None, *(commit.id for commit in line)]
    own = [bundle.predicate["report"][side]["commit"] for side in ("base", "head")]
    if all(commit and commit in ids for commit in own):  # it names the very commits
        a, b = map(ids.index, own)
        yield from [range(a, b)] if a < b > first and base == trees[a] != trees[b] == head else []
    for index, tree in enumerate(trees):
        if tree == base:
            start = index
        elif tree == head and start is not None:
            if index > first:
                yield range(start, index)
            start = None


def _judge(bundle: Bundle, terms: Terms) -> tuple[Status, str]:
    expected = verify.Expected(terms.repository_url, bundle.tree("base"), bundle.tree("head"))
    try:
        result = verify.verify_parsed(
            bundle.envelope,
            bundle.predicate,
            terms.trust,
            expected,
            terms.replay,
            any_verdict=False,
        )
    except UnconfirmedError as error:
        return "untrusted", str(error)
    checks = (result.authenticity, result.binding, result.replay)
    if faults := [check.detail for check in checks if check.status == "failed"]:
        return "untrusted", "; ".join(faults)
    if not result.trusted:
        return "untrusted", "this clone cannot confirm its baseline, and no key was given"
    if not result.passed:
        return "failed", result.verdict.detail
    if not statement.passes_on_merit(bundle.predicate):
        return "overridden", result.verdict.detail
    grounds = (c.detail for c in (result.authenticity, result.replay) if c.status == "passed")
    return "covered", "; ".join(grounds)
