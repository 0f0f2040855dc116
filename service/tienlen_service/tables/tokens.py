"""Tables' ids and seats' tokens.

Both are derived from the database's random key and a request's id. So a retry gets the same
token, on any server, although the database holds only its hash.
"""

import base64
import hashlib
import hmac
import re
import secrets
from functools import lru_cache

from tienlen.wording.language import tr
from tienlen_service.refusals import bad_request

TABLE_ID = re.compile("[a-z2-7]{20}")  # 100 bits
_REQUEST_ID_LENGTHS = range(16, 129)


def request_secret(request_id: str) -> str:
    if request_id and len(request_id) not in _REQUEST_ID_LENGTHS:
        raise bad_request("request_id", tr("needs 16 to 128 characters: use a random UUID"))
    return request_id or secrets.token_hex(16)


def table_id_for(key: str, secret: str) -> str:
    return _derived(key, f"table/{secret}")[:20]


def token_for(key: str, table_id: str, secret: str) -> str:
    return _derived(key, f"token/{table_id}/{secret}")[:32]


def device_hash(key: str, table_id: str, device_id: str) -> str:
    """It differs from table to table, so the database cannot tell where a device has played."""
    if device_id and len(device_id) not in _REQUEST_ID_LENGTHS:
        raise bad_request("device_id", tr("needs 16 to 128 characters: use a random UUID"))
    return device_id and _derived(key, f"device/{table_id}/{device_id}")[:20]


@lru_cache(maxsize=4096)
def token_hash(token: str) -> str:
    """A token has 160 random bits, so its hash needs no salt and no stretching."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _derived(key: str, purpose: str) -> str:
    return base64.b32encode(hmac.digest(key.encode(), purpose.encode(), "sha256")).decode().lower()
