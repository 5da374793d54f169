"""The `evidence` group, with `verify` and `show`."""

from typing import TYPE_CHECKING, Any

import click

from gate.cli import releases, signing, storage, terminal
from gate.cli.terminal import FILE
from gate.evidence.result import Verification
from gate.run.api import verify_bundle
from gate.support.errors import GateError
from gate.support.text import counted, printable

if TYPE_CHECKING:
    from gate.evidence.storage import Bundle

_COLOURS = {"passed": "green", "failed": "red", "not evaluated": None}


@click.group(
    commands=[
        signing.keygen,
        signing.sign,
        storage.store,
        storage.restore,
        releases.coverage,
        releases.verify_release,
    ]
)
def evidence() -> None:
    """Make keys, and sign, verify and keep bundles."""


@evidence.command()
@click.argument("bundle", type=FILE)
@terminal.trust_options
@click.option("--replay", is_flag=True, help="Compute the report again from this repository.")
@signing.replay_with_option
@click.option("--expect-repo", metavar="URL", help="The repository that it must be about.")
@click.option("--expect-base", metavar="REV", help="The base that it must have.")
@click.option("--expect-head", metavar="REV", help="The head that it must have.")
@click.option("--expect-command", metavar="NAME", help="The command that must have made it.")
@click.option("--any-verdict", is_flag=True, help="Accept a bundle of a run that did not pass.")
@click.option(
    "--integrity-only",
    is_flag=True,
    help="Check the form alone, which proves nothing of who made it.",
)
@terminal.format_option()
def verify(bundle: str, output_format: str, **options: Any) -> int:
    """Check a bundle's form, signatures, subject, truth and verdict."""
    result = verify_bundle(bundle, repository=".", **options)
    if output_format == "json":
        terminal.show_json(result.to_dict())
    else:
        terminal.show(_checks(result))
    if result.undecided:
        raise GateError(f"the replay was not evaluated: {result.replay.detail}")
    return 0 if result.passed else 1


@evidence.command()
def analyser() -> None:
    """Say exactly which gate this is, as a bundle records it."""
    from gate.evidence.analyser import installed

    terminal.show_json(installed()._asdict())


def _checks(result: Verification) -> str:
    lines = []
    for name, check in result.checks.items():
        status = click.style(f"{check.status:15}", fg=_COLOURS[check.status])
        lines.append(f"{name:14}{status}{printable(check.detail)}")
        if name == "replay":
            lines += [f"  {printable(line)}" for line in result.differences]
    if result.passed and result.trusted:
        closing = click.style("verified", fg="green", bold=True)
    elif result.passed:
        closing = click.style("untrusted", fg="yellow", bold=True)
        closing += ": well formed, but anyone could have made it"
    elif result.undecided:
        closing = click.style("not evaluated", fg="yellow", bold=True) + ": another gate sealed it"
    else:
        closing = click.style("rejected", fg="red", bold=True)
        closing += "" if result.trusted else ": untrusted"
        if not result.trusted and all(c.status != "failed" for c in result.checks.values()):
            closing += (
                "; give a key, or --replay with an --expect-base and an --expect-head "
                "that this clone has, where the baseline is the base"
            )
    return "\n".join([*lines, closing]) + "\n"


@evidence.command()
@click.argument("bundle", type=FILE)
@terminal.trust_options
@click.option("--report", type=FILE, metavar="FILE", help="Write the canonical report there.")
@terminal.format_option()
def show(
    bundle: str, keys: tuple[str, ...], trust: str | None, report: str | None, output_format: str
) -> int:
    """Show what a bundle says. With a key, also whether that key vouches for it."""

    from gate import reports
    from gate.evidence import outputs, statement, trust_file
    from gate.evidence.storage import open_bundle
    from gate.evidence.trust import authenticity
    from gate.support.files import refuse_to_replace

    opened = open_bundle(bundle)
    check = authenticity(opened.envelope, trust_file.load(trust, keys))
    is_verified = check.status == "passed"
    if report is not None:
        refuse_to_replace(report, [bundle, trust, *keys])
        outputs.write(report, "report", statement.canonical_report(opened.predicate))
    if output_format == "json":
        shown = {"verified": is_verified, "authenticity": check, "predicate": opened.predicate}
        terminal.show_json({"schema": 1, **shown})
    else:
        mark = (
            click.style("UNVERIFIED", fg="yellow", bold=True) + ": anyone could have written this"
        )
        mark = click.style("authentic", fg="green", bold=True) if is_verified else mark
        heading = f"{mark}; {printable(check.detail)}\n"
        facts = "".join(f"{name:12}{printable(value)}\n" for name, value in _facts(opened).items())
        body = reports.render(statement.outcome(opened.predicate), "text")
        terminal.show(f"{heading}\n{facts}\n{body}" + ("" if is_verified else f"\n{heading}"))
    return 1 if check.status == "failed" else 0


def _facts(bundle: "Bundle") -> dict[str, str]:
    predicate, signatures = bundle.predicate, bundle.envelope.signatures
    policy, options = predicate["policy"], predicate["options"]
    flags = {"--strict": options["strict"], "--all-specs": options.get("all_specs")}
    sides = {side: predicate["report"][side] for side in ("base", "head")}
    if predicate["baseline"] != sides["base"]:
        sides["baseline"] = predicate["baseline"]
    claimed = [
        f"{key_id[:16] or 'unnamed'} ({counted(len(stamps), 'timestamp')})"
        for key_id, _, stamps in signatures
    ]
    return {
        "repository": predicate["repository"] or "not recorded",
        "command": " ".join([predicate["command"], *(flag for flag in flags if flags[flag])]),
        **{
            name: f"{r['commit'] or 'no commit'} (tree {r['tree'][:12]})"
            for name, r in sides.items()
        },
        "policy": f"the {policy['source']}'s {policy['path']}"
        if policy["path"]
        else "the defaults",
        "versions": ", ".join(
            f"{name} {version}" for name, version in predicate["versions"].items()
        ),
        **_origins(bundle),
        "signatures": f"said to be by {', '.join(claimed)}" if claimed else "none",
        "run": "passed" if predicate["passed"] else "did not pass",
    }


def _origins(bundle: "Bundle") -> dict[str, str]:
    from gate.evidence import provenance

    facts = {}
    if made := bundle.predicate.get("analyser"):
        facts["analyser"] = f"code {made['sha256'][:12]}, commit {made['commit'] or 'unknown'}"
    if "provenance" in bundle.predicate:
        source = provenance.read(bundle.predicate["provenance"])
        facts |= {"origin": str(source)} | ({"sealed in": source.run.url} if source.run else {})
    return facts
