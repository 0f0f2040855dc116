"""Tables' ids and seats' tokens.

Both are derived from the database's random key and a request's id. So a retry gets the same
token, on any server, although the database holds only its hash.
"""

import re
import secrets

from tienlen.wording.language import tr
from tienlen_service.callers import derived
from tienlen_service.refusals import bad_request

TABLE_ID = re.compile("[a-z2-7]{20}")  # 100 bits


def request_secret(request_id: str) -> str:
    """The request's id, or a random one if it has none."""
    _check_length("request_id", request_id)
    return request_id or secrets.token_hex(16)


def table_id_for(key: str, secret: str) -> str:
    return derived(key, f"table/{secret}")[:20]


def token_for(key: str, table_id: str, secret: str) -> str:
    return derived(key, f"token/{table_id}/{secret}")[:32]


def daily_table_id(key: str, day: str, profile_id: str) -> str:
    return derived(key, f"daily/{day}/{profile_id}")[:20]


def device_hash(key: str, table_id: str, device_id: str) -> str:
    """It differs from table to table, so the database cannot tell where a device has played."""
    _check_length("device_id", device_id)
    return device_id and derived(key, f"device/{table_id}/{device_id}")[:20]


def _check_length(field: str, secret: str) -> None:
    if secret and not 16 <= len(secret) <= 128:
        raise bad_request(field, tr("needs 16 to 128 characters: use a random UUID"))
