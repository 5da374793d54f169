"""Ed25519 keys: making them, reading them, and signing with them."""

import contextlib
import hashlib
import os
import stat
from dataclasses import replace
from functools import partial

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from gate.errors import GateError
from gate.evidence.envelope import Envelope, Signature
from gate.text import decode

KEY_VARIABLE = "GATE_SIGNING_KEY"

_KEYGEN = "make one with `gate evidence keygen NAME`"
_MAX_KEY_BYTES = 64 * 1024
_PEM = serialization.Encoding.PEM


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()


def generate(name: str) -> tuple[str, str, Ed25519PublicKey]:
    """Write `NAME.key` and `NAME.pub`, or neither."""
    key = Ed25519PrivateKey.generate()
    private = key.private_bytes(
        _PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    written: list[str] = []
    for path, data, mode in ((f"{name}.key", private, 0o600), (f"{name}.pub", public, 0o644)):
        try:
            with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
                written.append(path)
                file.write(data)
        except OSError as error:
            for begun in written:
                with contextlib.suppress(OSError):
                    os.remove(begun)
            way_out = (
                "choose another name"
                if isinstance(error, FileExistsError)
                else "choose another place"
            )
            raise GateError(f"cannot write {path}: {error.strerror}; {way_out}") from error
    return written[0], written[1], key.public_key()


def signing_key(path: str | None) -> Ed25519PrivateKey | None:
    """The key in a file, else the one in the environment, if there is one."""
    if path is None:
        text = os.environ.get(KEY_VARIABLE, "").strip()
        # Secret stores often hand back line breaks as `\n`.
        return _private(text.replace("\\n", "\n"), KEY_VARIABLE) if text else None
    key = _private(_read(path), path)
    status = os.stat(path)
    if os.name == "posix" and stat.S_ISREG(status.st_mode) and status.st_mode & 0o077:
        raise GateError(f"others can read the private key {path}; run `chmod 600` on it")
    return key


def public_key(path: str | os.PathLike[str]) -> Ed25519PublicKey:
    name = os.fspath(path)
    text = _read(name)
    if "PRIVATE KEY" in text:
        raise GateError(f"{name} is a private key; verify with the public one, NAME.pub")
    load = (
        serialization.load_ssh_public_key
        if text.startswith("ssh-")
        else serialization.load_pem_public_key
    )
    try:
        key = load(text.encode())
    except (ValueError, UnsupportedAlgorithm) as error:
        raise GateError(
            f"{name} is not a PEM or OpenSSH public key; give the signer's NAME.pub"
        ) from error
    if not isinstance(key, Ed25519PublicKey):
        raise GateError(f"{name} is not an Ed25519 key; give the signer's NAME.pub")
    return key


def sign(envelope: Envelope, key: Ed25519PrivateKey) -> Envelope:
    """The envelope with this key's signature beside any others."""
    signature = Signature(key_id(key.public_key()), key.sign(envelope.signed_bytes))
    others = (other for other in envelope.signatures if other.value != signature.value)
    return replace(envelope, signatures=(*others, signature))


def has_signed(key: Ed25519PublicKey, envelope: Envelope) -> bool:
    message = envelope.signed_bytes
    for signature in envelope.signatures:
        with contextlib.suppress(InvalidSignature):
            key.verify(signature.value, message)
            return True
    return False


def _read(path: str) -> str:
    if "PRIVATE KEY" in path:  # and so must not be printed
        raise GateError(f"--key takes a file name; put a key's text in {KEY_VARIABLE}")
    try:
        with open(path, "rb") as file:
            return decode(file.read(_MAX_KEY_BYTES)).strip()
    except OSError as error:
        raise GateError(
            f"cannot read the key {path}: {error.strerror}; check the path, or {_KEYGEN}"
        ) from error


def _private(text: str, source: str) -> Ed25519PrivateKey:
    if "PUBLIC KEY" in text or text.startswith("ssh-"):
        raise GateError(f"{source} holds a public key; sign with the private one, NAME.key")
    load = (
        serialization.load_ssh_private_key
        if "OPENSSH" in text
        else serialization.load_pem_private_key
    )
    try:
        key = load(text.encode("utf-8", "replace") + b"\n", None)
    except TypeError as error:
        raise GateError(
            f"the key in {source} has a passphrase; use one without, or {_KEYGEN}"
        ) from error
    except (ValueError, UnsupportedAlgorithm) as error:
        raise GateError(
            f"{source} does not hold a PEM or OpenSSH private key; {_KEYGEN}"
        ) from error
    if not isinstance(key, Ed25519PrivateKey):
        raise GateError(f"the key in {source} is not Ed25519; {_KEYGEN}")
    return key
