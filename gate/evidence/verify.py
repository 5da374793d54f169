"""Deciding whether a bundle is to be believed. No I/O happens here.

Invariants:
- Only keys that the caller supplies are trusted. Nothing in the bundle chooses or vouches for one.
- The statement is parsed from exactly the bytes that the signature covers.
- A bundle passes only with a trusted signature, unless its form alone was asked about.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from gate.evidence import envelope, keys, statement
from gate.evidence.envelope import Envelope, MalformedError
from gate.evidence.result import Check, Verification
from gate.evidence.statement import Predicate

_NO_REPLAY = Check("not evaluated", "the report was not computed again")


class Expected(NamedTuple):
    """What the bundle must be about. Revisions are full commit or tree ids."""

    repository: str | None = None
    base: str | None = None
    head: str | None = None
    command: str | None = None


def verify(
    data: bytes,
    trusted_keys: Sequence[Ed25519PublicKey],
    expected: Expected,
    *,
    any_verdict: bool = False,
    integrity_only: bool = False,
) -> Verification:
    try:
        bundle = envelope.parse(data)
        predicate = statement.parse(bundle.payload)
    except MalformedError as error:
        skipped = Check("not evaluated", "the bundle is not whole")
        return Verification(
            False, False, Check("failed", str(error)), skipped, skipped, skipped, skipped
        )
    integrity = Check(
        "passed", "the statement is well formed and canonical, and matches its report"
    )
    if integrity_only:
        skipped = Check("not evaluated", "only the form was asked about")
        return Verification(True, False, integrity, skipped, skipped, skipped, skipped)
    authenticity = _authenticity(bundle, trusted_keys)
    binding, verdict = _binding(predicate, expected), _verdict(predicate, any_verdict)
    trusted = authenticity.status == "passed"
    passed = trusted and "failed" not in (binding.status, verdict.status)
    return Verification(passed, trusted, integrity, authenticity, binding, _NO_REPLAY, verdict)


def _authenticity(bundle: Envelope, trusted_keys: Sequence[Ed25519PublicKey]) -> Check:
    if not trusted_keys:
        return Check("not evaluated", "no key was given; pass the signer's public key with --key")
    if not bundle.signatures:
        return Check("failed", "the bundle is not signed")
    signers = sorted(
        {keys.key_id(key)[:16] for key in trusted_keys if keys.has_signed(key, bundle)}
    )
    if not signers:
        return Check(
            "failed", "no signature is by a given key: another key signed it, or it was altered"
        )
    return Check("passed", f"signed by key {', '.join(signers)}")


def _binding(predicate: Predicate, expected: Expected) -> Check:
    report = predicate["report"]
    repository = statement.repository_name(expected.repository) or expected.repository
    sealed = {
        "repository": (repository, [predicate["repository"]]),
        "base": (expected.base, [report["base"]["commit"], report["base"]["tree"]]),
        "head": (expected.head, [report["head"]["commit"], report["head"]["tree"]]),
        "command": (expected.command, [predicate["command"]]),
    }
    shown = {
        name: next(filter(None, values), "not recorded") for name, (_, values) in sealed.items()
    }
    asked = {name: pair for name, pair in sealed.items() if pair[0] is not None}
    if not asked:
        return Check(
            "not evaluated",
            f"nothing was expected; it covers {shown['base'][:12]}..{shown['head'][:12]}",
        )
    wrong = [
        f"its {name} is {shown[name]}, not {wanted}"
        for name, (wanted, values) in asked.items()
        if wanted not in values
    ]
    return (
        Check("failed", "; ".join(wrong))
        if wrong
        else Check("passed", f"as expected: {', '.join(asked)}")
    )


def _verdict(predicate: Predicate, any_verdict: bool) -> Check:
    outcome = "passed" if predicate["passed"] else "did not pass"
    detail = (
        f"the sealed `{predicate['command']}` {outcome}, "
        f"with the verdict {predicate['report']['verdict']}"
    )
    return Check(
        "not evaluated" if any_verdict else "passed" if predicate["passed"] else "failed", detail
    )
