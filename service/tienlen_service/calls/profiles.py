"""Making a profile, holding it on several devices, and taking it away."""

from __future__ import annotations

import json

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.language import tr
from tienlen_service.callers import current_caller, derived, own_profile_id
from tienlen_service.calls.paging import latest_first
from tienlen_service.fairness import current_quota, paced
from tienlen_service.invitations import Pages, code_link, qr_rows
from tienlen_service.logs import log
from tienlen_service.names import checked_name
from tienlen_service.profiles import export, joining
from tienlen_service.profiles.deletion import delete_profile
from tienlen_service.profiles.gate import Gate
from tienlen_service.profiles.messages import write_profile, write_time
from tienlen_service.refusals import bad_request
from tienlen_service.settings import Limits
from tienlen_service.stores import codes, devices, history, profiles
from tienlen_service.stores.database import Database
from tienlen_service.stores.store import Store
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.tokens import request_secret

_EXPORTED_AT_ONCE = 200  # deals


class Profiles:
    def __init__(self, hub: Hub, store: Store, gate: Gate, pages: Pages, limits: Limits) -> None:
        self._hub, self._store, self._gate = hub, store, gate
        self._pages, self._limits = pages, limits

    async def CreateProfile(
        self, request: pb.CreateProfileRequest, _: str | None
    ) -> pb.CreateProfileResponse:
        if profile_id := current_caller.get().profile_id:
            profile = await self._store.query(profiles.get, profile_id)
            return pb.CreateProfileResponse(profile=write_profile(profile))
        device = self._new_device(request.request_id, "", request.device_name)
        invitation = request.invitation if self._hub.club.members_only else None
        # Half of the places are kept for clients that have not yet made their share of profiles.
        share, most = current_quota.get().profiles, self._limits.max_profiles
        arguments = checked_name(request.name), request.is_bot, invitation
        most = most // 2 if share.is_used_up else most
        share.charge(1)
        try:
            profile = await self._store.transact(joining.create, device, *arguments, most)
        except Exception:
            share.charge(-1)
            raise
        log("info", "profile_created", profile=profile.id)
        return pb.CreateProfileResponse(profile=write_profile(profile), secret=device.secret)

    async def GetProfile(self, _: pb.GetProfileRequest, __: str | None) -> pb.GetProfileResponse:
        login = current_caller.get().login()
        profile, held_by, has_recovery = await self._store.query(_own_profile, login.profile_id)
        reply = pb.GetProfileResponse(profile=write_profile(profile), has_recovery=has_recovery)
        for one in held_by:
            times = {"added": write_time(one.added), "last_seen": write_time(one.seen)}
            reply.devices.add(id=one.id, name=one.name, current=one.id == login.device_id, **times)
        return reply

    async def RenameProfile(
        self, request: pb.RenameProfileRequest, _: str | None
    ) -> pb.RenameProfileResponse:
        profile_id, name = own_profile_id(), checked_name(request.name)
        profile = await self._store.transact(profiles.rename, profile_id, name)
        return pb.RenameProfileResponse(profile=write_profile(profile))

    async def CreateCode(
        self, request: pb.CreateCodeRequest, _: str | None
    ) -> pb.CreateCodeResponse:
        caller = current_caller.get()
        login, page = caller.login(), self._pages.for_others(request.page_url)
        kind = codes.Kind.RECOVERY if request.recovery else codes.Kind.ONE_TIME
        expires = None if request.recovery else self._hub.clock() + codes.PAIRING_SECONDS
        code = codes.Code(kind, login.profile_id, login.device_id, expires)
        text = await self._store.transact(joining.issue_code, caller.secret, code)
        link = code_link(page, "code", text) if page else ""
        return pb.CreateCodeResponse(
            code=text,
            link=link,
            qr_rows=qr_rows(link) if link else (),
            expires=write_time(expires) if expires else None,
        )

    async def CheckCode(self, request: pb.CheckCodeRequest, _: str | None) -> pb.CheckCodeResponse:
        profile = await self._store.query(joining.profile_for, request.code, self._hub.clock())
        reply = pb.CheckCodeResponse(profile=write_profile(profile))
        if own_id := current_caller.get().profile_id:
            own, held_by, has_recovery = await self._store.query(_own_profile, own_id)
            reply.current.CopyFrom(write_profile(own))
            reply.current_would_be_lost = own != profile and len(held_by) == 1 and not has_recovery
        return reply

    async def AdoptProfile(
        self, request: pb.AdoptProfileRequest, _: str | None
    ) -> pb.AdoptProfileResponse:
        device = self._new_device(request.request_id, request.code, request.device_name)
        arguments = device, request.code, current_caller.get().device, request.replaces
        profile, secret = await self._store.transact(joining.adopt, *arguments)
        await self._gate.check()
        return pb.AdoptProfileResponse(profile=write_profile(profile), secret=secret)

    async def SignOut(self, request: pb.SignOutRequest, _: str | None) -> pb.SignOutResponse:
        login = current_caller.get().login()
        device_id = request.device_id or login.device_id
        if not device_id.isalnum():
            raise bad_request("device_id", tr("names none of your devices"))
        is_own = device_id == login.device_id
        await self._store.transact(
            devices.remove, login.profile_id, device_id, keep_recovery=is_own
        )
        await self._gate.check()
        return pb.SignOutResponse()

    async def ExportProfile(
        self, request: pb.ExportProfileRequest, _: str | None
    ) -> pb.ExportProfileResponse:
        profile_id = own_profile_id()
        before = latest_first(request.page_token)
        facts = (
            [] if request.page_token else await self._store.query(export.profile_facts, profile_id)
        )
        deals = await self._store.query(history.deals_of, profile_id, before, _EXPORTED_AT_ONCE)
        facts += [export.deal_facts(one) async for one in paced(deals)]
        return pb.ExportProfileResponse(
            text="".join(json.dumps(one, ensure_ascii=False) + "\n" for one in facts),
            next_page_token=str(deals[-1].number) if len(deals) == _EXPORTED_AT_ONCE else "",
        )

    async def DeleteProfile(
        self, request: pb.DeleteProfileRequest, _: str | None
    ) -> pb.DeleteProfileResponse:
        profile_id = own_profile_id()
        if request.profile_id != profile_id:
            raise bad_request("profile_id", tr("must be the id of your own profile"))
        await delete_profile(self._hub, self._store, profile_id)
        await self._gate.check()
        log("info", "profile_deleted", profile=profile_id)
        return pb.DeleteProfileResponse()

    def _new_device(self, request_id: str, code: str, name: str) -> joining.NewDevice:
        purpose = f"device/{codes.bare(code)}/{request_secret(request_id)}"
        secret = derived(self._store.key, purpose)[:40]
        return joining.NewDevice(secret, checked_name(name), self._hub.clock())


def _own_profile(
    db: Database, profile_id: str
) -> tuple[profiles.Profile, list[devices.Device], bool]:
    profile = profiles.get(db, profile_id)
    return profile, devices.of_profile(db, profile_id), codes.has_recovery(db, profile_id)
