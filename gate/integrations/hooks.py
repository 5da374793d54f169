"""What each git hook should audit, from what git and the pre-commit framework tell it."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.audit.comparison import Request
from gate.git import ranges
from gate.git.ranges import Range
from gate.git.repository import INTEGRATION_BRANCH, Repository
from gate.support.errors import GateError


class Plan(NamedTuple):
    """The change that a hook audits, if there is one."""

    request: Request | None
    remark: str = ""  # what the user could not know otherwise


def for_commit(repository: Repository) -> Plan:
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if start and end:
        return Plan(Request(since=start, head=end))
    # Git always names an index to a commit's hooks.
    if "GIT_INDEX_FILE" in os.environ or _has_staged(repository):
        return Plan(Request(staged=True))
    head = repository.head
    fork = head and repository.fork_point(head)
    if not fork:
        return Plan(None, "checked nothing: nothing is staged, and no default branch was found")
    default = repository.default_branch()
    if fork == head:
        return Plan(None, f"checked nothing: nothing is staged, or committed beyond {default}")
    remark = f"nothing is staged, so this branch's commits were checked against {default}"
    return Plan(Request(since=fork, head="HEAD"), remark)


def _has_staged(repository: Repository) -> bool:
    return repository.index().tree != repository.commit(repository.head).tree


def for_push(repository: Repository, lines: Iterable[str] | None) -> Iterator[Plan]:
    """`lines` are what git writes to a pre-push hook. The framework reads them in its place."""
    if lines is None:
        local = os.environ.get("PRE_COMMIT_LOCAL_BRANCH") or "HEAD"
        after = os.environ.get("PRE_COMMIT_TO_REF") or local
        before = os.environ.get("PRE_COMMIT_FROM_REF", "")
        yield from _pushing(
            repository, local, after, os.environ.get("PRE_COMMIT_REMOTE_BRANCH"), before
        )
        return
    for line in filter(str.strip, lines):
        fields = line.strip().rsplit(" ", 3)
        if len(fields) != 4:
            raise GateError("this hook reads what git gives to pre-push; run `git push`")
        yield from _pushing(repository, *fields)


def _pushing(
    repository: Repository, local: str, after: str, remote_ref: str | None, before: str
) -> Iterator[Plan]:
    if ranges.is_null(after) or (remote_ref or "").startswith(("refs/tags/", "refs/notes/")):
        return
    head = repository.resolve(after)
    branch = repository.branch(local) or (remote_ref or "").removeprefix("refs/heads/")
    trunks = (repository.default_branch(), INTEGRATION_BRANCH)
    is_trunk = branch in trunks or (remote_ref or "").removeprefix("refs/heads/") in trunks
    published = repository.fork_point(head, local=False)
    fork = published if is_trunk else repository.fork_point(head)
    old_tip = None if ranges.is_null(before) else repository.find(before)
    if old_tip is None and fork is None:
        old_tip = ranges.last_published(repository, head)
    if published and fork and published != fork:  # the local trunk's commits go up with it
        yield Plan(Request(range=Range(published, fork), branch=trunks[0]))
    found = ranges.pushed(repository, old_tip, head, fork)
    yield Plan(Request(range=ranges.with_merges(repository, found), branch=branch))
