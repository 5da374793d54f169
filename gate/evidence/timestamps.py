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

from gate.errors import GateError

_SECONDS = 30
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
        reply = decode_timestamp_response(answer.content)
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
            response = decode_timestamp_response(reply)
            verifier.verify_message(response, message)
        except _UNREADABLE:
            return None
        return response.tst_info.gen_time.astimezone(UTC)

    return time_of
