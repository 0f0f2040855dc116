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
_REQUEST_ID_LENGTHS = range(16, 129)


def request_secret(request_id: str) -> str:
    if request_id and len(request_id) not in _REQUEST_ID_LENGTHS:
        raise bad_request("request_id", tr("needs 16 to 128 characters: use a random UUID"))
    return request_id or secrets.token_hex(16)


def table_id_for(key: str, secret: str) -> str:
    return derived(key, f"table/{secret}")[:20]


def token_for(key: str, table_id: str, secret: str) -> str:
    return derived(key, f"token/{table_id}/{secret}")[:32]


def daily_table_id(key: str, day: str, profile_id: str) -> str:
    return derived(key, f"daily/{day}/{profile_id}")[:20]


def device_hash(key: str, table_id: str, device_id: str) -> str:
    """It differs from table to table, so the database cannot tell where a device has played."""
    if device_id and len(device_id) not in _REQUEST_ID_LENGTHS:
        raise bad_request("device_id", tr("needs 16 to 128 characters: use a random UUID"))
    return device_id and derived(key, f"device/{table_id}/{device_id}")[:20]
