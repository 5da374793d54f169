"""What stands between a repository and a covered release, as far as a clone shows it."""

from collections.abc import Iterator
from functools import cached_property

from gate.git import history
from gate.git.repository import Repository
from gate.git.snapshot import Snapshot
from gate.integrations.ci.ledger import Ledger, Standing
from gate.integrations.install import uses
from gate.integrations.install.uses import Use
from gate.support.text import counted, listed

_LOOK_BACK = 1000
_FETCH_NOTES = "git fetch origin refs/notes/gate:refs/notes/gate"
_PERMISSIONS = {
    "trusted": {
        "actions": "read",
        "contents": "read",
        "pull-requests": "write",
        "statuses": "write",
    },
    "seal": {"actions": "read", "contents": "write", "pull-requests": "read"},
}


class Release:
    """The next release: the workflows that would seal it, and the seals that it has so far."""

    def __init__(self, repository: Repository, snapshot: Snapshot) -> None:
        self._repository, self._snapshot = repository, snapshot
        self._uses = uses.in_workflows(snapshot)
        self._branch = repository.default_branch() or repository.branch() or "main"

    def missing(self) -> Iterator[str]:
        trusted, seal = self._in_mode("trusted"), self._in_mode("seal")
        if ".gitlab-ci.yml" in self._snapshot and ".github" not in self._snapshot:
            if not self._ledger.seals:
                yield "nothing is sealed; give a job's signed bundles to `gate evidence store`"
                return
        elif not (trusted and seal):
            jobs = {"signs pull requests": trusted, "seals what lands": seal}
            lacking = " or ".join(job for job, found in jobs.items() if not found)
            yield f"no workflow {lacking}; run `gate init --all-workflows`"
        for use in (*trusted, *seal):
            yield from (f"{use.path} {fault}" for fault in self._faults(use))
        if seal or self._ledger.seals:
            yield from self._gaps()

    def summary(self) -> str:
        since = f" since {self._tag}" if self._tag else ""
        return (
            f"each commit of {self._branch}{since} has a signed and stamped seal; "
            "`gate evidence coverage` says whether they passed"
        )

    def _in_mode(self, mode: str) -> list[Use]:
        return [use for use in self._uses if use.mode == mode]

    def _faults(self, use: Use) -> Iterator[str]:
        needed = _PERMISSIONS[use.mode].items()
        if use.inputs.get("signing-key", "none") in ("", "none"):
            yield "signs nothing; give it `signing-key`"
        else:
            if not use.has_environment:
                yield "has no `environment`, so a workflow on any branch can read its key"
            if not use.inputs.get("timestamp-url"):
                yield "has no `timestamp-url`, so its evidence lapses with its key"
        lacking = [f"{scope}: {level}" for scope, level in needed if not use.may(scope, level)]
        if lacking and "token" not in use.inputs:
            yield f"needs {listed(lacking)} in its `permissions`"
        yield from self._seal_faults(use) if use.mode == "seal" else self._trusted_faults(use)

    def _trusted_faults(self, use: Use) -> Iterator[str]:
        checks = (each for each in self._in_mode("check") if "pull_request" in each.events)
        if not any(use.names("workflow_run", "workflows", each.workflow) for each in checks):
            yield "never starts: its `workflow_run` names no workflow that audits pull requests"

    def _seal_faults(self, use: Use) -> Iterator[str]:
        if not any(each.names("push", "branches", self._branch) for each in self._in_mode("seal")):
            yield f"does not run on a push to {self._branch}"
        if "schedule" not in use.events:
            yield "has no `schedule`, so a bot's merge is not sealed until the next push"
        for trusted in self._in_mode("trusted"):
            label = trusted.inputs.get("override-label")
            if label and label != use.inputs.get("override-label"):
                yield f"lacks `override-label: {label}`, so an overridden step is sealed as failed"

    def _gaps(self) -> Iterator[str]:
        ledger = self._ledger
        if not ledger.line:
            return
        if not ledger.seals:
            yield (
                f"this clone has no seal of {self._branch}{self._tag and f' since {self._tag}'}; "
                f"run `{_FETCH_NOTES}`, and if there is still none, see that GitHub has the "
                "secret GATE_SIGNING_KEY, and run the seal by hand"
            )
            return
        sealed = ledger.standings(lambda _: True)
        signed = ledger.standings(lambda bundle: bool(bundle.envelope.signatures))
        stamped = ledger.standings(lambda b: any(s.timestamps for s in b.envelope.signatures))
        by_hand = "run the seal by hand" + (self._tag and f", with `since: {self._tag}`")
        faults = {
            f"no seal; run `{_FETCH_NOTES}`, then {by_hand}": [not each for each in sealed],
            f"no signature; {by_hand}": [
                a > 0 and not b for a, b in zip(sealed, signed, strict=True)
            ],
            f"provenance that is not whole; {by_hand}": [0 < s < Standing.WHOLE for s in signed],
            "no timestamp; use `gate evidence sign --timestamp` while the key is valid": [
                a > 0 and not b for a, b in zip(signed, stamped, strict=True)
            ],
        }
        for fault, marks in faults.items():
            if ids := [c.id[:12] for c, is_so in zip(ledger.line, marks, strict=True) if is_so]:
                verb = "has" if len(ids) == 1 else "have"
                yield f"{counted(len(ids), 'commit')} ({listed(ids, limit=3)}) {verb} {fault}"

    @cached_property
    def _tip(self) -> str | None:
        """Only what has been pushed can have been sealed."""
        refs = (f"refs/remotes/origin/{self._branch}", f"refs/heads/{self._branch}")
        return next(filter(None, map(self._repository.find, refs)), None)

    @cached_property
    def _tag(self) -> str:
        describe = ("describe", "--tags", "--abbrev=0", "--first-parent")
        return (self._tip and self._repository.git.line(*describe, self._tip)) or ""

    @cached_property
    def _ledger(self) -> Ledger:
        """From the last tag on; with no tag, from the first seal."""
        repository = self._repository
        if self._tip is None:
            return Ledger(repository, [])
        start = self._tag and repository.find(f"refs/tags/{self._tag}")
        own = (f"-{_LOOK_BACK}", self._tip, *([f"^{start}"] if start else []))
        ledger = Ledger(repository, history.first_parents(repository, *own))
        first = 0 if start else min((seal.places.start for seal in ledger.seals), default=0)
        return Ledger(repository, ledger.line[first:]) if first else ledger
