"""Ed25519 keys: making them, reading them, and signing with them."""

import base64
import contextlib
import hashlib
import os
import re
import stat
from collections.abc import Callable
from functools import partial

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import x25519
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from gate.evidence.envelope import Envelope, Signature
from gate.support import shell
from gate.support.errors import GateError
from gate.support.text import decode, to_bytes

KEY_VARIABLE = "GATE_SIGNING_KEY"
PASSPHRASE_VARIABLE = "GATE_KEY_PASSPHRASE"

Ask = Callable[[str], str | None]  # for the passphrase of the key in some place

_KEYGEN = "make one with `gate evidence keygen NAME`"
_MAX_KEY_BYTES = 64 * 1024
_PRIME = 2**255 - 19
_PEM = serialization.Encoding.PEM


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()


def generate(name: str, passphrase: str | None = None) -> tuple[str, str, Ed25519PublicKey]:
    """Write `NAME.key` and `NAME.pub`, or neither."""
    key = Ed25519PrivateKey.generate()
    encryption = (
        serialization.BestAvailableEncryption(to_bytes(passphrase))
        if passphrase
        else serialization.NoEncryption()
    )
    private = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, encryption)
    public = key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    files = {f"{name}.key": (private, 0o600), f"{name}.pub": (public, 0o644)}
    begun: list[str] = []
    try:
        for path, (data, mode) in files.items():
            begun += [] if os.path.lexists(path) else [path]  # an interruption may come mid-open
            with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
                file.write(data)
    except BaseException as error:
        is_taken = isinstance(error, FileExistsError)
        for own in set(begun) - ({path} if is_taken else set()):
            with contextlib.suppress(OSError):
                os.remove(own)
        if not isinstance(error, OSError):
            raise
        way_out = "choose another name" if is_taken else "choose another place"
        raise GateError(f"cannot write {path}: {error.strerror}; {way_out}") from error
    return f"{name}.key", f"{name}.pub", key.public_key()


def signing_key(path: str | None, ask: Ask = lambda _: None) -> Ed25519PrivateKey | None:
    """The key in a file, else the one in the environment, if there is one."""
    if path is None:
        text = os.environ.get(KEY_VARIABLE, "").strip()
        if not text and KEY_VARIABLE in os.environ:  # as a CI service gives a missing secret
            raise GateError(
                f"{KEY_VARIABLE} is set, and empty; check the secret, or unset it for no signature"
            )
        # Secret stores often hand back line breaks as `\n`.
        return _private(text.replace("\\n", "\n"), KEY_VARIABLE, ask) if text else None
    key = _private(read(path), path, ask)
    status = os.stat(path)
    if os.name == "posix" and stat.S_ISREG(status.st_mode) and status.st_mode & 0o077:
        mend = shell.command("chmod", "600", shell.operand(path))
        raise GateError(f"others can read the private key {path}; run `{mend}`")
    return key


def public_key(text: str, source: str) -> Ed25519PublicKey:
    if len(re.findall("BEGIN PUBLIC KEY|ssh-ed25519", text)) > 1:
        raise GateError(f"{source} holds several keys; give each a file or an entry of its own")
    if "PRIVATE KEY" in text:
        raise GateError(f"{source} is a private key; verify with the public one, NAME.pub")
    load = (
        serialization.load_ssh_public_key
        if text.startswith("ssh-")
        else serialization.load_pem_public_key
    )
    try:
        raw = _raw(text)
        key = Ed25519PublicKey.from_public_bytes(raw) if raw else load(unindented(text))
    except (ValueError, UnsupportedAlgorithm) as error:
        raise GateError(
            f"{source} is not a PEM, OpenSSH or base64 public key; give the signer's NAME.pub"
        ) from error
    if not isinstance(key, Ed25519PublicKey):
        raise GateError(f"{source} is not an Ed25519 key; give the signer's NAME.pub")
    if _has_small_order(key):
        raise GateError(f"{source} is a key for which anyone can sign; give the signer's NAME.pub")
    return key


def _has_small_order(key: Ed25519PublicKey) -> bool:
    """X25519 refuses such a point, which is the same point in another form."""
    y = int.from_bytes(key.public_bytes_raw(), "little") % 2**255
    try:
        u = (1 + y) * pow(1 - y, -1, _PRIME) % _PRIME
        point = x25519.X25519PublicKey.from_public_bytes(u.to_bytes(32, "little"))
        x25519.X25519PrivateKey.generate().exchange(point)
    except ValueError:
        return True
    return False


def signature(envelope: Envelope, key: Ed25519PrivateKey) -> Signature:
    return Signature(key_id(key.public_key()), key.sign(envelope.signed_bytes))


def read(path: str) -> str:
    if "PRIVATE KEY" in path or (path.endswith("=") and _raw(path)):  # it must not be printed
        raise GateError(f"--key takes a file name; put a private key's text in {KEY_VARIABLE}")
    if "\0" in path:
        raise GateError(f"`{path}` cannot be a file's name; check the path")
    try:
        with open(path, "rb") as file:
            return decode(file.read(_MAX_KEY_BYTES)).strip()
    except OSError as error:
        raise GateError(
            f"cannot read the key {path}: {error.strerror}; check the path, or {_KEYGEN}"
        ) from error


def unindented(pem: str) -> bytes:
    """PEM as it may be pasted into TOML or YAML."""
    return "".join(f"{line.strip()}\n" for line in pem.split("\n")).encode("utf-8", "replace")


def _raw(text: str) -> bytes | None:
    """The 32 bytes of a seed or a public key, in base64."""
    if not re.fullmatch("[A-Za-z0-9+/_-]{43}=?", text):
        return None
    return base64.urlsafe_b64decode(text[:43] + "=")


def _private(text: str, source: str, ask: Ask) -> Ed25519PrivateKey:
    if "PUBLIC KEY" in text or text.startswith("ssh-"):
        raise GateError(f"{source} holds a public key; sign with the private one, NAME.key")
    if seed := _raw(text):
        return Ed25519PrivateKey.from_private_bytes(seed)
    load = (
        serialization.load_ssh_private_key
        if "OPENSSH" in text
        else serialization.load_pem_private_key
    )
    try:
        key = load(unindented(text), None)
    except (ValueError, UnsupportedAlgorithm) as error:
        raise GateError(
            f"{source} does not hold a PEM or OpenSSH private key, or a base64 seed; {_KEYGEN}"
        ) from error
    except TypeError as error:  # how cryptography asks for a passphrase
        passphrase = os.environ.get(PASSPHRASE_VARIABLE) or ask(source)
        if not passphrase:
            raise GateError(
                f"the key in {source} has a passphrase; put it in {PASSPHRASE_VARIABLE}"
            ) from error
        try:
            key = load(unindented(text), to_bytes(passphrase))
        except (ValueError, UnsupportedAlgorithm) as refusal:
            raise GateError(
                f"the passphrase does not open the key in {source}; check it"
            ) from refusal
    if not isinstance(key, Ed25519PrivateKey):
        raise GateError(f"the key in {source} is not Ed25519; {_KEYGEN}")
    return key
