"""The DSSE envelope: reading it strictly, and writing only what can be read again."""

import base64
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gate import schemas
from gate.support.errors import GateError
from gate.support.text import decode

PAYLOAD_TYPE = "application/vnd.in-toto+json"
MAX_BUNDLE_BYTES = 128 * 1024 * 1024

_TOO_LARGE = "it is over 128 MiB"
_MOST_SIGNATURES = 100  # and stamps on one, as the schema says
# A value takes 3 bytes to write and up to 100 to hold, so size alone does not bound memory.
_MOST_ENVELOPE_VALUES = 100_000
_MOST_PAYLOAD_VALUES = 5_000_000
_MOST_LEVELS = 100


class MalformedError(Exception):
    """The bytes are not a whole bundle."""


class Signature(NamedTuple):
    """One signature on an envelope, with its timestamps."""

    key_id: str  # only a hint: anyone can write anything here
    value: bytes
    timestamps: tuple[bytes, ...] = ()  # RFC 3161 replies, each over `value`


@dataclass(frozen=True)
class Envelope:
    """A DSSE envelope: a payload and its signatures."""

    payload: bytes
    signatures: tuple[Signature, ...] = ()

    @property
    def signed_bytes(self) -> bytes:
        """DSSE's pre-authentication encoding."""
        kind = PAYLOAD_TYPE.encode()
        return b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(self.payload), self.payload)

    @property
    def is_within_limits(self) -> bool:
        counts = (len(signature.timestamps) for signature in self.signatures)
        return max(len(self.signatures), *counts, 0) <= _MOST_SIGNATURES

    def with_signatures(self, added: Iterable[Signature]) -> "Envelope":
        """Each signature once, with all the timestamps that its copies have."""
        merged: dict[bytes, Signature] = {}
        for signature in (*self.signatures, *added):
            known = merged.get(signature.value, signature)
            stamps = tuple(dict.fromkeys((*known.timestamps, *signature.timestamps)))
            merged[signature.value] = signature._replace(timestamps=stamps)
        return Envelope(self.payload, tuple(merged.values()))

    def to_bytes(self, *, indent: int | None = 2) -> bytes:
        signatures = [
            {"keyid": key_id, "sig": _encoded(value)}
            | ({"timestamps": list(map(_encoded, stamps))} if stamps else {})
            for key_id, value, stamps in self.signatures
        ]
        document = {
            "payloadType": PAYLOAD_TYPE,
            "payload": _encoded(self.payload),
            "signatures": signatures,
        }
        return json.dumps(document, indent=indent).encode() + b"\n"


def parse(data: bytes) -> Envelope:
    if len(data) > MAX_BUNDLE_BYTES:
        raise MalformedError(_TOO_LARGE)
    _check_values(data, _MOST_ENVELOPE_VALUES, "the bundle")
    document = strict_json(decode(data), "the bundle")
    conform("bundle", document, "the envelope")
    signatures = (
        Signature(
            s.get("keyid") or "", _base64(s["sig"]), tuple(map(_base64, s.get("timestamps", ())))
        )
        for s in document["signatures"]
    )
    payload = _base64(document["payload"])
    _check_values(payload, _MOST_PAYLOAD_VALUES, "the payload")
    return Envelope(payload, tuple(signatures))


def _check_values(data: bytes, most: int, what: str) -> None:
    if sum(map(data.count, (b",", b"[", b"{"))) > most:
        raise MalformedError(f"{what} holds over {most:,} values")


def strict_json(text: str | bytes, what: str) -> Any:
    """JSON with no duplicate key, which two readers could take differently."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) != len(pairs):
            raise ValueError("a key is given twice")
        return found

    try:
        document = json.loads(text, object_pairs_hook=table)
    except RecursionError as error:
        raise MalformedError(f"{what} is nested too deeply") from error
    except ValueError as error:
        raise MalformedError(f"{what} is not valid JSON: {error}") from error
    if _is_too_deep(document):  # the parser's own limit differs between versions of Python
        raise MalformedError(f"{what} is nested too deeply")
    return document


def _is_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(_MOST_LEVELS):
        holders = (value for value in level if isinstance(value, dict | list))
        level = [part for h in holders for part in (h.values() if isinstance(h, dict) else h)]
    return any(isinstance(value, dict | list) for value in level)


def conform(schema: str, document: object, what: str) -> None:
    try:
        found = schemas.faults(schema, document)
    except RecursionError as error:
        raise MalformedError(f"{what} is nested too deeply") from error
    if found:
        raise MalformedError(f"in {what}, {found[0].message}")


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _base64(text: str) -> bytes:
    """DSSE allows either alphabet. Spare bits must be zero, so that no edit goes unnoticed."""
    bare = text.replace("-", "+").replace("_", "/").rstrip("=")
    try:
        data = base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)
    except ValueError as error:
        raise MalformedError("it holds text that is not base64") from error
    padded = _encoded(data)
    if padded.rstrip("=") != bare or len(text) not in (len(bare), len(padded)):
        raise MalformedError("it holds text that is not base64")
    return data


def read(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BUNDLE_BYTES + 1)
    except OSError as error:
        raise GateError(
            f"cannot read the bundle {os.fspath(path)}: {error.strerror}; check the path"
        ) from error


def place_in(folder: str, base_tree: str, head_tree: str) -> str:
    """A bundle is named for the step that it covers, so that many can share a folder."""
    return os.path.join(folder, f"gate-{base_tree[:12]}-{head_tree[:12]}.json")


def checked_bytes(path: str, envelope: Envelope) -> bytes:
    if not envelope.is_within_limits:
        raise GateError(f"{path} cannot hold more signatures or timestamps; seal it again")
    data = envelope.to_bytes()
    try:  # what could not be read again is not written
        if len(data) > MAX_BUNDLE_BYTES:
            raise MalformedError(_TOO_LARGE)
        _check_values(envelope.payload, _MOST_PAYLOAD_VALUES, "the payload")
    except MalformedError as error:
        raise GateError(f"cannot write {path}: {error}; seal the change in parts") from error
    return data
