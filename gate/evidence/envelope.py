"""The DSSE envelope: reading it strictly, and writing it atomically."""

import base64
import json
import os
import tempfile
from dataclasses import dataclass
from typing import Any, NamedTuple

from gate import schemas
from gate.errors import GateError
from gate.text import decode

PAYLOAD_TYPE = "application/vnd.in-toto+json"
MAX_BUNDLE_BYTES = 128 * 1024 * 1024


class MalformedError(Exception):
    """The bytes are not a whole bundle."""


class Signature(NamedTuple):
    key_id: str  # only a hint: anyone can write anything here
    value: bytes


@dataclass(frozen=True)
class Envelope:
    payload: bytes
    signatures: tuple[Signature, ...] = ()

    @property
    def signed_bytes(self) -> bytes:
        """DSSE's pre-authentication encoding."""
        kind = PAYLOAD_TYPE.encode()
        return b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(self.payload), self.payload)

    def to_bytes(self) -> bytes:
        document = {
            "payloadType": PAYLOAD_TYPE,
            "payload": base64.b64encode(self.payload).decode(),
            "signatures": [
                {"keyid": key_id, "sig": base64.b64encode(value).decode()}
                for key_id, value in self.signatures
            ],
        }
        return json.dumps(document, indent=2).encode() + b"\n"


def parse(data: bytes) -> Envelope:
    if len(data) > MAX_BUNDLE_BYTES:
        raise MalformedError("it is over 128 MiB")
    document = strict_json(decode(data), "the bundle")
    conform("bundle", document, "the envelope")
    signatures = (
        Signature(s.get("keyid") or "", _base64(s["sig"])) for s in document["signatures"]
    )
    return Envelope(_base64(document["payload"]), tuple(signatures))


def strict_json(text: str | bytes, what: str) -> Any:
    """JSON with no duplicate key, which two readers could take differently."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) != len(pairs):
            raise ValueError("a key is given twice")
        return found

    try:
        return json.loads(text, object_pairs_hook=table)
    except RecursionError as error:
        raise MalformedError(f"{what} is nested too deeply") from error
    except ValueError as error:
        raise MalformedError(f"{what} is not valid JSON: {error}") from error


def conform(schema: str, document: object, what: str) -> None:
    try:
        found = schemas.faults(schema, document)
    except RecursionError as error:
        raise MalformedError(f"{what} is nested too deeply") from error
    if found:
        raise MalformedError(f"in {what}, {found[0].message}")


def _base64(text: str) -> bytes:
    """DSSE allows either alphabet."""
    try:
        return base64.b64decode(
            text + "=" * (-len(text) % 4),
            altchars=b"-_" if "-" in text or "_" in text else None,
            validate=True,
        )
    except ValueError as error:
        raise MalformedError("it holds text that is not base64") from error


def read(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BUNDLE_BYTES + 1)
    except OSError as error:
        raise GateError(
            f"cannot read the bundle {os.fspath(path)}: {error.strerror}; check the path"
        ) from error


def write(path: str, envelope: Envelope) -> None:
    """Whoever reads the file sees the old bundle or the new one, never a part."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise GateError(f"cannot write the bundle to {path}: it is not a plain file; name one")
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gate-", dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, "bundle")
            with open(draft, "wb") as file:
                file.write(envelope.to_bytes())
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
    except OSError as error:
        raise GateError(
            f"cannot write the bundle to {path}: {error.strerror}; choose another place"
        ) from error
