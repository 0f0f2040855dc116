"""The secret by which a server knows this machine again, kept in `device.json`."""

from __future__ import annotations

import hmac
import json
import secrets
from contextlib import suppress
from pathlib import Path

from tienlen_cli.storage import data_folder, write_private

VERSION = 1


def device_id(server: str) -> str:
    """Each server gets a different id, so that none can pose as this machine at another."""
    name = server.strip().lower().encode(errors="replace")
    return hmac.digest(_secret(), name, "sha256").hex()


def _secret() -> bytes:
    path = data_folder("device.json")
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bytes.fromhex(json.loads(Path(path).read_bytes())["secret"])
    secret = secrets.token_bytes(16)
    with suppress(OSError):  # the game can go on, and keeping the seat's token will warn
        write_private(path, json.dumps({"version": VERSION, "secret": secret.hex()}) + "\n")
    return secret
