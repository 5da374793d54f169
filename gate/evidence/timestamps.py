"""RFC 3161 timestamps: asking an authority for one, and reading one offline."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime
from urllib.parse import urlsplit

from cryptography import x509
from rfc3161_client import (
    HashAlgorithm,
    PKIStatus,
    TimestampRequestBuilder,
    VerificationError,
    VerifierBuilder,
    decode_timestamp_response,
)

from gate.support.errors import GateError

_SECONDS = 30
_WAY_TO_CERTIFICATES = (0x30, 0x30, 0xA0, 0x30, 0xA0)  # reply, token, content, SignedData, the set
_UNREADABLE = (
    ValueError,
    VerificationError,
    x509.DuplicateExtension,
    x509.InvalidVersion,
    x509.UnsupportedGeneralNameType,
)


def stamp(signature: bytes, url: str) -> bytes:
    """An authority's reply. It is sent only a digest of the signature."""
    import requests

    if not url.startswith(("http://", "https://")):
        raise GateError("the timestamp authority must be an http or https URL; give one")
    builder = TimestampRequestBuilder().data(signature).hash_algorithm(HashAlgorithm.SHA256)
    request = builder.nonce(nonce=True).cert_request(cert_request=True).build()
    headers = {"Content-Type": "application/timestamp-query"}
    try:
        host = urlsplit(url).hostname  # the rest may hold a password
        answer = requests.post(url, request.as_bytes(), headers=headers, timeout=_SECONDS)
    except (requests.RequestException, ValueError) as error:
        raise GateError(
            f"the timestamp authority could not be reached ({type(error).__name__}); check its URL"
        ) from error
    refusal = f"the timestamp authority at {host} {{}}; check its URL, or name another"
    if not answer.ok:
        raise GateError(refusal.format(f"answered with status {answer.status_code}"))
    try:
        reply = decode_timestamp_response(_in_order(answer.content))
        if reply.status != PKIStatus.GRANTED:
            raise GateError(refusal.format("refused the request"))
        stamped = (reply.tst_info.message_imprint.message, reply.tst_info.nonce)
    except ValueError as error:
        raise GateError(refusal.format("gave no timestamp")) from error
    if stamped != (hashlib.sha256(signature).digest(), request.nonce):
        raise GateError(refusal.format("stamped something else"))
    return answer.content


def reader(pem: bytes, source: str) -> Callable[[bytes, bytes], datetime | None]:
    """Gives a reply's time, if it stamps a message under one of these certificates."""
    try:
        verifier = VerifierBuilder(roots=x509.load_pem_x509_certificates(pem)).build()
    except ValueError as error:
        raise GateError(f"{source} holds no PEM certificate; give the authority's root") from error

    def time_of(reply: bytes, message: bytes) -> datetime | None:
        try:
            response = decode_timestamp_response(_in_order(reply))
            verifier.verify_message(response, message)
        except _UNREADABLE:
            return None
        return response.tst_info.gen_time.astimezone(UTC)

    return time_of


def _in_order(reply: bytes) -> bytes:
    """The reply with its certificates sorted, as DER asks and the library insists.

    Many authorities list their chain in its own order, which the signature does not cover.
    """
    parts = _elements(reply, 0, len(reply))
    for tag in _WAY_TO_CERTIFICATES:
        found = next((part for part in reversed(parts) if reply[part[0]] == tag), None)
        if found is None:
            return reply
        _, start, end = found
        parts = _elements(reply, start, end)
    return reply[:start] + b"".join(sorted(reply[a:b] for a, _, b in parts)) + reply[end:]


def _elements(der: bytes, start: int, end: int) -> list[tuple[int, int, int]]:
    """Where each element begins, where its content does, and where it ends."""
    found = []
    while start + 2 <= end:
        size, content = der[start + 1], start + 2
        if size > 0x7F:
            content += size - 0x80
            size = int.from_bytes(der[start + 2 : content], "big")
        if content + size > end:
            raise ValueError("an element is cut short")
        found.append((start, content, content + size))
        start = content + size
    return found
