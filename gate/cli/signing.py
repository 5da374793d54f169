"""`evidence keygen` and `sign`."""

import os
import sys
from typing import TYPE_CHECKING

import click

from gate.cli import terminal
from gate.cli.terminal import FILE
from gate.support.errors import GateError

if TYPE_CHECKING:
    from gate.evidence.storage import Bundle

replay_with_option = click.option(
    "--replay-with",
    type=FILE,
    metavar="PROGRAM",
    multiple=True,
    help="Replay, and use this other gate for what it sealed; repeatable.",
)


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
@replay_with_option
@click.option(
    "--sealed-by",
    type=FILE,
    metavar="FILE",
    multiple=True,
    help="With --replay, take this public key's word for what no replay can show.",
)
@click.option(
    "--timestamp", metavar="URL", help="Have this RFC 3161 authority stamp the signature."
)
def sign(
    bundle: str,
    key: str | None,
    replay: bool,
    replay_with: tuple[str, ...],
    sealed_by: tuple[str, ...],
    timestamp: str | None,
) -> int:
    """Add a signature to a bundle, in place."""
    from gate.evidence import keys, outputs, storage

    signing_key = keys.signing_key(key, terminal.passphrase)
    if signing_key is None:
        raise GateError(
            f"there is no key to sign with; give --key FILE, or set {keys.KEY_VARIABLE}"
        )
    if sealed_by and not (replay or replay_with):
        raise GateError("--sealed-by is for what a replay cannot show; give --replay too")
    opened = storage.open_bundle(bundle)
    sealed = opened.envelope
    if (replay or replay_with) and not _is_borne_out(opened, replay_with, sealed_by):
        return 1
    signature = keys.signature(sealed, signing_key)
    if timestamp is not None:
        from gate.evidence import timestamps

        signature = signature._replace(timestamps=(timestamps.stamp(signature.value, timestamp),))
    if not outputs.add_signatures(bundle, sealed.payload, [signature]):
        raise GateError(f"{bundle} was replaced while it was being signed; sign it again")
    stamped = "" if timestamp is None else ", and had it stamped"
    terminal.show_line(f"signed {bundle} with key {signature.key_id[:16]}{stamped}")
    return 0


def _is_borne_out(bundle: "Bundle", programs: tuple[str, ...], sealers: tuple[str, ...]) -> bool:
    """Whether a signer who believes only this repository, and those keys, may sign. Says why."""
    from gate.evidence import statement, trust, trust_file
    from gate.evidence.replay import commits_of
    from gate.run.replaying import Replayer

    predicate = bundle.predicate
    authenticity = trust.authenticity(bundle.envelope, trust_file.load(None, sealers))
    if authenticity.status == "failed":
        terminal.show_line(f"not signed: {authenticity.detail}")
        return False
    is_signed = authenticity.status == "passed"
    with terminal.workspace(cached=False) as workspace:
        replayed = Replayer(workspace, programs)(predicate, is_signed)
    if replayed.is_undecided:
        raise GateError(f"not signed, as the replay was not evaluated: {replayed.check.detail}")
    is_hearsay = predicate.get("override") or "provenance" in predicate or replayed.needs_results
    if replayed.check.status != "passed":
        fault = replayed.check.detail
    elif not is_signed and (is_hearsay or statement.rests_on_a_run(predicate)):
        fault = (
            "no replay can reproduce an override, provenance, or a command's run; give the public "
            "key of its sealer to --sealed-by"
        )
    elif not (replayed.confirmed and commits_of(predicate) <= replayed.confirmed):
        fault = "this clone cannot confirm its commits and its baseline"
    else:
        fault = ""
    lines = [f"not signed: {fault}" if fault else replayed.check.detail]
    for line in (*lines, *(f"  {line}" for line in replayed.differences)):
        terminal.show_line(line)
    return not fault
