"""The commands of `tienlen db` that look after profiles. All are safe while a server runs."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from tienlen.errors import CodedError
from tienlen.wording.language import tr, trn
from tienlen.wording.text import plain_text
from tienlen_cli import flags
from tienlen_cli.commands.db_access import opened
from tienlen_cli.commands.serve import database_option
from tienlen_cli.files import BadFile
from tienlen_cli.values import AMOUNT, Parsed
from tienlen_service.settings import DAY_SECONDS

if TYPE_CHECKING:
    from tienlen_service.stores.codes import Code
    from tienlen_service.stores.database import Database
    from tienlen_service.stores.profiles import Profile

_COLUMNS = "{id:<6}  {last_seen:<20}  {deals:>6}  {rating:>6}  {marks:<10}  {name}"
_RECOVERY_DAYS = 7


def _page(url: str) -> str:
    from tienlen_service.invitations import checked_page

    try:
        return checked_page(url)
    except CodedError:
        raise ValueError("write an address like https://cards.example.org") from None


_url_option = click.option(
    "--url",
    type=Parsed("url", _page),
    help="The page's address, like https://cards.example.org. Without it, only a code is printed.",
)
_who = click.argument("who", metavar="ID-or-NAME")


@click.command()
@database_option
@flags.json()
def profiles(db: str, as_json: bool) -> None:
    """List every profile."""
    from tienlen_service.inspection import all_profiles
    from tienlen_service.profiles.export import summary

    with _migrated(db, read_only=True) as database:
        if not as_json:
            fields = "id", "last_seen", "deals", "rating", "name"
            titles = {field: field.upper().replace("_", " ") for field in fields}
            click.echo(_COLUMNS.format(marks="", **titles))
        for profile in all_profiles(database):
            facts = summary(profile)
            marks = ("bot " * profile.is_bot + "banned" * profile.banned).strip()
            line = _COLUMNS.format(marks=marks, **facts | {"rating": facts["rating"] or "-"})
            click.echo(json.dumps(facts) if as_json else plain_text(line))


@click.command()
@_who
@click.argument("name")
@database_option
def rename(who: str, name: str, db: str) -> None:
    """Give a profile another name."""
    from tienlen_service.names import checked_name
    from tienlen_service.stores import profiles

    with _migrated(db) as database:
        old = _find(database, who)
        new = database.transact(profiles.rename, old.id, checked_name(name))
    click.echo(tr("{old} is now called {name}.", old=_label(old), name=new.name))


@click.command()
@_who
@database_option
@click.option("--lift", is_flag=True, help="End the ban.")
def ban(who: str, db: str, lift: bool) -> None:
    """Shut a profile out, and take it off the rankings.

    Its owner can still download or delete it. Servers notice within a second.
    """
    from tienlen_service.stores import profiles

    with _migrated(db) as database:
        profile = _find(database, who)
        database.transact(profiles.set_banned, profile.id, not lift)
    name = _label(profile)
    click.echo(tr("{name} may play.", name=name) if lift else tr("{name} is banned.", name=name))


@click.command()
@_who
@database_option
@_url_option
def recover(who: str, db: str, url: str | None) -> None:
    """Print a link that gives a profile to a new device.

    It works once, within seven days, and replaces the last one that you made for that profile.
    """
    from tienlen_service.stores.codes import Code, Kind

    with _migrated(db) as database:
        profile = _find(database, who)
        code = Code(Kind.ONE_TIME, profile.id, expires=time.time() + _RECOVERY_DAYS * DAY_SECONDS)
        link = _issue(database, code, "code", url)
    click.echo(tr("Whoever uses this becomes {name}:", name=_label(profile)), err=True)
    click.echo(link)


@click.command()
@database_option
@_url_option
@click.option("--days", type=AMOUNT, default=30, help="How long it works.  [default: 30]")
@click.option("--withdraw", is_flag=True, help="Make none, and end all that were made.")
def invite(db: str, url: str | None, days: float, withdraw: bool) -> None:
    """Print a link with which any number of people can join a --members-only server.

    Earlier links go on working.
    """
    from tienlen_service.stores.codes import Code, Kind, withdraw_invitations

    with _migrated(db) as database:
        if withdraw:
            count = database.transact(withdraw_invitations)
            click.echo(tr("Invitations withdrawn: {count}.", count=count))
        else:
            code = Code(Kind.INVITATION, expires=time.time() + days * DAY_SECONDS)
            click.echo(_issue(database, code, "invite", url))


COMMANDS = [profiles, rename, ban, recover, invite]


def check(database: Database) -> bool:
    """Names the damaged profiles for `db check`, and says whether there were any."""
    from tienlen_service.inspection import all_profiles, check_profile
    from tienlen_service.stores.errors import DamageError

    checked = damaged = 0
    for profile in all_profiles(database):
        checked += 1
        try:
            database.snapshot(check_profile, profile.id)
        except DamageError as error:
            damaged += 1
            text = tr("profile {id} is damaged: {cause}", id=profile.id, cause=error.cause)
            click.echo(plain_text(text))
    if checked:
        click.echo(
            trn(
                "Checked {count} profile. Damaged: {damaged}.",
                "Checked {count} profiles. Damaged: {damaged}.",
                checked,
                damaged=damaged,
            )
        )
    return bool(damaged)


@contextmanager
def _migrated(where: str, *, read_only: bool = False) -> Iterator[Database]:
    """Refuses an old schema and does not migrate it, as an older server may still be using it."""
    from tienlen_service.stores.migrations import SCHEMA_VERSION

    try:
        with opened(where, read_only=read_only) as database:
            database.check_exists()
            if database.schema_version() < SCHEMA_VERSION:
                raise BadFile(tr("this database has no profiles yet: start a server on it first"))
            yield database
    except CodedError as error:
        raise BadFile(str(error)) from None


def _find(database: Database, who: str) -> Profile:
    """`who` is a name, an id, or both as `_label` writes them. A leading # always means an id."""
    from tienlen_service.stores import profiles

    who = plain_text(who).strip()
    by_id = database.query(profiles.find, who.rpartition("#")[2].lower())
    by_name = None if who.startswith("#") else database.query(profiles.named, who)
    if by_id and by_name and by_id.id != by_name.id:  # anyone may take another's id as a name
        names = {"one": _label(by_id), "other": _label(by_name)}
        raise BadFile(tr("that could be {one} or {other}: write '#ID', with the quotes", **names))
    if found := by_id or by_name:
        return found
    raise BadFile(tr("no profile has the id or the name {who}", who=repr(who)))


def _issue(database: Database, code: Code, kind: str, url: str | None) -> str:
    from tienlen_service.invitations import code_link
    from tienlen_service.stores.codes import issue

    text = database.transact(issue, code)
    return code_link(url, kind, text) if url else text


def _label(profile: Profile) -> str:
    return plain_text(f"{profile.name} #{profile.id}")
