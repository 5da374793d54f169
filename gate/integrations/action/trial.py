"""The merge that a pull request would land as, if it landed now."""

from gate.git.ranges import Range
from gate.git.remote import Remote
from gate.git.writer import Writer
from gate.integrations.action.pulls import Pull
from gate.integrations.ci.locate import Locator
from gate.support.errors import GateError

# The same parents then give the same commit.
_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "gate"), ("EMAIL", "gate@localhost"), ("DATE", "@0 +0000"))
}
_CONFLICT = 1


class Trial:
    """Merges pull requests, each onto the last, from a branch's present tip."""

    def __init__(self, remote: Remote, branch: str) -> None:
        self._remote, self._repository, self._branch = remote, remote.repository, branch
        self._locator = Locator(self._repository, remote)
        tip = remote.obtain_branch(branch)
        if tip is None:
            raise GateError(f"the branch {branch} could not be fetched; run this again")
        self._top = tip
        self._fetched = [tip]  # what the top is made of; only these can be deepened

    def add(self, pull: Pull) -> Range:
        """GitHub leaves its own merge as it is for hours after the base has moved."""
        base, ref = self._top, f"refs/gate/pull/{pull.number}"
        is_there = not self._remote.obtain(f"+refs/pull/{pull.number}/merge:{ref}").status
        merge = self._repository.find(ref) if is_there else None
        if merge and self._repository.parents(merge) == [base, pull.head]:
            self._top, self._fetched = merge, [merge]
        else:
            self._top = self._merged(base, pull)
        for commit in self._fetched:  # with these connected, the top needs no fetch of its own
            self._locator.fork(commit, self._branch)
        return Range(base, self._top, self._locator.fork(self._top, self._branch))

    def _merged(self, base: str, pull: Pull) -> str:
        head, writer = self._locator.need(pull.head, "head"), Writer(self._repository)
        for commit in self._fetched:
            self._remote.connect(commit, head)
        self._fetched.append(head)
        ancestors = self._repository.git.line("merge-base", "--all", base, head) or ""
        self._remote.fill([base, head, *ancestors.split()])
        done = writer.attempt("merge-tree", "--write-tree", "--no-messages", base, head)
        subject = f"{head[:12]} into {self._branch}"
        if done.status == _CONFLICT:
            raise GateError(f"there is no clean merge of {subject}; resolve any conflict")
        if done.status and ancestors:
            raise GateError(
                f"GitHub's merge of {subject} is stale, and git could not make another; update "
                f"the branch, or give the job git 2.38 or later ({done.errors[:200]})"
            )
        if done.status:
            raise GateError(f"there is no merge of {subject}: they have no commit in common")
        tree, message = done.output.decode().strip(), f"Merge {head} into {base}"
        options = ("--no-gpg-sign", "-p", base, "-p", head, "-m", message)
        return writer.run("commit-tree", *options, tree, environment=_IDENTITY).decode().strip()
