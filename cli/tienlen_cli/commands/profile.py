"""`tienlen profile`."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

import click
from rich.text import Text

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording.language import tr, tr_noop
from tienlen.wording.text import plain_text
from tienlen_cli import flags, values
from tienlen_cli.files import STANDARD_STREAM, BadFile
from tienlen_cli.files.atomic import write_atomically
from tienlen_cli.render import club
from tienlen_cli.render.club_json import Json, device_json, past_deal_json, profile_json, seats_json
from tienlen_cli.render.qr import qr_code
from tienlen_cli.render.statistics import statistics_json, statistics_page
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, styled
from tienlen_cli.session.profiles import MachineProfile, Member
from tienlen_cli.storage.settings import UserSettings, choose_language
from tienlen_cli.tables import TableError
from tienlen_cli.tables.messages import read_statistics
from tienlen_cli.tables.server import Server, reporting_refusals
from tienlen_service.address import Address

_NO_RECOVERY = tr_noop("There is no recovery code: --recovery makes one.")
_THIS_DEVICE = "this"
_DEALS_A_PAGE = 100
_SEATS_ON_ARRIVAL = 3  # --code lists this many of the profile's latest seats
# Each is a flag, and the method of `_Actions` that it runs. One run takes one of them.
_ACTIONS = (
    *("rename", "link", "recovery", "code", "devices", "sign_out", "seats"),
    *("history", "deal", "stats", "export", "delete"),
)


@click.command()
@click.argument("url", metavar="[LINK]", type=values.LINK, required=False)
@flags.server(help=f"The profile's server.  [default: {flags.USUAL_SERVER}]")
@click.option("--name", type=values.NAME, help="The name for a new profile.")
@click.option("--invitation", metavar="CODE", help="For a new profile on a members-only server.")
@click.option("--rename", type=values.NAME, help="Change the name.")
@click.option("--link", is_flag=True, help="Print a one-time code, to add another device.")
@click.option("--recovery", is_flag=True, help="Print a code to keep, in place of the last one.")
@click.option("--code", metavar="CODE", help="Take up the profile that this code is for.")
@click.option("--devices", is_flag=True, help="List the devices that hold the profile.")
@click.option("--sign-out", metavar="ID", help=f"Sign a device out; '{_THIS_DEVICE}' is this one.")
@click.option("--seats", is_flag=True, help="List the tables at which the profile has a seat.")
@click.option(
    "--history",
    type=values.NUMBER,
    is_flag=False,
    flag_value="20",
    metavar="[N]",
    help="List the last N deals.  [default: 20]",
)
@click.option("--deal", type=values.NUMBER, help="Print the record of that deal of the history.")
@click.option("--stats", is_flag=True, help="Add the history up.")
@click.option("--export", type=values.FILE, metavar="FILE", help="Save all that the server holds.")
@click.option("--delete", is_flag=True, help="Delete the profile for good.")
@click.option("--yes", is_flag=True, help="Answer yes to any question.")
@click.option("--bot", type=values.BOT, metavar="NAME", help="That bot's profile, and not yours.")
@flags.tls_options
@flags.json(help="Print one JSON object.")
@flags.language_options
def profile(url: Address | None, server: Address | None, **given: Any) -> None:
    """Show this machine's profile on a server, and make one if there is none.

    A profile keeps your seats, your deals and your rating. LINK is an invitation to a club, or the
    link from another device or for recovery.
    """
    reach = Server(flags.linked(url, server) or flags.USUAL_SERVER, given["tls"], given["tls_ca"])
    if given["code"] is None:
        given["code"] = reach.address.code
    asked = [name for name in _ACTIONS if given[name] is not None and given[name] is not False]
    if len(asked) > 1:
        first, second = (name.replace("_", "-") for name in asked[:2])
        raise click.UsageError(f"--{first} cannot go with --{second}")
    choose_language(given["lang"])
    with reporting_refusals():
        getattr(_Actions(reach, given), asked[0] if asked else "show")()


class _Actions:
    def __init__(self, server: Server, given: dict[str, Any]) -> None:
        self._server, self._given = server, given
        self._machine = MachineProfile(server, given["bot"])
        self._terminal = Terminal(given["ascii_only"])
        self._width = self._terminal.width

    def show(self) -> None:
        self._print(self._found_or_made().profile)

    def rename(self) -> None:
        request = pb.RenameProfileRequest(name=self._given["rename"])
        self._print(self._found().server.call(request).profile)

    def link(self) -> None:
        advice = tr("This code gives the profile to another device, once, within ten minutes.")
        self._print_code(self._found_or_made(), advice, recovery=False)

    def recovery(self) -> None:
        member = self._found_or_made()
        if member.server.call(pb.GetProfileRequest()).has_recovery:
            self._ask(tr("The recovery code that you have now will stop working."))
        advice = tr(
            "Keep the link or the code somewhere safe. It gives this profile to whoever has it,"
            " until you make a new one."
        )
        self._print_code(member, advice, recovery=True)

    def code(self) -> None:
        code, present = plain_text(self._given["code"]), self._machine.find()
        found = (present.server if present else self._server).call(pb.CheckCodeRequest(code=code))
        if found.profile.is_bot != bool(self._given["bot"]):
            for_a_bot = tr("that code is for a bot's profile: add --bot NAME")
            for_a_person = tr("that code is for a person's profile, which a bot cannot use")
            raise click.ClickException(for_a_bot if found.profile.is_bot else for_a_person)
        if present and present.profile.id != found.profile.id:
            names = {"old": _described(present.profile), "new": _described(found.profile)}
            text = tr("This machine will leave the profile {old} for {new}.", **names)
            self._ask(text, would_lose=present.profile if found.current_would_be_lost else None)
        member = self._machine.adopt(code, present)
        seats = member.server.call(pb.ListSeatsRequest())
        del seats.views[_SEATS_ON_ARRIVAL:], seats.changed[_SEATS_ON_ARRIVAL:]
        self._print(member.profile, self._seats_page(seats) if seats.views else [])

    def devices(self) -> None:
        own = self._found().server.call(pb.GetProfileRequest())
        lines = club.devices_page(own.devices, self._width)
        if not own.has_recovery:
            lines += paragraph(tr(_NO_RECOVERY), self._width, "dim")
        self._print(own.profile, lines, devices=list(map(device_json, own.devices)))

    def sign_out(self) -> None:
        member, wanted = self._found(), self._given["sign_out"].strip().lower()
        own = member.server.call(pb.GetProfileRequest())
        is_this = wanted == _THIS_DEVICE
        found = [
            one for one in own.devices if one.id.lower() == wanted or (is_this and one.current)
        ]
        if not found:
            raise click.ClickException(tr("no device has that id: --devices lists them"))
        if found[0].current:
            is_last = len(own.devices) == 1 and not own.has_recovery
            text = tr("This machine will leave the profile {name}.", name=_described(own.profile))
            self._ask(text, would_lose=own.profile if is_last else None)
        member.server.call(pb.SignOutRequest(device_id=found[0].id))
        if found[0].current:
            self._machine.forget(member)
        elif own.has_recovery and not member.server.call(pb.GetProfileRequest()).has_recovery:
            click.echo(tr("That device made the recovery code, which has ended too."), err=True)
            click.echo(tr(_NO_RECOVERY), err=True)
        self._done(own.profile, tr("Signed out: {device}", device=plain_text(found[0].name)))

    def seats(self) -> None:
        member = self._found()
        seats = member.server.call(pb.ListSeatsRequest())
        self._print(member.profile, self._seats_page(seats), seats=seats_json(seats))

    def history(self) -> None:
        member, most = self._found(), self._given["history"]
        deals: list[pb.PastDeal] = []
        for page in member.server.pages(pb.ListDealsRequest(page_size=min(most, _DEALS_A_PAGE))):
            deals += page.deals[: most - len(deals)]
            if len(deals) == most:
                break
        lines = club.history_page(deals, self._width)
        self._print(member.profile, lines, history=list(map(past_deal_json, deals)))

    def deal(self) -> None:
        member = self._found()
        try:
            record = member.server.past_record(self._given["deal"])
        except TableError as error:
            if error.code != "no_such_deal":
                raise
            raise click.ClickException(
                tr("no deal has that number: --history lists them")
            ) from None
        if self._given["as_json"]:
            self._print(member.profile, record=record)
        else:
            sys.stdout.buffer.write(record.encode())

    def stats(self) -> None:
        member = self._found()
        found = read_statistics(member.server.call(pb.GetStatisticsRequest()))
        lines = statistics_page(found, self._width, with_redeals=False) if found.winnings else []
        self._print(member.profile, lines, stats=statistics_json(found, with_redeals=False))

    def export(self) -> None:
        member, path = self._found(even_if_banned=True), self._given["export"]
        if path != STANDARD_STREAM and os.path.lexists(path):
            if not os.path.isfile(path):
                raise BadFile(tr("{path} is not a file: write - for standard output", path=path))
            self._ask(tr("The file {path} will be replaced.", path=plain_text(path)))
        text = "".join(page.text for page in member.server.pages(pb.ExportProfileRequest()))
        if path == STANDARD_STREAM:
            sys.stdout.buffer.write(text.encode())
            return
        try:
            write_atomically(os.path.realpath(path), text, private=True)
        except OSError as error:
            raise BadFile(f"cannot write {path}: {error.strerror}") from None
        self._done(member.profile, tr("Saved: {path}", path=plain_text(path)))

    def delete(self) -> None:
        member = self._found(even_if_banned=True)
        name = club.profile_title(member.profile)
        self._ask(tr("{name} will be deleted for good, with its deals and its rating.", name=name))
        member.server.call(pb.DeleteProfileRequest(profile_id=member.profile.id))
        self._machine.forget(member)
        self._done(member.profile, tr("Deleted: {name}", name=name))

    def _found(self, *, even_if_banned: bool = False) -> Member:
        if member := self._machine.find(even_if_banned=even_if_banned):
            return member
        text = tr("this machine has no profile on {address}", address=self._server.address)
        raise click.ClickException(text)

    def _found_or_made(self) -> Member:
        name, bot = self._given["name"], self._given["bot"]
        usual = values.public_bot_name(bot) if bot else UserSettings(["name"]).name
        member = self._machine.find_or_make(name or usual, self._given["invitation"])
        if name and name != member.profile.name:
            title = club.profile_title(member.profile)
            click.echo(
                tr("The profile is {name}. --rename changes its name.", name=title), err=True
            )
        return member

    def _ask(self, text: str, would_lose: pb.Profile | None = None) -> None:
        """Says what is about to happen, and ends with status 1 unless the user agrees."""
        if would_lose:
            text += " " + tr(
                "No other device and no recovery code holds {name}, so it will be lost for good.",
                name=club.profile_title(would_lose),
            )
        errors = Terminal(self._given["ascii_only"], stderr=True)
        errors.show(paragraph(text, errors.width))
        if not self._given["yes"]:
            click.confirm(errors.text(tr("Go on?")), abort=True, err=True)

    def _seats_page(self, seats: pb.ListSeatsResponse) -> list[Text]:
        commands = [self._command("play", table_id=one.table_id) for one in seats.views]
        return club.seats_page(seats, commands, self._width)

    def _print_code(self, member: Member, advice: str, *, recovery: bool) -> None:
        page = self._server.page_address()
        request = pb.CreateCodeRequest(recovery=recovery, page_url=f"{page}/" if page else "")
        made = member.server.call(request)
        if not page:  # behind a proxy, the server's guess is a port that only the proxy can reach
            made = pb.CreateCodeResponse(code=made.code)
        draws = self._terminal.unicode and self._terminal.is_screen and made.qr_rows
        lines = qr_code(list(made.qr_rows), self._width) if draws else []
        lines += paragraph(advice, self._width)
        command = self._command("profile", "--code", made.code)
        lines += [
            styled(plain_text(text), "bold") for text in (command, made.link, made.code) if text
        ]
        self._print(member.profile, lines, code=made.code, link=made.link or None)

    def _command(self, verb: str, *flags: str, table_id: str | None = None) -> str:
        return self._server.command(verb, *flags, table_id=table_id, bot=self._given["bot"])

    def _print(self, own: pb.Profile, lines: list[Text] | None = None, **fields: object) -> None:
        self._output(own, club.profile_page(own, self._width) + (lines or []), fields)

    def _done(self, own: pb.Profile, text: str) -> None:
        self._output(own, paragraph(text, self._width), {})

    def _output(self, own: pb.Profile, lines: list[Text], fields: Json) -> None:
        if self._given["as_json"]:
            click.echo(json.dumps(profile_json(own) | fields))
        else:
            self._terminal.show(lines)


def _described(one: pb.Profile) -> str:
    return f"{club.profile_title(one)} ({club.deal_counts(one)})"
