"""Plays at a table on a server."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

import click

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.language import tr, tr_noop
from tienlen_cli.render.club import profile_title, rating_line
from tienlen_cli.render.club_json import rating_json
from tienlen_cli.render.text import paragraph, styled
from tienlen_cli.session import daily
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.profiles import MachineProfile, Member
from tienlen_cli.session.seating import Seating
from tienlen_cli.session.session import Session
from tienlen_cli.storage import warn
from tienlen_cli.tables import Scene, TableError
from tienlen_cli.tables.caller import Removed
from tienlen_cli.tables.remote import RemoteTable
from tienlen_cli.tables.server import Server
from tienlen_service.address import Address
from tienlen_service.client.errors import UNIMPLEMENTED

SEAT_IS_KEPT = tr_noop("Your seat is kept. To come back:")


def play_online(session: Session, address: Address) -> None:
    options = session.options
    server = Server(address, options.tls, options.tls_ca)
    seating, member = Seating(session, server, str(address)), _member(session, server)
    if member and options.daily:
        return _play_daily(session, seating, member)
    try:
        table = seating.take_seat(member)
    except TableError as error:
        raise TableError(error.code, _why_not_seated(error, options, server, member)) from None
    member, is_rated = seating.member, table.scene.is_rated

    def greet() -> None:
        _invite(session, server, table)
        _say_what_counts(session, member, is_rated)
        if member and session.frontend.attended:
            _advise_on_profile(session, member, table.scene)

    after_deal = _RatingNews(session, member).tell if member and is_rated else None
    if play_seat(session, table, greet, after_deal):
        unfinished = tr("The easy bot finishes this deal for you, and it counts. To come back:")
        is_unfinished = is_rated and not table.scene.is_between_deals
        text = unfinished if is_unfinished else tr(SEAT_IS_KEPT)
        session.frontend.farewell(text, server.command("play", table_id=table.table_id))


def play_seat(
    session: Session,
    table: RemoteTable,
    greet: Callable[[], None],
    after_deal: Callable[[], None] | None = None,
) -> bool:
    """Plays. Returns whether a person has quit in mid-match and keeps their seat."""
    try:
        game = session.play(table, greet, after_deal)
    except Removed:
        if not session.frontend.attended:
            raise  # a program needs the error and the exit status
        session.frontend.farewell(tr("The host has removed you."))
        return False
    except TableError as error:
        if not (error.code == "bad_token" and table.scene.is_rated) or "cause" in error.params:
            raise
        text = tr(
            "you no longer have a seat here: a rated table frees it if you are not ready in time,"
            " or if you sit at another"
        )
        raise TableError(error.code, text) from None
    scene = game.scene
    is_under_way = scene.hosting and scene.view and not scene.is_match_over
    is_mine = scene.seat is not None and not game.gives_seat_up
    return bool(is_under_way and is_mine and game.frontend.attended)


def _member(session: Session, server: Server) -> Member | None:
    """The profile to play as, or None for a guest. A casual game can do without a profile."""
    options = session.options
    if not options.uses_profile:
        return None
    try:
        return MachineProfile(server, options.bot).find_or_make(session.name)
    except TableError as error:
        if options.is_contest or error.code not in (UNIMPLEMENTED, "too_many_profiles", "bad_file"):
            raise
        if error.code != UNIMPLEMENTED:
            warn(tr("Warning: you play as a guest: {cause}", cause=error))
        return None


def _why_not_seated(
    error: TableError, options: PlayOptions, server: Server, member: Member | None
) -> str:
    """The refusal's words, with what a terminal's user can do about it."""
    if error.code == "profile_needed" and member:  # they have a profile, but came as a guest
        return tr(
            "this table takes no guests, and your profile's seat there is held by another"
            " client on this machine, or under another --name"
        )
    if error.code == "profile_needed" and not options.uses_profile:
        return tr(
            "guests cannot play here, and a pipe or --json plays as your profile only with --rated,"
            " --daily or --bot"
        )
    if error.code == "rated_deal_running" and options.table is None:
        # `Seating` goes back to that deal by itself, unless its seat is held.
        return tr("another client on this machine is playing a rated deal as this profile")
    if error.code == "rated_deal_running":
        command = server.command("play", "--rated", bot=options.bot)
        return tr("{cause}. To go back to it: {command}", cause=error, command=command)
    return str(error)


def _play_daily(session: Session, seating: Seating, member: Member) -> None:
    day = member.server.call(pb.GetDailyRequest())
    if not daily.is_finished(day):
        table = seating.take_seat(member)
        day = member.server.call(pb.GetDailyRequest())  # which also sets `expert` playing
        session.play(table, lambda: session.frontend.note(daily.introduction(day), "accent"))
        if session.frontend.attended and not table.scene.connected:
            way_back = member.server.command("play", "--daily")
            return session.frontend.farewell(tr(SEAT_IS_KEPT), way_back)
    daily.report(session.frontend, member, day.day)


def _invite(session: Session, server: Server, table: RemoteTable) -> None:
    frontend, table_id = session.frontend, table.table_id
    if any(player.vacant for player in table.scene.players):
        link = server.link(table_id)
        heading = tr("Friends at a terminal join with:") if link else tr("Friends join with:")
        # Without --rated, a program would join as a guest.
        flags = ["--rated"] if table.scene.is_rated and not frontend.attended else []
        frontend.invite(table_id, server.command("play", *flags, table_id=table_id), heading, link)
    elif session.options.table is None:
        heading = tr("To come back to this table:")
        command = server.command("play", table_id=table_id, bot=session.options.bot)
        if frontend.attended:
            frontend.invite(table_id, command, heading)
        else:  # on standard error, so that a pipe gets the same lines as from a local game
            click.echo(f"{heading}\n{command}", err=True)


def _say_what_counts(session: Session, member: Member | None, is_rated: bool) -> None:
    frontend = session.frontend
    if member and is_rated:
        text = tr(
            "You play rated deals as {name}. Each one counts, even if you quit before its end.",
            name=profile_title(member.profile),
        )
        frontend.note(text, "accent")
    elif session.options.rated:
        frontend.note(tr("This table is not rated."), "warning")


def _advise_on_profile(session: Session, member: Member, scene: Scene) -> None:
    """Says how to use another device's profile, or to rename this one, where that may be meant."""
    frontend, name, (server, profile) = session.frontend, session.options.name, member
    if scene.is_latecomer and not profile.deals:
        text = tr(
            "Do you have a seat here on another device? To play it on this one, get a code from"
            " your profile there. At a terminal, that is:"
        )
        frontend.note(text, "dim")
        frontend.say([styled(server.command("profile", "--link"), "dim")])
    # A name that was taken got a number after it, and renaming to it would fail.
    elif name and not re.fullmatch(rf"{re.escape(name)}( \d+)?", profile.name):
        text = tr("Your profile here is {name}. To rename it:", name=profile_title(profile))
        frontend.note(text, "dim")
        frontend.say([styled(server.command("profile", "--rename", name), "dim")])


class _RatingNews:
    def __init__(self, session: Session, member: Member) -> None:
        self._frontend, self._server, self._last = session.frontend, member.server, member.profile

    def tell(self) -> None:
        """Shows the rating, if a deal has changed it since the last time."""
        last = self._last
        with suppress(TableError):  # the game goes on, and the next deal's news makes up for it
            self._last = self._server.call(pb.GetProfileRequest()).profile
        if (now := self._last).rated_deals != last.rated_deals:
            change = now.rating.points - last.rating.points if last.rated_deals else None
            lines = paragraph(rating_line(now.rating, change), self._frontend.width, "accent bold")
            self._frontend.result(lines, {"type": "rating", **rating_json(now), "change": change})
