"""The trust decision. No I/O happens here, and no clock is read.

Invariants:
- Only keys and authorities that the verifier supplies count. A bundle vouches for nothing.
- A key counts once, however many signatures or names it has.
- A signature's time is what a trusted authority stamped. Without a stamp, all that is known is
  that it was made by now, so its key must be valid now, and never have been revoked.
- With no signature, only a replay of a base and head that the verifier named will do.
- An override, provenance and the results of tests are someone's word, so they count only under a
  trusted signature.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from gate.evidence.envelope import Envelope, Signature
from gate.evidence.result import Check, Replayed
from gate.evidence.statement import Predicate, passes_on_merit, rests_on_a_run

ALWAYS = datetime.min.replace(tzinfo=UTC)  # a key revoked since then was never good


class Key(NamedTuple):
    """A trusted public key, and the period in which it counts."""

    name: str
    public: Ed25519PublicKey
    not_before: datetime | None = None
    not_after: datetime | None = None
    revoked: datetime | None = None


class Authority(NamedTuple):
    """A trusted timestamp authority."""

    name: str
    time_of: Callable[[bytes, bytes], datetime | None]  # a reply's, if it stamps that message
    root: bytes = b""  # its certificates, in PEM


class Trust(NamedTuple):
    """Whom a verifier trusts, and how many of them must have signed."""

    now: datetime  # the verifier's
    keys: Sequence[Key] = ()
    authorities: Sequence[Authority] = ()
    threshold: int = 1


class _Stamp(NamedTuple):
    """The time at which a trusted authority saw a signature."""

    time: datetime
    authority: str


def is_vouched_for(
    authenticity: Check, binding: Check, replayed: Replayed, base: str | None, head: str | None
) -> bool:
    if authenticity.status != "not evaluated":
        return authenticity.status == "passed"
    return (
        replayed.check.status == binding.status == "passed" and {base, head} <= replayed.confirmed
    )


def authenticity(bundle: Envelope, trust: Trust) -> Check:
    if not trust.keys:
        return Check("not evaluated", "no key was given with --key or --trust")
    if not bundle.signatures:
        return Check("failed", "the bundle is not signed")
    good: dict[bytes, str] = {}
    faults = []
    for key in trust.keys:
        if signatures := list(_signatures(bundle, key)):
            stamp = min((s for each in signatures for s in _stamps(each, trust)), default=None)
            signer = key.name + (
                f", stamped {_shown(stamp.time)} by {stamp.authority}" if stamp else ""
            )
            if not stamp and any(each.timestamps for each in signatures):
                signer += " (no listed authority made its timestamp)"
            if fault := _fault(key, stamp.time if stamp else None, trust.now):
                faults.append(f"{signer}: {fault}")
            else:
                good[key.public.public_bytes_raw()] = signer
    remarks = [f"signed by {'; '.join(good.values())}"] if good else []
    if len(good) >= trust.threshold:
        return Check("passed", "; ".join(remarks + faults))
    if not good and not faults:
        remarks = ["no signature is by a given key: another key signed it, or it was altered"]
    if trust.threshold > 1:
        faults.append(f"that is {len(good)} of the {trust.threshold} keys needed")
    return Check("failed", "; ".join(remarks + faults))


def was_signed(bundle: Envelope, trust: Trust) -> bool:
    """Whether any listed key that never leaked signed it: enough to believe bad news.

    Otherwise a failure would lapse with its key, or wait for a second signer who never comes.
    """
    return any(any(_signatures(bundle, key)) for key in trust.keys if key.revoked is None)


def verdict(
    predicate: Predicate, authenticity: Check, replayed: Replayed, any_verdict: bool
) -> Check:
    passed, override = passes_on_merit(predicate), predicate.get("override")
    outcome = "passed" if passed else "did not pass"
    if override and not passed:
        passed = authenticity.status == "passed"
        outcome = f"was overridden by {override['by']} ({override['reason']})"
        outcome += "" if passed else ", though no trusted key says so"
    elif passed and replayed.needs_results and authenticity.status != "passed":
        passed, outcome = False, "needs test results, for which no trusted key vouches"
    elif passed and rests_on_a_run(predicate) and authenticity.status != "passed":
        outcome = "passed its audit (no trusted key vouches for its test results)"
    detail = (
        f"the sealed `{predicate['command']}` {outcome}, "
        f"with the verdict {predicate['report']['verdict']}"
    )
    return Check("not evaluated" if any_verdict else "passed" if passed else "failed", detail)


def _signatures(bundle: Envelope, key: Key) -> Iterator[Signature]:
    message = bundle.signed_bytes
    for signature in bundle.signatures:
        with contextlib.suppress(InvalidSignature):
            key.public.verify(signature.value, message)
            yield signature


def _stamps(signature: Signature, trust: Trust) -> Iterator[_Stamp]:
    for reply in signature.timestamps:
        for authority in trust.authorities:
            if time := authority.time_of(reply, signature.value):
                yield _Stamp(time, authority.name)


def _fault(key: Key, stamped: datetime | None, now: datetime) -> str | None:
    unproved = "" if stamped else ", and no trusted timestamp shows that it signed before then"
    if key.revoked == ALWAYS:
        return "it is revoked"
    if key.revoked and (stamped is None or stamped >= key.revoked):
        return f"it was revoked at {_shown(key.revoked)}{unproved}"
    if key.not_after and (stamped or now) > key.not_after:
        return f"it expired at {_shown(key.not_after)}{unproved}"
    if key.not_before and (stamped or now) < key.not_before:
        return f"it is not valid before {_shown(key.not_before)}"
    return None


def _shown(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")
