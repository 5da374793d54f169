"""One run of the action: its inputs, its audits, and the files and outputs that it leaves."""

import math
import os
import secrets
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Self

import click

from gate import reports
from gate.audit.comparison import Request
from gate.audit.workspace import Workspace
from gate.evidence import envelope, keys, outputs, statement, storage
from gate.evidence.provenance import CiRun, Provenance
from gate.evidence.storage import Bundle
from gate.git.ranges import Range
from gate.git.remote import Remote
from gate.integrations.action.api import Api
from gate.integrations.action.people import People
from gate.integrations.ci import events
from gate.integrations.ci.locate import Locator
from gate.model import Outcome, Override
from gate.reports import github, markdown
from gate.run import claims
from gate.run.checks import SECONDS, Checks
from gate.run.claims import Claims
from gate.run.sequence import Options, Run, Sealing
from gate.support.disclosure import masked_message
from gate.support.errors import GateError
from gate.support.text import as_json, counted, printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_NO_KEY = "none"  # the input's default, so that a secret that came out empty can be told from it
_VERDICTS = ("broken", "drift", "held")
_MOST_SUMMARIES = 20


class Audited(NamedTuple):
    """One audit of the action, and the files that it wrote."""

    outcome: Outcome
    bundle: Bundle
    paths: Mapping[str, str]  # by output name


def given(name: str) -> str:
    return os.environ.get(f"GATE_INPUT_{name.upper().replace('-', '_')}", "").strip()


def log(text: str) -> None:
    sys.stdout.buffer.write(click.unstyle(text).encode())
    sys.stdout.flush()


def announce(level: str, message: str) -> None:
    log(github.command(level, " ".join(masked_message(message).split()), title="gate") + "\n")


def _flag(name: str) -> bool:
    value = given(name).lower()
    if value not in ("", "true", "false"):
        raise GateError(f"`{name}` is `{value}`; make it true or false")
    return value == "true"


def _paths(name: str) -> list[str]:
    """They start from the checkout, as those of the step that wrote them do."""
    lines = filter(None, map(str.strip, given(name).split("\n")))
    return [os.path.normpath(os.path.join(given("working-directory"), line)) for line in lines]


def _checks() -> Checks:
    try:
        seconds = float(given("timeout") or SECONDS)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise GateError(f"`timeout` is `{given('timeout')}`; make it a number of seconds")
    return Checks(
        seconds if _flag("run-verify") else None,
        seconds if _flag("prove") else None,
        _paths("test-results"),
        _paths("coverage"),
        progress=lambda line: log(f"gate: {printable(masked_message(line))}\n"),
    )


def _signing_key() -> "Ed25519PrivateKey | None":
    text = os.environ.get(keys.KEY_VARIABLE, _NO_KEY).strip()
    if not text:
        raise GateError(
            "`signing-key` is empty; check the secret's name, and that this job may read it (a "
            f"fork's or Dependabot's run gets none). For an unsigned bundle, give `{_NO_KEY}`"
        )
    key = None if text == _NO_KEY else keys.signing_key(None)
    os.environ.pop(keys.KEY_VARIABLE, None)  # no other program needs it
    return key


def _this_run() -> CiRun | None:
    url, get = events.run_url(), os.environ.get
    if url is None:
        return None
    if attempt := get("GITHUB_RUN_ATTEMPT"):
        url += f"/attempts/{attempt}"
    return CiRun(url, get("GITHUB_WORKFLOW_REF"), get("GITHUB_EVENT_NAME"), events.actor())


class Job:
    """The action's inputs and workspace, which each mode audits with."""

    def __init__(self) -> None:
        self.mode = given("mode") or "check"
        self._strict, self._all_specs = _flag("strict"), _flag("all-specs")
        self._checks = _checks()
        if self.mode in ("trusted", "seal") and not self._checks.is_empty:
            raise GateError(
                f"`{self.mode}` mode runs nothing, and takes its results from the pull request's "
                "job; give `test-results`, `coverage`, `prove` and `run-verify` to that job"
            )
        self._key = _signing_key()
        self.signs = self._key is not None
        if self._key is not None:
            self._checks.refuse_beside_key()
        if self._key is None and given("timestamp-url"):
            raise GateError("`timestamp-url` stamps a signature; give `signing-key` too")
        # What is signed must not rest on a cache that an earlier step could have filled.
        self._workspace = Workspace(given("working-directory") or ".", cached=False)
        self.repository = self._workspace.repository
        self.remote = Remote(self.repository)
        if token := given("token"):
            self.remote.authorize(os.environ.get("GITHUB_SERVER_URL", "https://github.com"), token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._workspace.__exit__(*failure)

    @cached_property
    def api(self) -> Api:
        url, name = (os.environ.get(f"GITHUB_{key}") for key in ("API_URL", "REPOSITORY"))
        if not (url and name and given("token")):
            raise GateError("GitHub's API cannot be used without a `token`; give one")
        return Api(url, name, given("token"))

    @cached_property
    def people(self) -> People:
        return People(self.api)

    def has_signed(self, bundle: Bundle) -> bool:
        """Ed25519 gives one signature for a key and a message. With no key, any bundle will do."""
        if self._key is None:
            return True
        own = keys.signature(bundle.envelope, self._key).value
        return any(signature.value == own for signature in bundle.envelope.signatures)

    @cached_property
    def _folder(self) -> str:
        chosen = given("output-directory")
        return os.path.abspath(chosen or tempfile.mkdtemp("", "gate-", os.getenv("RUNNER_TEMP")))

    def audit(
        self,
        request: Request,
        override: Override | None = None,
        claimed: Callable[[], Claims | None] | None = None,
        source: Provenance | None = None,
    ) -> Audited:
        request = replace(
            request,
            command="ci",
            all_specs=self._all_specs,
            needs_report=_flag("require-executor-report"),
        )
        if found := request.range:
            self.remote.fill([found.base, found.head, found.fork])
            request = self._traced(request, found)
        source = source or Provenance("unknown", reason="only `seal` mode asks how a push was made")
        options = Options(
            with_review=True,
            checks=replace(self._checks, claims=claimed),
            strict=self._strict,
            override=override,
            overrides_only_failure=True,
            sealing=Sealing(self._key, given("timestamp-url"), replace(source, run=_this_run())),
        )
        result = Run(self._workspace, options, partial(announce, "warning")).perform(request)
        comparison, outcome, sealed = result.comparison, result.outcome, result.bundle
        assert sealed is not None
        path = envelope.place_in(self._folder, comparison.base.tree, comparison.head.tree)
        bundle = storage.parse(path, sealed.to_bytes())
        stem = path.removesuffix(".json")
        files: dict[outputs.Kind, tuple[str, bytes]] = {
            "bundle": (path, sealed.to_bytes()),
            "report": (f"{stem}.report.json", statement.canonical_report(bundle.predicate)),
            "predicate": (f"{stem}.predicate.json", as_json(bundle.predicate).encode()),
            "sarif": (f"{stem}.sarif", reports.render(outcome, "sarif").encode()),
            "html": (f"{stem}.html", reports.render(outcome, "html", result.review).encode()),
        }
        if not self._checks.is_empty:
            files["results"] = (stem + claims.ENDING, claims.written(outcome))
        for kind, (file, _) in files.items():  # all of them, or none
            outputs.claim(file, kind)
        for kind, (file, content) in files.items():
            outputs.write(file, kind, content)
        return Audited(outcome, bundle, {name: file for name, (file, _) in files.items()})

    def _traced(self, request: Request, found: Range) -> Request:
        """With the change's commits fetched, and those that a squash has replaced."""
        locator, proposal = Locator(self.repository, self.remote), request.proposal
        locator.trace(found.base, found.head)
        if not (proposal and proposal.tip):
            return request
        try:
            locator.trace(found.base, locator.need(proposal.tip, "pull request's head"))
        except GateError as error:  # it has landed, and must be sealed all the same
            announce("warning", f"the pull request's own commits were not read: {error}")
            return replace(request, proposal=proposal._replace(tip=None))
        return request

    def conclude(self, results: Sequence[Audited]) -> bool:
        """Write the summary and the outputs. Of several results, the outputs name the gravest."""
        ranked = sorted(
            results, key=lambda r: (r.outcome.passed, _VERDICTS.index(r.outcome.report.verdict))
        )
        shown = ranked[:_MOST_SUMMARIES]
        pages = [markdown.render(r.outcome, markdown.SUMMARY_BYTES // len(shown)) for r in shown]
        if len(ranked) > len(shown):
            pages.append(f"{counted(len(ranked) - len(shown), 'more step')} left out.\n")
        _append("GITHUB_STEP_SUMMARY", "\n".join(pages))
        outcome, paths = ranked[0].outcome, ranked[0].paths
        values = {
            "verdict": outcome.report.verdict,
            "passed": str(outcome.passed).lower(),
            "folder": self._folder,
            **paths,
        }
        end = secrets.token_hex(16)
        _append("GITHUB_OUTPUT", "".join(f"{k}<<{end}\n{v}\n{end}\n" for k, v in values.items()))
        return outcome.passed


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "ab") as file:
            file.write(text.encode())
