"""`check`, `audit-spec`, `ci` and `verify-spec`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from gate import reports
from gate.cli import terminal
from gate.errors import GateError
from gate.model import Report

if TYPE_CHECKING:
    from gate.rules.inputs import Command

_format = terminal.format_option(*reports.FORMATS)
_strict = click.option("--strict", is_flag=True, help="Warnings fail too.")
_COMPARISON_OPTIONS: tuple[Callable[[Any], Any], ...] = (
    click.option("--staged", is_flag=True, help="The head is what git is about to commit."),
    click.option("--head", metavar="REV", help="The head is this commit, not the working tree."),
    click.option("--since", metavar="REV", help="The base is where the head left REV, not HEAD."),
    click.option(
        "--spec", "specs", metavar="PATH", multiple=True, help="A spec file or folder; repeatable."
    ),
    _format,
    _strict,
    click.option("--bundle", metavar="FILE", help="Seal the result in this file."),
    click.option(
        "--key", metavar="FILE", help="Sign the bundle with this key, not with GATE_SIGNING_KEY."
    ),
)


def _compares(function: Callable[..., int]) -> Callable[..., int]:
    for option in reversed(_COMPARISON_OPTIONS):
        function = option(function)
    return function


@click.command()
@_compares
def check(**options: Any) -> int:
    """Is anything wrong with this change so far?"""
    return _audit("check", **options)


@click.command("audit-spec")
@click.argument("spec")
@_compares
def audit_spec(spec: str, specs: tuple[str, ...], **options: Any) -> int:
    """After the work: check it, and that the task is complete."""
    return _audit("audit-spec", specs=(spec, *specs), **options)


@click.command()
@_compares
def ci(**options: Any) -> int:
    """Audit a branch under its base's policy."""
    if not options["since"]:
        raise GateError(
            "`ci` needs the branch that the change is for; give it, as in --since origin/main"
        )
    return _audit("ci", **options)


@click.command("verify-spec")
@click.argument("spec")
@click.option(
    "--since", metavar="REV", help="Judge against that base, for a spec written with its change."
)
@_format
@_strict
def verify_spec(spec: str, since: str | None, output_format: str, strict: bool) -> int:
    """Before the work: does the spec agree with the code?"""
    from gate import audit

    with terminal.workspace() as workspace:
        report = audit.verify_spec(workspace, spec, since)
    return _conclude(report, output_format, strict)


def _audit(
    command: "Command",
    *,
    staged: bool,
    head: str | None,
    since: str | None,
    specs: tuple[str, ...],
    output_format: str,
    strict: bool,
    bundle: str | None,
    key: str | None,
) -> int:
    from gate.audit import audit
    from gate.comparison import Request, compare

    if key is not None and bundle is None:
        raise GateError("--key signs a bundle; give --bundle FILE too")
    if bundle is not None:
        from gate.evidence import envelope, keys, seal

        signing_key = keys.signing_key(key)
    request = Request(command, since, head, staged, specs, committed=bundle is not None)
    with terminal.workspace() as workspace:
        comparison = compare(workspace.repository, request)
        report = audit(workspace, comparison)
        if bundle is not None:
            sealed = seal.seal(workspace.repository, request, comparison, report, strict)
            envelope.write(bundle, keys.sign(sealed, signing_key) if signing_key else sealed)
    return _conclude(report, output_format, strict)


def _conclude(report: Report, output_format: str, strict: bool) -> int:
    terminal.show(reports.render(report, output_format, strict=strict))
    return 0 if report.passes(strict=strict) else 1


COMMANDS = (check, audit_spec, ci, verify_spec)
