"""`evidence keygen` and `sign`."""

import os
import sys

import click

from gate.cli import terminal
from gate.cli.terminal import FILE
from gate.support.errors import GateError
from gate.support.text import printable


@click.command()
@click.argument("name", type=FILE)
@click.option(
    "--passphrase", is_flag=True, help="Encrypt it, with GATE_KEY_PASSPHRASE or what you type."
)
def keygen(name: str, passphrase: bool) -> None:
    """Write a new Ed25519 key pair: NAME.key and NAME.pub."""
    from gate.evidence import key_place, keys

    secret = os.environ.get(keys.PASSPHRASE_VARIABLE) if passphrase else None
    if passphrase and not secret:
        if not sys.stdin.isatty():
            raise GateError(f"there is no terminal to ask at; set {keys.PASSPHRASE_VARIABLE}")
        secret = click.prompt("Passphrase", hide_input=True, confirmation_prompt=True, err=True)
    with key_place.ignored_by_git(f"{name}.key") as listing:
        private, public, key = keys.generate(name, secret)
    care = f"keep it secret; {listing} keeps it out of git" if listing else "keep it secret"
    terminal.show_line(f"wrote {private} ({care}) and {public}; key {keys.key_id(key)[:16]}")


@click.command()
@click.argument("bundle", type=FILE)
@terminal.signing_key_option
@click.option("--replay", is_flag=True, help="Sign only if this repository gives the same report.")
@click.option(
    "--timestamp", metavar="URL", help="Have this RFC 3161 authority stamp the signature."
)
def sign(bundle: str, key: str | None, replay: bool, timestamp: str | None) -> int:
    """Add a signature to a bundle, in place."""
    from gate.evidence import keys, outputs, statement, storage

    signing_key = keys.signing_key(key, terminal.passphrase)
    if signing_key is None:
        raise GateError(
            f"there is no key to sign with; give --key FILE, or set {keys.KEY_VARIABLE}"
        )
    _, sealed, predicate = storage.open_bundle(bundle)
    if replay:
        from gate.evidence import replay as replaying

        with terminal.workspace(cached=False) as workspace:
            check, differences, confirmed = replaying.replay(workspace, predicate)
        if check.status != "passed":
            lines = [f"not signed: {check.detail}", *(f"  {line}" for line in differences)]
            terminal.show("".join(f"{printable(line)}\n" for line in lines))
            return 1
        if predicate.get("override") or statement.rests_on_a_run(predicate):
            terminal.show_line(
                "not signed: no replay can reproduce an override, or a command's run"
            )
            return 1
        if not (confirmed and replaying.commits_of(predicate) <= confirmed):
            terminal.show_line("not signed: this clone cannot confirm its commits and its baseline")
            return 1
        terminal.show_line(check.detail)
    signature = keys.signature(sealed, signing_key)
    if timestamp is not None:
        from gate.evidence import timestamps

        signature = signature._replace(timestamps=(timestamps.stamp(signature.value, timestamp),))
    if not outputs.add_signatures(bundle, sealed.payload, [signature]):
        raise GateError(f"{bundle} was replaced while it was being signed; sign it again")
    stamped = "" if timestamp is None else ", and had it stamped"
    terminal.show_line(f"signed {bundle} with key {signature.key_id[:16]}{stamped}")
    return 0
