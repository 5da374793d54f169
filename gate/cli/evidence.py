"""`evidence keygen`, `sign` and `verify`."""

from typing import Any

import click

from gate._api import verify_bundle
from gate.cli import terminal
from gate.errors import GateError
from gate.evidence.result import Verification
from gate.text import printable

_COLOURS = {"passed": "green", "failed": "red", "not evaluated": None}


@click.group()
def evidence() -> None:
    """Make keys, and sign and verify bundles."""


@evidence.command()
@click.argument("name")
def keygen(name: str) -> None:
    """Write a new Ed25519 key pair: NAME.key and NAME.pub."""
    from gate.evidence import keys

    private, public, key = keys.generate(name)
    done = (
        f"wrote {private} (keep it secret, and out of git) and {public}; "
        f"key {keys.key_id(key)[:16]}"
    )
    terminal.show(printable(done) + "\n")


@evidence.command()
@click.argument("bundle")
@click.option("--key", metavar="FILE", help="Sign with this key, not with GATE_SIGNING_KEY.")
def sign(bundle: str, key: str | None) -> None:
    """Add a signature to a bundle, in place."""
    from gate.evidence import envelope, keys, statement

    signing_key = keys.signing_key(key)
    if signing_key is None:
        raise GateError(
            f"there is no key to sign with; give --key FILE, or set {keys.KEY_VARIABLE}"
        )
    try:
        sealed = envelope.parse(envelope.read(bundle))
        statement.parse(sealed.payload)
    except envelope.MalformedError as error:
        raise GateError(f"{bundle} is not a whole bundle: {error}; seal it again") from error
    envelope.write(bundle, keys.sign(sealed, signing_key))
    terminal.show(
        printable(f"signed {bundle} with key {keys.key_id(signing_key.public_key())[:16]}") + "\n"
    )


@evidence.command()
@click.argument("bundle")
@click.option(
    "--key", "keys", metavar="FILE", multiple=True, help="A public key to trust; repeatable."
)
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
    """Check a bundle's form, signature, subject and verdict."""
    result = verify_bundle(bundle, **options)
    if output_format == "json":
        terminal.show_json(result.to_dict())
    else:
        terminal.show(_text(result))
    return 0 if result.passed else 1


def _text(result: Verification) -> str:
    lines = [
        f"{name:14}"
        + click.style(f"{check.status:15}", fg=_COLOURS[check.status])
        + printable(check.detail)
        for name, check in result.checks.items()
    ]
    if result.passed and result.trusted:
        lines.append(click.style("verified", fg="green", bold=True))
    elif result.passed:
        lines.append(
            click.style("untrusted", fg="yellow", bold=True)
            + ": well formed, but anyone could have made it"
        )
    else:
        lines.append(
            click.style("rejected", fg="red", bold=True) + ("" if result.trusted else ": untrusted")
        )
    return "\n".join(lines) + "\n"
