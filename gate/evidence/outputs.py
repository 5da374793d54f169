"""The files that a run leaves, and how gate knows its own among those that are there."""

import json
from collections.abc import Callable
from typing import Any, Literal

from gate.evidence import envelope, statement
from gate.evidence.envelope import Envelope, MalformedError, Signature
from gate.support import files
from gate.support.text import decode

Kind = Literal["bundle", "report", "predicate", "sarif", "html", "results"]


def _json(data: bytes) -> Any:
    return json.loads(decode(data))


def _is_bundle(data: bytes) -> bool:
    """Other tools write DSSE envelopes too."""
    return bool(_json(envelope.parse(data).payload)["predicateType"] == statement.PREDICATE_TYPE)


def _is_report(document: Any) -> bool:
    return bool(document.keys() >= {"schema", "verdict", "base", "head", "findings", "changes"})


_IS_OWN: dict[Kind, Callable[[bytes], bool]] = {
    "bundle": _is_bundle,
    "report": lambda data: _is_report(_json(data)),
    "predicate": lambda data: _is_report(_json(data)["report"]),
    "results": lambda data: _json(data).keys() >= {"tree", "observations", "observed"},
    "sarif": lambda data: {r["tool"]["driver"]["name"] for r in _json(data)["runs"]} == {"gate"},
    "html": lambda data: data.startswith(b"<!doctype html>") and b"<footer>Made by gate " in data,
}


def claim(path: str, kind: Kind) -> None:
    """Refuse a place that holds anything but an earlier file of this kind."""

    def is_own(data: bytes) -> bool:
        try:
            return _IS_OWN[kind](data)
        except (MalformedError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            return False

    files.claim(path, f"{kind} file", is_own, envelope.MAX_BUNDLE_BYTES)


def write(path: str, kind: Kind, data: bytes) -> None:
    claim(path, kind)
    files.write_whole(path, data)


def write_bundle(path: str, bundle: Envelope) -> None:
    write(path, "bundle", envelope.checked_bytes(path, bundle))


def add_signatures(path: str, payload: bytes, added: list[Signature]) -> bool:
    """False where the file holds another statement. Fields that other signers wrote are kept."""
    with files.one_at_a_time(path):  # another signer may be at work
        data = envelope.read(path)
        try:
            found = envelope.parse(data)
        except MalformedError:
            return False
        if found.payload != payload:
            return False
        merged, old = found.with_signatures(added), _json(data)
        new = json.loads(envelope.checked_bytes(path, merged))
        rows = {s.value: row for s, row in zip(found.signatures, old["signatures"], strict=True)}
        new["signatures"] = [
            row | rows.get(signature.value, {}) | row
            for signature, row in zip(merged.signatures, new["signatures"], strict=True)
        ]
        files.write_whole(path, json.dumps(old | new, indent=2).encode() + b"\n")
    return True
