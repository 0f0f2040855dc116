"""This machine's profile on a server: finding it, making it, and taking another by its code."""

from __future__ import annotations

import platform
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_cli.storage import warn
from tienlen_cli.storage.profiles import ProfileFiles, StoredProfile
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.tables import TableError
from tienlen_cli.tables.server import Server
from tienlen_service.client.errors import UNIMPLEMENTED


class Member(NamedTuple):
    """A profile that this machine holds."""

    server: Server  # its calls are signed in as the profile
    profile: pb.Profile


class MachineProfile:
    """The user's profile, or with `bot` that bot's. Every method may raise `TableError`."""

    def __init__(self, server: Server, bot: str | None = None) -> None:
        self._server, self._bot = server, bot
        self._files = ProfileFiles(server.address.profile_key, bot)

    def find(self, *, even_if_banned: bool = False) -> Member | None:
        for stored in self._files.stored():
            server = self._server.signed_in(stored.secret)
            try:
                return Member(server, server.call(pb.GetProfileRequest()).profile)
            except TableError as error:
                if error.code == "banned" and even_if_banned:
                    return Member(server, pb.Profile(id=stored.id, name=stored.name))
                if error.code not in ("bad_profile", UNIMPLEMENTED):
                    raise
        return None

    def signed_in_if_possible(self) -> Server:
        """The server, signed in if this machine has a profile. A members-only server needs one."""
        member = self.find()
        return member.server if member else self._server

    def find_or_make(self, name: str, invitation: str | None = None) -> Member:
        if member := self.find():
            return member
        with self._changing():
            return self.find() or self._make(name, invitation or self._server.address.invitation)

    def adopt(self, code: str, present: Member | None) -> Member:
        """Signs this machine out of its `present` profile, whose owner must have agreed."""
        request = pb.AdoptProfileRequest(
            request_id=secrets.token_hex(16),
            code=code,
            device_name=_device_name(),
            replaces=present.profile.id if present else "",
        )
        with self._changing():
            reply = (present.server if present else self._server).call(request)
            if present and not reply.secret:  # it was this machine's already
                return present
            member = self._keep(reply.profile, reply.secret)
            if present and present.profile.id != reply.profile.id:
                self._files.forget(present.profile.id)
            return member

    def forget(self, member: Member) -> None:
        with self._changing():
            self._files.forget(member.profile.id)

    def _make(self, name: str, invitation: str | None) -> Member:
        request = pb.CreateProfileRequest(
            request_id=secrets.token_hex(16),
            name=name,
            device_name=_device_name(),
            is_bot=bool(self._bot),
            invitation=plain_text(invitation or ""),
        )
        try:
            reply = self._server.call(request)
        except TableError as error:
            if error.code != "invitation_needed":
                raise
            raise self._server.with_how_to_join(error, self._bot) from None
        for old in self._files.stored()[:1]:
            text = tr(
                "Warning: the server no longer knows this machine as {name}, so it has a new"
                " profile. With a code, tienlen profile --code takes the old one up again.",
                name=old.name,
            )
            warn(text)
        return self._keep(reply.profile, reply.secret)

    def _keep(self, profile: pb.Profile, secret: str) -> Member:
        stored = StoredProfile(profile.id, profile.name, secret)
        member = Member(self._server.signed_in(secret), profile)
        self._files.keep(stored)
        with suppress(TableError):
            if other := self._server.other_address():
                self._copy(stored, ProfileFiles(other.profile_key, self._bot))
        self._claim_seats(member)
        return member

    def _copy(self, stored: StoredProfile, other: ProfileFiles) -> None:
        """Keeps the secret for the server's other address too, unless that has its own profile."""
        if {one.id for one in other.stored()} <= {one.id for one in self._files.stored()}:
            other.keep(stored)

    def _claim_seats(self, member: Member) -> None:
        """Makes the seats that this machine holds as a guest the profile's."""
        keeper, profile = SeatKeeper(str(self._server.address), self._bot), member.profile
        for table_id in keeper.tables():
            with closing(keeper), suppress(TableError):
                if token := keeper.reclaim(table_id, profile.name) or keeper.reclaim(table_id):
                    keeper.move_to_profile(
                        profile.id, table_id, member.server.claim_seat(table_id, token)
                    )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self._files.locked():
                yield
        except OSError as error:
            text = tr("cannot keep the profile's secret: {cause}", cause=error.strerror)
            raise TableError("bad_file", text) from None


def _device_name() -> str:
    return f"tienlen, {platform.system()}"
