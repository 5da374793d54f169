"""From a user's options to the snapshots, specs and policy that an audit compares."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from gate.errors import GateError
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.policy.config import ConfigError, Policy, load_policy
from gate.rules.inputs import Command
from gate.specs import choice
from gate.specs.choice import Chosen


@dataclass(frozen=True)
class Request:
    command: Command = "check"
    since: str | None = None
    head: str | None = None
    staged: bool = False
    specs: Sequence[str] = ()  # as the user wrote them
    committed: bool = False  # the head must be a tree that others can see, as a bundle's must


@dataclass(frozen=True)
class Comparison:
    command: Command
    base: Snapshot
    head: Snapshot
    baseline: Snapshot  # where the task began: the base, or earlier
    chosen: Sequence[Chosen]
    policy: Policy
    policy_source: Literal["base", "head", "defaults"]
    config_errors: dict[str, ConfigError] = field(default_factory=dict)


def compare(repository: Repository, request: Request) -> Comparison:
    wanted = [repository.relative(path) for path in request.specs]
    tip = repository.head if request.head is None else repository.resolve(request.head)
    if request.since is None:
        base = repository.commit(repository.head)
    else:
        base = repository.commit(repository.merge_base(request.since, tip))
    head = _head(repository, request, tip, wanted)
    has_specs = wanted or choice.task_specs(head) or choice.task_specs(base)
    baseline = _baseline(repository, base, tip) if has_specs else base
    if wanted:
        chosen = choice.given(wanted, base, head)
    else:
        chosen = choice.discover(base, head, baseline, lambda: repository.branch(request.head))
    if request.command != "ci":
        policy = load_policy(head)
        source: Literal["head", "defaults"] = "head" if policy.path else "defaults"
        return Comparison(
            request.command, base, head, baseline if chosen else base, chosen, policy, source
        )
    policies, errors = {}, {}
    for side, snapshot in (("base", base), ("head", head)):
        try:
            policies[side] = load_policy(snapshot)
        except ConfigError as error:
            errors[side] = error
    policy = policies.get("base", Policy())
    return Comparison(
        "ci",
        base,
        head,
        baseline if chosen else base,
        chosen,
        policy,
        "base" if policy.path else "defaults",
        errors,
    )


def _head(
    repository: Repository, request: Request, tip: str | None, specs: Sequence[str]
) -> Snapshot:
    if request.staged and request.head is not None:
        raise GateError("--staged and --head each name the head side; give one of them")
    if request.head is not None:
        return repository.commit(tip)
    if request.staged:
        return repository.index()
    head = repository.working_tree(even_if_ignored=specs)
    if not request.committed:
        return head
    committed = repository.commit(tip)
    if committed.tree != head.tree:
        raise GateError(
            f"a bundle must name a tree that others can see, and {committed.differing(head)[0]} is "
            "not committed; commit it, or give --staged or --head"
        )
    return committed


def _baseline(repository: Repository, base: Snapshot, tip: str | None) -> Snapshot:
    """The point where the branch left the default branch, if that is earlier than the base."""
    commit = base.revision.commit
    fork = repository.fork_point(tip) if tip and commit else None
    if fork and commit and fork != commit and repository.is_ancestor(fork, commit):
        return repository.commit(fork)
    return base
