"""Ed25519 signatures on a bundle's statement, in DSSE envelopes. Needs the `sign` extra."""

import json
from collections.abc import Callable
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import Error as SigningError
from securesystemslib.signer import CryptoSigner, SSlibKey

from velahome.errors import InputError

PAYLOAD_TYPE = "application/vnd.in-toto+json"

_UNREADABLE = (ValueError, TypeError, UnsupportedAlgorithm)


def _named(public: Ed25519PublicKey) -> SSlibKey:
    """A key's id is the key itself, so that anyone can check an envelope."""
    return SSlibKey.from_crypto(public, public.public_bytes_raw().hex())


def signer(path: Path) -> Callable[[bytes], bytes]:
    """What turns a statement into its envelope."""
    try:
        private = serialization.load_pem_private_key(path.read_bytes(), None)
    except _UNREADABLE:
        private = None
    if not isinstance(private, Ed25519PrivateKey):
        raise InputError(
            f"{path} is not an unencrypted Ed25519 private key in PEM",
            "Make one with: openssl genpkey -algorithm ed25519 -out KEY.pem",
        )
    key = CryptoSigner(private, _named(private.public_key()))

    def sign(statement: bytes) -> bytes:
        envelope = Envelope(statement, PAYLOAD_TYPE, {})
        envelope.sign(key)
        return json.dumps(envelope.to_dict()).encode() + b"\n"

    return sign


def key_id(path: Path) -> str:
    try:
        public = serialization.load_pem_public_key(path.read_bytes())
    except _UNREADABLE:
        public = None
    if not isinstance(public, Ed25519PublicKey):
        raise InputError(
            f"{path} is not an Ed25519 public key in PEM",
            "The signer makes it with: openssl pkey -in KEY.pem -pubout",
        )
    return _named(public).keyid


def signed_by(envelope_text: str, statement: str) -> str | None:
    """The id of the key that signed exactly this statement, or None."""
    try:
        envelope = Envelope.from_dict(json.loads(envelope_text))
        (name,) = envelope.signatures
        key = _named(Ed25519PublicKey.from_public_bytes(bytes.fromhex(name)))
        envelope.verify([key], 1)
    except (SigningError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    same = (envelope.payload, envelope.payload_type) == (
        statement.encode(errors="replace"),
        PAYLOAD_TYPE,
    )
    return key.keyid if same else None
