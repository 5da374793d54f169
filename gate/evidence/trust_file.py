"""Reading whom a verifier trusts: `--key` files, and a `--trust` file."""

import base64
import os
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from typing import Any

from gate import schemas
from gate.evidence import keys
from gate.evidence.trust import ALWAYS, Authority, Key, Trust
from gate.support import limits
from gate.support.errors import GateError
from gate.support.text import decode


def load(path: str | None, key_files: Sequence[str]) -> Trust:
    table = {} if path is None else _table(path)
    known: dict[str, Key] = {}
    for entry in table.get("key", ()):
        key = _key(entry, path or "")
        if twin := known.get(keys.key_id(key.public)):
            raise GateError(
                f"{path}: `{twin.name}` and `{entry['name']}` are one key; list it once"
            )
        known[keys.key_id(key.public)] = key
    for file in key_files:
        public = keys.public_key(keys.read(file), file)
        # What the trust file says of a key, such as that it is revoked, still holds.
        known.setdefault(keys.key_id(public), Key(f"key {keys.key_id(public)[:16]}", public))
    threshold = table.get("threshold", 1)
    if path is not None and threshold > len(known):
        raise GateError(
            f"{path}: the threshold is {threshold}, and there are {len(known)} keys; "
            "add a [[key]] entry for each signer"
        )
    authorities = [_authority(entry, path or "") for entry in table.get("timestamp_authority", ())]
    return Trust(datetime.now(UTC), list(known.values()), authorities, threshold)


def written(trust: Trust) -> str:
    """A trust file that says the same, with its keys and certificates inside it."""
    import tomlkit

    def entry(key: Key) -> dict[str, Any]:
        revoked = True if key.revoked == ALWAYS else key.revoked
        times = {"not_before": key.not_before, "not_after": key.not_after, "revoked": revoked}
        public = base64.b64encode(key.public.public_bytes_raw()).decode()
        return {"name": key.name, "public_key": public} | {k: v for k, v in times.items() if v}

    table = {
        "threshold": trust.threshold,
        "key": list(map(entry, trust.keys)),
        "timestamp_authority": [
            {"name": each.name, "root": each.root.decode()} for each in trust.authorities
        ],
    }
    return tomlkit.dumps({name: value for name, value in table.items() if value})


def _table(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            data = file.read(limits.DOCUMENT_BYTES + 1)
        if len(data) > limits.DOCUMENT_BYTES:
            raise GateError(f"{path} is no trust file: {limits.DOCUMENT_TOO_LARGE}; check the path")
        table: dict[str, Any] = _dates_as_text(limits.load_toml(decode(data)))
    except OSError as error:
        raise GateError(
            f"cannot read the trust file {path}: {error.strerror}; check the path"
        ) from error
    except (ValueError, RecursionError) as error:
        raise GateError(f"cannot use the trust file {path}: {error}; correct it") from error
    for fault in schemas.faults("trust", table):
        raise GateError(f"{path}: {fault.message}; {fault.hint}")
    return table


def _dates_as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _dates_as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_dates_as_text, value))
    return value.isoformat() if isinstance(value, date) else value


def _key(entry: dict[str, Any], path: str) -> Key:
    place = f"{path}: `{entry['name']}`"
    public = keys.public_key(_material(entry, "public_key", path), place)
    start = _moment(entry, "not_before", place, time.min)
    end = _moment(entry, "not_after", place, time.max)
    if start and end and start > end:
        raise GateError(f"{place} has `not_after` earlier than `not_before`; correct one")
    return Key(entry["name"], public, start, end, _moment(entry, "revoked", place, time.min))


def _moment(entry: dict[str, Any], name: str, place: str, time_of_day: time) -> datetime | None:
    value = entry.get(name, False)
    if isinstance(value, bool):
        return ALWAYS if value else None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError as error:
        raise GateError(
            f"{place} has `{value}` for `{name}`; write it as 2027-01-31 or 2027-01-31T09:00:00Z"
        ) from error
    if len(value) <= len("2027-01-31"):
        moment = datetime.combine(moment, time_of_day)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _authority(entry: dict[str, Any], path: str) -> Authority:
    from gate.evidence import timestamps

    pem = keys.unindented(_material(entry, "root", path))
    return Authority(entry["name"], timestamps.reader(pem, f"{path}: `{entry['name']}`"), pem)


def _material(entry: dict[str, Any], inline: str, path: str) -> str:
    if (inline in entry) == ("file" in entry):
        raise GateError(f"{path}: `{entry['name']}` needs either `{inline}` or `file`; give one")
    if inline in entry:
        return str(entry[inline]).strip()
    return keys.read(os.path.join(os.path.dirname(path), entry["file"]))
