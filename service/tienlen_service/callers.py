"""Who is making the current call, and the secrets that show it."""

from __future__ import annotations

import base64
import hashlib
import hmac
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen.wording.language import tr, tr_noop
from tienlen_service.refusals import Refusal

# This marks a token for a profile's seat. A guest's token is base 32, so it never contains a 1.
DEVICE_TOKEN_PREFIX = "p1"
SIGNED_OUT = tr_noop("this device has been signed out, or its profile has gone")
MEMBERS_ONLY = tr_noop("this server is for its members: ask one of them for an invitation")


class Login(NamedTuple):
    """The owner of a device's secret, or of a seat's token, in which case `table_id` is set."""

    profile_id: str
    device_id: str
    is_banned: bool
    table_id: str = ""


@dataclass(eq=False)
class Caller:
    secret: str = field(default="", repr=False)  # the device's, as it was sent
    token: str | None = field(default=None, repr=False)  # the seat's, as it was sent
    device: Login | None = None  # the owner of `secret`
    seat: Login | None = None  # the owner of `token`, if that is for a profile's seat
    checked_at: int = 0  # the `Gate`'s epoch when these were looked up
    ended: Refusal | None = None  # set on a stream whose secret or token has stopped working

    @property
    def profile_id(self) -> str:
        """Empty unless the device's secret was sent. A seat's token alone gives only the seat."""
        return self.device.profile_id if self.device else ""

    @property
    def table_token(self) -> str | None:
        """The token to look up at a table: a guest's own, or else the `profile_token`."""
        return profile_token(self.seat.table_id, self.seat.profile_id) if self.seat else self.token

    def login(self) -> Login:
        if self.device is None:
            raise Refusal("profile_needed", tr("this takes a profile"))
        return self.device

    def may_act_for(self, profile_id: str, table_id: str) -> bool:
        """A device's secret counts at any table, and a seat's token only at its own."""
        return self is SERVER or any(
            login.profile_id == profile_id and login.table_id in ("", table_id)
            for login in filter(None, (self.device, self.seat))
        )

    def token_at(self, table_id: str) -> str:
        """This device's token for its profile's seat. It cannot be derived from the database."""
        return DEVICE_TOKEN_PREFIX + derived(self.secret, f"seat/{table_id}")[:30]


SERVER = Caller()  # for the work that no call has caused
current_caller = ContextVar("current_caller", default=SERVER)


def own_profile_id() -> str:
    """The current caller's profile. It refuses a caller who sent no device's secret."""
    return current_caller.get().login().profile_id


def profile_token(table_id: str, profile_id: str) -> str:
    """The one token under which a table seats a profile, whichever device is playing.

    Anyone could guess it, so `dispatch` refuses every token that a client sends with a newline.
    """
    return f"{table_id}\n{profile_id}"


def no_such_profile() -> Refusal:
    return Refusal("bad_profile", tr(SIGNED_OUT))


def secret_hash(secret: str) -> str:
    """Secrets are long and random, so their hashes need no salt and no stretching.

    It has no cache, which would keep whatever a request sends as a code, however long.
    """
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived(key: str, purpose: str) -> str:
    """A secret in base 32 that is always the same for that key and purpose: an HMAC."""
    return base64.b32encode(hmac.digest(key.encode(), purpose.encode(), "sha256")).decode().lower()
