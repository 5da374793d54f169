"""The functions that `gate` exports. Each loads the machinery only when it is called."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack

from gate.evidence.result import Verification
from gate.model import Report
from gate.support.errors import GateError

StrPath = str | os.PathLike[str]


def check(
    repository: StrPath = ".",
    *,
    since: str | None = None,
    head: str | None = None,
    staged: bool = False,
    specs: Sequence[StrPath] = (),
) -> Report:
    """Audit a change, as `gate check` does. Spec paths are relative to `repository`."""
    from gate.audit.comparison import Request
    from gate.audit.workspace import Workspace
    from gate.run.sequence import Run

    request = Request("check", since, head, staged, _paths(specs))
    with Workspace(repository) as workspace:
        return Run(workspace).perform(request).outcome.report


def verify_spec(spec: StrPath, repository: StrPath = ".", *, since: str | None = None) -> Report:
    """Check a spec against the code, as `gate verify-spec` does."""
    from gate.audit import pipeline
    from gate.audit.workspace import Workspace

    with Workspace(repository) as workspace:
        return pipeline.verify_spec(workspace, os.fspath(spec), since)


def verify_bundle(
    bundle: StrPath,
    *,
    keys: Sequence[StrPath] = (),
    trust: StrPath | None = None,
    replay: bool = False,
    repository: StrPath | None = None,
    expect_repo: str | None = None,
    expect_base: str | None = None,
    expect_head: str | None = None,
    expect_command: str | None = None,
    any_verdict: bool = False,
    integrity_only: bool = False,
    replay_with: Sequence[StrPath] = (),
) -> Verification:
    """Verify a bundle, as `gate evidence verify` does.

    The bundle must be about `repository`, unless `expect_repo` names another. That is by default
    the present folder, of which only its remotes' names then count.
    """
    from gate.evidence import envelope, home, trust_file, verify

    replay = replay or bool(replay_with)
    is_named, repository = repository is not None, repository or "."
    base, base_tree = _object_ids(expect_base, repository)
    head, head_tree = _object_ids(expect_head, repository)
    expected = verify.Expected(expect_repo, base, head, expect_command, base_tree, head_tree)
    if integrity_only and (keys or trust or replay or expected != verify.Expected()):
        raise GateError(
            "--integrity-only checks form alone; leave it out to use a key, a replay or an "
            "expectation"
        )
    trusted = trust_file.load(None if trust is None else os.fspath(trust), _paths(keys))
    data = envelope.read(bundle)
    if integrity_only:
        return verify.form_only(data)
    with ExitStack() as stack:
        here, again = home.Folder(stack, os.fspath(repository), by_objects=is_named), None
        if replay:
            from gate.audit.workspace import Workspace
            from gate.run.replaying import Replayer

            workspace = stack.enter_context(Workspace(repository, cached=False))
            again = Replayer(workspace, _paths(replay_with))
        return verify.verify(data, trusted, expected, again, any_verdict=any_verdict, home=here)


def _paths(given: Sequence[StrPath]) -> list[str]:
    return [
        os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)
    ]


def _object_ids(revision: str | None, folder: StrPath) -> tuple[str | None, str | None]:
    """A revision's id and, unless it is a full id and so needs no repository, its tree."""
    if revision is None or re.fullmatch("[0-9a-fA-F]{40}|[0-9a-fA-F]{64}", revision):
        return revision and revision.lower(), None
    from gate.git.repository import Repository

    try:
        with Repository(folder) as repository:
            tree = repository.find(revision, "tree")
            return repository.find(revision) or tree or repository.resolve(revision), tree
    except GateError as error:
        raise GateError(f"`{revision}` is not a full commit id, and {error}") from error
