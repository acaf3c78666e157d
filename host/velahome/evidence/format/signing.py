"""Ed25519 signatures on in-toto statements, in DSSE envelopes. Needs the `sign` extra."""

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from securesystemslib.dsse import Envelope
from securesystemslib.signer import CryptoSigner, SSlibKey

from velahome.errors import InputError

PAYLOAD_TYPE = "application/vnd.in-toto+json"

_MAX_SIGNATURES = 16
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


@dataclass(frozen=True)
class OpenedEnvelope:
    payload: bytes
    signers: list[str]  # the ids of the keys whose signatures hold
    has_unknown_signer: bool  # whether a signature's key was not at hand


def open_envelope(text: str, trusted: str | None = None) -> OpenedEnvelope | None:
    """None if it is no envelope of a statement. `trusted` is the id of the user's key.

    DSSE makes `keyid` an optional hint, so the user's key is tried on every signature.
    """
    try:
        data = json.loads(text)
        envelope = Envelope(_decoded(data["payload"]), data["payloadType"], {})
        signatures = [(_decoded(each["sig"]), each.get("keyid")) for each in data["signatures"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    if envelope.payload_type != PAYLOAD_TYPE or len(signatures) > _MAX_SIGNATURES:
        return None
    signed = envelope.pae()
    signers = [
        key
        for signature, hint in signatures
        for key in filter(None, (trusted, _as_key(hint)))
        if _holds(key, signature, signed)
    ]
    return OpenedEnvelope(
        envelope.payload, signers, any(not _as_key(hint) for _, hint in signatures)
    )


def signed_by(envelope_text: str, statement: str) -> str | None:
    """The id of a key that signed exactly this statement, or None."""
    opened = open_envelope(envelope_text)
    if opened and opened.signers and opened.payload == statement.encode(errors="replace"):
        return opened.signers[0]
    return None


def _decoded(text: str) -> bytes:
    """DSSE allows both alphabets of base64, and this function reads both."""
    return base64.urlsafe_b64decode(text)


def _as_key(hint: object) -> str | None:
    return hint if isinstance(hint, str) and re.fullmatch("[0-9a-f]{64}", hint) else None


def _holds(key: str, signature: bytes, signed: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signature, signed)
    except InvalidSignature:
        return False
    return True
