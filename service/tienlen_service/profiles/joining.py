"""How a device comes to hold a profile. Each function is one transaction, and is safe to repeat."""

from __future__ import annotations

from typing import NamedTuple

from tienlen.wording.language import tr
from tienlen_service.callers import MEMBERS_ONLY, Login, no_such_profile
from tienlen_service.profiles.gate import banned
from tienlen_service.refusals import Refusal
from tienlen_service.stores import codes, devices, profiles, seats
from tienlen_service.stores.database import Database
from tienlen_service.stores.profiles import Profile


class NewDevice(NamedTuple):
    secret: str  # derived from the request's id, so a retry has the same one
    name: str
    now: float


def create(
    db: Database, device: NewDevice, name: str, is_bot: bool, invitation: str | None, most: int
) -> Profile:
    """`invitation` is None where none is needed. `most` is how many profiles there may be."""
    if found := devices.by_secret(db, device.secret):
        return profiles.get(db, found[0].profile_id)
    if invitation is not None:
        _check_invitation(db, invitation, device.now)
    if profiles.count(db) >= most:
        raise Refusal("too_many_profiles", tr("this server has no room for another profile"))
    profile = profiles.add(db, name, is_bot, device.now)
    devices.add(db, profile.id, device.secret, device.name, device.now)
    return profile


def profile_for(db: Database, code: str, now: float) -> Profile:
    found = codes.find(db, code, now)
    if found is None or found.profile_id is None:
        raise Refusal("bad_code", tr("that code is wrong, used or out of date: ask for a new one"))
    if (profile := profiles.get(db, found.profile_id)).banned:
        raise banned()
    return profile


def adopt(
    db: Database, device: NewDevice, code: str, present: Login | None, replaces: str
) -> tuple[Profile, str]:
    """Returns the profile and the device's secret, which is empty if it keeps its old one."""
    if found := devices.by_secret(db, device.secret):
        return profiles.get(db, found[0].profile_id), device.secret
    profile = profile_for(db, code, device.now)
    if present and present.profile_id == profile.id:
        return profile, ""
    if present and (old := profiles.find(db, present.profile_id)):
        if replaces != old.id and (old.deals or seats.tables_of(db, old.id, 1)):
            message = tr("this device holds the profile {name}, which is in use", name=old.name)
            raise Refusal("profile_in_use", message, profile_id=old.id, name=old.name)
        devices.remove(db, old.id, present.device_id, keep_recovery=True)
    codes.use_up(db, code)
    devices.add(db, profile.id, device.secret, device.name, device.now)
    return profile, device.secret


def issue_code(db: Database, secret: str, code: codes.Code) -> str:
    """Checks the secret again, in case another server has just signed the device out."""
    if devices.by_secret(db, secret) is None:
        raise no_such_profile()
    return codes.issue(db, code)


def _check_invitation(db: Database, text: str, now: float) -> None:
    if not text:
        raise Refusal("invitation_needed", tr(MEMBERS_ONLY))
    found = codes.find(db, text, now)
    if found is None or found.kind != codes.Kind.INVITATION:
        raise Refusal(
            "bad_invitation", tr("that invitation is wrong or out of date: ask for a new one")
        )
