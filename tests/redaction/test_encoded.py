"""Password hashes in base64."""

from base64 import b64encode, encodebytes, urlsafe_b64encode
from hashlib import sha256

import pytest

from memory_backlog.redaction import redact
from tests.redaction.made_up import noise

CRYPT = f"admin:$6${noise(16)}${noise(86)}\n".encode()
DIGEST = b64encode(sha256(b"made up").digest())


@pytest.mark.parametrize(
    ("frame", "encoded"),
    [
        ("The stored hash is §.", b64encode(f"$2b$12${noise(53)}".encode())),
        ("The stored hash is §.", urlsafe_b64encode(CRYPT).rstrip(b"=")),
        ("Its digest:\n\n§\n\nKeep it.", encodebytes(CRYPT).strip()),
        ("The stored hash is §.", b64encode(b"{SSHA}" + DIGEST)),
        ("The stored hash is §.", b64encode(bytes([1, 0, 0, 0, 1]) + noise(56).encode())),
        ("The hashed password (sha256, base64) is `§`.", DIGEST),
    ],
    ids=["bcrypt", "for an address", "wrapped", "LDAP", "ASP.NET", "a bare digest"],
)
def test_a_password_hash_in_base64_is_removed_whole(frame, encoded):
    assert redact(frame.replace("§", encoded.decode())) == frame.replace("§", "[redacted password hash]")


@pytest.mark.parametrize("frame", ["The file's hash is §.", "Never log a password. The image's digest is §."])
def test_another_digest_stays(frame):
    text = frame.replace("§", DIGEST.decode())
    assert redact(text) == text
