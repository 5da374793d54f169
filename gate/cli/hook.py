"""`hook`: what the pre-commit framework's hooks and the plain ones run."""

import sys
from typing import TYPE_CHECKING

import click

from gate import reports
from gate.cli import terminal
from gate.support.errors import GateError

if TYPE_CHECKING:
    from gate.audit.workspace import Workspace
    from gate.integrations.hooks import Plan
    from gate.run.sequence import Options


@click.group(hidden=True)
def hook() -> None:
    """Run as a git hook. A pass with nothing to say prints nothing."""


@hook.command()
@terminal.strict_option
def check(strict: bool) -> int:
    """Audit the staged change."""
    return _at_commit(strict, audits=True, verifies=False)


@hook.command("verify-spec")
@terminal.strict_option
def verify_spec(strict: bool) -> int:
    """Verify the specs that the staged change adds or edits."""
    return _at_commit(strict, audits=False, verifies=True)


@hook.command()
@terminal.strict_option
def commit(strict: bool) -> int:
    """Both `check` and `verify-spec`, as one report."""
    return _at_commit(strict, audits=True, verifies=True)


@hook.command()
@click.option("--stdin", is_flag=True, help="Read the pushed refs as git gives them.")
@terminal.strict_option
def push(stdin: bool, strict: bool) -> int:
    """Audit what is being pushed."""
    from gate.integrations import hooks
    from gate.run.sequence import Options
    from gate.support.text import from_bytes

    lines = from_bytes(sys.stdin.buffer.read()).split("\n") if stdin else None
    with terminal.workspace() as workspace:
        plans = hooks.for_push(workspace.repository, lines)
        return max(
            (_carry_out(workspace, plan, Options(strict=strict)) for plan in plans), default=0
        )


@hook.command()
@terminal.strict_option
def stop(strict: bool) -> None:
    """For Claude Code: audit the change as the agent is about to stop, and send it back once."""
    import contextlib
    import json

    from gate.audit.comparison import Request
    from gate.audit.workspace import Workspace
    from gate.git.repository import NoRepository
    from gate.reports import digest
    from gate.run.sequence import Options, Run
    from gate.support.disclosure import message_for_others

    event = None
    with contextlib.suppress(ValueError):
        event = None if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    event = event if isinstance(event, dict) else {}
    try:
        with Workspace(str(event.get("cwd") or ".")) as workspace:
            outcome = Run(workspace, Options(strict=strict)).perform(Request()).outcome
        if outcome.passed and (
            outcome.report.unasked or any(f.accepted for f in outcome.report.findings)
        ):
            terminal.show_json({"systemMessage": f"gate: {digest.one_line(outcome)}"})
        reason = "" if outcome.passed else click.unstyle(reports.render(outcome, "text"))
    except NoRepository:
        return  # the hook may be set for all of a user's projects
    except GateError as error:
        reason = f"gate could not run: {message_for_others(str(error))}"
    if reason and event.get("stop_hook_active"):
        terminal.show_json({"systemMessage": f"`gate check` still fails.\n\n{reason}"})
    elif reason:
        advice = "`gate check` fails. Mend what your change caused, or tell the user why not."
        terminal.show_json({"decision": "block", "reason": f"{advice}\n\n{reason}"})


def _at_commit(strict: bool, *, audits: bool, verifies: bool) -> int:
    with terminal.workspace(expect="index") as workspace:
        from gate.integrations import hooks
        from gate.run.sequence import Options

        options = Options(audits_change=audits, verifies_specs=verifies, strict=strict)
        return _carry_out(workspace, hooks.for_commit(workspace.repository), options)


def _carry_out(workspace: "Workspace", plan: "Plan", options: "Options") -> int:
    from gate.run.sequence import Run

    workspace.repository.git.allow_lazy_fetch()
    if plan.remark:
        terminal.tell(plan.remark)
    if plan.request is None:
        return 0
    outcome = Run(workspace, options, terminal.tell).perform(plan.request).outcome
    if outcome.report.findings:
        if pushed := plan.request.range:
            base, head = pushed.base, pushed.head
            commits = f"{base[:12]}..{head[:12]}" if base else f"all history up to {head[:12]}"
            terminal.tell(f"pushing {plan.request.branch or 'HEAD'}: {commits}")
        terminal.show(reports.render(outcome, "text"))
    elif outcome.report.unasked:
        from gate.reports.digest import one_line

        terminal.tell(one_line(outcome))
    return 0 if outcome.passed else 1
