"""Encrypts provider keys for the database."""

import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.telemetry import log

_NONCE_BYTES = 12


class Seal:
    """A sealed key opens only for the `place` that it was sealed for."""

    def __init__(self, secret: str) -> None:
        self._has_secret = bool(secret)
        self._cipher = AESGCM(HKDF(SHA256(), 32, None, b"classmesh provider keys").derive(secret.encode()))

    def close(self, key: str, place: str) -> bytes:
        if not self._has_secret:
            message = "Keys cannot be saved until the operator sets CLASSMESH_SECRET_KEY."
            raise ClassmeshError(Code.FAILED_PRECONDITION, "NO_SECRET_KEY", message)
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, key.encode(), place.encode())

    def open(self, sealed: bytes, place: str) -> str:
        """Empty if the secret has changed, so that the owner is simply asked for the key again."""
        try:
            return self._cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], place.encode()).decode()
        except InvalidTag:
            log.warning("a saved key was encrypted under another CLASSMESH_SECRET_KEY")
            return ""
