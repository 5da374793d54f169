"""`evidence store` and `restore`."""

import os

import click

from gate.cli import terminal
from gate.cli.terminal import FILE
from gate.support.disclosure import masked_message
from gate.support.errors import GateError
from gate.support.text import counted

fetch_option = click.option("--fetch", metavar="REMOTE", help="First take in that remote's notes.")


@click.command()
@click.argument("bundles", type=FILE, nargs=-1, required=True, metavar="BUNDLE...")
@click.option("--push", metavar="REMOTE", help="Then merge the notes with that remote's, and push.")
def store(bundles: tuple[str, ...], push: str | None) -> None:
    """Keep bundles in git notes, under refs/notes/gate."""
    from gate.evidence import storage
    from gate.git.remote import Remote
    from gate.git.repository import Repository

    opened = [storage.open_bundle(path) for path in bundles]
    with Repository() as repository:
        for bundle in opened:
            storage.store(repository, bundle)
        if push is not None:
            storage.notes(repository).push(Remote(repository, push))
    pushed = "" if push is None else f", and pushed to {masked_message(push)}"
    terminal.show_line(f"stored {counted(len(opened), 'bundle')} in {storage.NOTES_REF}{pushed}")


@click.command()
@click.argument("revision", metavar="REV")
@click.option("--bundle-dir", type=FILE, default=".", metavar="DIR", help="Where to write them.")
@fetch_option
def restore(revision: str, bundle_dir: str, fetch: str | None) -> None:
    """Write out the stored bundles whose head is REV's tree."""
    import hashlib

    from gate.evidence import outputs, storage
    from gate.git.remote import Remote
    from gate.git.repository import Repository

    with Repository() as repository:
        if fetch is not None:
            storage.notes(repository).pull(Remote(repository, fetch))
        tree = repository.find(revision, "tree") or repository.resolve(revision)
        collected = storage.collect(storage.in_notes(repository, [tree]))
    for fault in collected.unreadable:
        terminal.tell(f"passed over {fault}")
    if not collected.bundles:
        raise GateError(f"no bundle is stored for `{revision}`; try --fetch origin")
    for bundle in collected.bundles:
        digest = hashlib.sha256(bundle.envelope.to_bytes()).hexdigest()
        path = os.path.join(bundle_dir, f"gate-{tree[:12]}.{digest[:12]}.json")
        payload, signatures = bundle.envelope.payload, list(bundle.envelope.signatures)
        # An earlier copy may have been signed since.
        if not (os.path.isfile(path) and outputs.add_signatures(path, payload, signatures)):
            outputs.write_bundle(path, bundle.envelope)
        terminal.show_line(path)
