"""From a user's options to the snapshots, specs and policy that an audit compares."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from gate.git.ranges import Range
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.specs import choice, homes, strays
from gate.specs.choice import Chosen
from gate.specs.discovery import Choice, Discovery
from gate.specs.history import History, Reader, lines_in
from gate.specs.names import Names, Unresolved
from gate.specs.policy.config import ConfigError, Policy, load_policy
from gate.specs.spec import Spec
from gate.support.errors import GateError
from gate.support.records import record

if TYPE_CHECKING:
    from gate.audit.rules.inputs import Command


class Proposal(NamedTuple):
    """The pull request that a change is."""

    body: str = ""
    tip: str | None = None  # its own last commit, where a squash or a queue has replaced that


@record
class Request:
    """What a user or a hook asks to have audited."""

    command: "Command" = "check"
    since: str | None = None
    head: str | None = None
    staged: bool = False
    specs: Sequence[str] = ()  # as the user wrote them
    committed: bool = False  # the head must be a tree that others can see, as a bundle's must
    range: Range | None = None  # from a hook or a CI event, in place of `since` and `head`
    branch: str | None = None  # where git cannot say, as on a CI runner
    proposal: Proposal | None = None
    all_specs: bool = False
    needs_report: bool = False  # each spec must come with an executor report


class Incoming(NamedTuple):
    """A side that is being merged into the base."""

    tip: Snapshot
    ancestor: Snapshot  # the last that it and the base share


@record
class Sides:
    """All that an audit takes from history. The rest follows from these trees."""

    base: Snapshot
    head: Snapshot
    baseline: Snapshot  # where the task began
    branch: str | None = None
    incoming: Sequence[Incoming] = ()
    running: str | None = None  # the spec that `run-task` has open
    history: History = field(default_factory=History)


@record
class Comparison:
    """The snapshots, specs and policy that one audit works from."""

    command: "Command"
    base: Snapshot
    head: Snapshot
    baseline: Snapshot
    branch: str | None
    incoming: Sequence[Incoming]
    chosen: Sequence[Chosen]
    also_verified: Sequence[Spec]  # open specs that do not govern the change
    policy: Policy
    policy_source: Literal["base", "head", "defaults"]
    config_errors: dict[str, ConfigError] = field(default_factory=dict)
    running: str | None = None
    needs_report: bool = False
    stray_specs: Sequence[strays.Stray] = ()
    bystanders: Sequence[Chosen] = ()  # other tasks' specs, which the change only edits
    unresolved: Sequence[Unresolved] = ()
    history: History = field(default_factory=History)
    fork: Snapshot | None = None  # what chose the specs in place of `baseline`, if anything did


def compare(repository: Repository, request: Request) -> Comparison:
    wanted = [repository.relative(path) for path in request.specs]
    sides = _sides(repository, request, wanted)
    return between(
        sides,
        request.command,
        wanted,
        all_specs=request.all_specs,
        needs_report=request.needs_report,
    )


def between(
    sides: Sides, command: "Command", wanted: Sequence[str], *, all_specs: bool, needs_report: bool
) -> Comparison:
    base, head = sides.base, sides.head
    merged = {path for side in sides.incoming for path in _taken_from(side, head)}
    discovery = Discovery(sides.baseline, base, head, sides.history, merged)
    if wanted:
        found = discovery.given(wanted)
    elif base.revision.commit is None and head.revision.commit is not None:
        found = Choice()  # a whole history, pushed at once, is not one task
    else:
        found = discovery.find(sides.branch, sides.running)
    chosen = found.chosen
    governing = {entry.spec.path for entry in chosen}
    others = [s for s in choice.open_specs(head) if s.path not in governing] if all_specs else []
    policy, errors = _policy(command, base, head)
    return Comparison(
        command,
        base,
        head,
        sides.baseline if chosen and not found.starts_at_base else base,
        sides.branch,
        sides.incoming,
        chosen,
        others,
        policy,
        "defaults" if policy.path is None else "base" if command == "ci" else "head",
        errors,
        sides.running,
        needs_report,
        () if wanted else list(strays.specs(head, base.differing(head), sides.branch)),
        found.bystanders,
        found.unresolved,
        sides.history,
        sides.baseline if any(found) else None,
    )


def _policy(
    command: "Command", base: Snapshot, head: Snapshot
) -> tuple[Policy, dict[str, ConfigError]]:
    if command != "ci":
        return load_policy(head), {}
    policies, errors = {}, {}
    for side, snapshot in (("base", base), ("head", head)):
        try:
            policies[side] = load_policy(snapshot)
        except ConfigError as error:
            errors[side] = error
    return policies.get("base", Policy()), errors


def _taken_from(side: Incoming, head: Snapshot) -> set[str]:
    return set(side.ancestor.differing(side.tip)) - set(side.tip.differing(head))


def _sides(repository: Repository, request: Request, wanted: Sequence[str]) -> Sides:
    tip: str | None
    merging: list[str] = []
    if request.range is not None:
        start, tip, merging = request.range.base, request.range.head, list(request.range.merged)
        base, head = repository.commit(start), repository.commit(tip)
    else:
        tip = repository.head if request.head is None else repository.resolve(request.head)
        merging = repository.merging() if request.head is None else []
        if request.since is None:
            start = repository.head
        else:
            start = repository.merge_base(request.since, tip, *merging)
        if merging and request.committed:
            raise GateError("a merge is under way; commit it, then seal the result")
        base, head = repository.commit(start), _head(repository, request, tip, wanted)
    incoming = [
        Incoming(
            repository.commit(side), repository.commit(repository.common_ancestor(side, start))
        )
        for side in (merging if request.since is None else ())
    ]
    if not (wanted or homes.every_spec(head) or homes.every_spec(base) or strays.has_specs(head)):
        return _with_history(repository, Sides(base, head, base, None, incoming), request, tip, ())
    with nullcontext() if request.range else repository.expecting_branches(request.head):
        from gate.specs import state

        if request.range is not None:
            fork = request.range.fork
        else:
            fork = repository.fork_point(tip, *merging) if tip and start else None
        branch = (None if request.range else repository.branch(request.head)) or request.branch
    # In a merge with the default branch, the task begins anew from the side that is merged in.
    is_baseline = fork and start and (incoming or repository.is_ancestor(fork, start))
    baseline = repository.commit(fork) if is_baseline else base
    # CI must not depend on what a clone happens to have open.
    task = state.open_task(repository, tip, branch) if request.command != "ci" and tip else None
    if task and branch and task.branch != branch and _is_anothers(branch, task.spec, head):
        task = None
    earliest = baseline.revision.commit
    if (
        task
        and earliest
        and (not wanted or task.is_among(wanted))
        and repository.is_ancestor(task.baseline, earliest)
    ):
        baseline = repository.commit(task.baseline)
    sides = Sides(base, head, baseline, branch, incoming, task.spec if task else None)
    return _with_history(repository, sides, request, tip, wanted)


def _is_anothers(branch: str, running: str, head: Snapshot) -> bool:
    """A task left open on the default branch does not follow onto another task's branch."""
    names = Names(homes.every_spec(head), lambda path: True)
    return (names.by_folder(branch) or names.by_slug(branch)) not in (None, running)


def _with_history(
    repository: Repository, sides: Sides, request: Request, tip: str | None, wanted: Sequence[str]
) -> Sides:
    reader, proposal = Reader(repository, sides.baseline, sides.base, sides.head), request.proposal
    history = reader.read(tip, wanted)
    if proposal:
        said = History(tuple(lines_in(proposal.body, "pull request")), is_cut=history.is_cut)
        history = said.joined(reader.read(proposal.tip, wanted)).joined(history)
    # A hook's or a push's base is only the branch's last step.
    is_whole = proposal is not None or request.since is not None
    is_stacked = is_whole and sides.baseline.tree != sides.base.tree
    return replace(sides, history=replace(history, is_stacked=is_stacked))


def _head(
    repository: Repository, request: Request, tip: str | None, specs: Sequence[str]
) -> Snapshot:
    if request.staged and request.head is not None:
        raise GateError("--staged and --head each name the head side; give one of them")
    if request.head is not None:
        return repository.commit(tip)
    if request.staged:
        return repository.index()
    head = repository.working_tree(even_if_ignored=homes.with_companions(repository.root, specs))
    if not request.committed:
        return head
    committed = repository.commit(tip)
    if committed.tree != head.tree:
        raise GateError(
            f"a bundle must name a tree that others can see, and {committed.differing(head)[0]} is "
            "not committed; commit it, or give --staged or --head"
        )
    return committed
