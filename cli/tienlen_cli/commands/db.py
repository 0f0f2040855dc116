"""`tienlen db`: the operator's commands for a server's database."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tienlen.wording.language import tr, trn
from tienlen.wording.text import plain_text
from tienlen_cli import flags
from tienlen_cli.commands import db_profiles
from tienlen_cli.commands.db_access import opened
from tienlen_cli.commands.serve import COUNT, database_option
from tienlen_cli.files import STANDARD_STREAM, BadFile
from tienlen_cli.storage.settings import choose_language
from tienlen_cli.values import FILE

if TYPE_CHECKING:
    from tienlen_service.stores.database import Database
    from tienlen_service.stores.sqlite import Sqlite
    from tienlen_service.tables.state import TableState

_COLUMNS = "{id:<20}  {changed:<20}  {phase:<9}  {listing:<7}  {deals:>5}  {players}"


@click.group(commands=db_profiles.COMMANDS)
def db() -> None:
    """Look after a server's database.

    All but `restore` and `migrate` are safe while a server runs.
    """
    choose_language(None)


@db.command()
@database_option
@flags.json()
def tables(db: str, as_json: bool) -> None:
    """List every table, private ones included."""
    from tienlen_service.inspection import load_table, table_ids
    from tienlen_service.stores.errors import DamageError

    with _reading(db) as database:
        if not as_json:
            fields = "id", "changed", "phase", "listing", "deals", "players"
            click.echo(_COLUMNS.format(**{field: field.upper() for field in fields}))
        for table_id in table_ids(database):
            try:
                if (table := load_table(database, table_id)) is None:
                    continue
                facts = _facts(table)
            except DamageError as error:
                facts = {"id": table_id, "phase": "damaged", "cause": error.cause}
            click.echo(json.dumps(facts) if as_json else plain_text(_line(facts)))


@db.command()
@click.argument("prefix", metavar="ID")
@database_option
def export(prefix: str, db: str) -> None:
    """Write a table's finished deals as a record.

    ID is any unique start of its id, such as the six letters in the log.
    """
    from tienlen_service.inspection import check_table, record_of, table_ids
    from tienlen_service.stores.errors import DamageError

    with _reading(db) as database:
        found = list(islice(table_ids(database, prefix.strip().lower()), 6))
        if len(found) > 1:
            ids = ", ".join(found[:5]) + ", …" * (len(found) > 5)
            raise BadFile(tr("several ids start with {id}: {ids}", id=repr(prefix), ids=ids))
        try:
            if not (found and (stored := database.whole_table(found[0]))):
                raise BadFile(tr("no table's id starts with {id}", id=repr(prefix)))
            sys.stdout.buffer.write(record_of(stored).encode())
        except DamageError as error:
            raise BadFile(_damaged(found[0], error.cause)) from None
        try:
            check_table(stored)
        except DamageError as error:
            click.echo(tr("Warning: {text}", text=_damaged(found[0], error.cause)), err=True)


@db.command()
@database_option
def check(db: str) -> None:
    """Replay every table and every profile's deals, and name the damaged ones.

    The status is 1 if anything is damaged.
    """
    from tienlen_service.inspection import check_table, table_ids
    from tienlen_service.stores.errors import DamageError

    checked = damaged = 0
    with _reading(db) as database:
        for fault in (faults := database.file_faults()):
            click.echo(tr("the file is damaged: {cause}", cause=plain_text(fault)))
        for table_id in table_ids(database):
            checked += 1
            try:
                if stored := database.whole_table(table_id):
                    check_table(stored)
            except DamageError as error:
                damaged += 1
                click.echo(_damaged(table_id, error.cause))
        has_damaged_profiles = db_profiles.check(database)
    click.echo(
        trn(
            "Checked {count} table. Damaged: {damaged}.",
            "Checked {count} tables. Damaged: {damaged}.",
            checked,
            damaged=damaged,
        )
    )
    if damaged or faults or has_damaged_profiles:
        sys.exit(1)


@db.command()
@click.argument("file", type=FILE)
@database_option
@flags.force(help="Replace FILE if it exists.")
@click.option(
    "--keep",
    type=COUNT,
    metavar="N",
    help="FILE is a folder: add a dated copy to it, and keep only the latest N.",
)
def backup(file: str, db: str, force: bool, keep: int | None) -> None:
    """Copy a SQLite database to FILE.

    The copy holds seeds and keys, so only its owner can read it.
    """
    from tienlen_cli.files.backups import back_up, back_up_into

    if file == STANDARD_STREAM:
        raise click.BadParameter("a backup needs a file's name", param_hint="FILE")
    with opened(db, read_only=True) as database:
        source = _sqlite(database, "pg_dump --format=custom --file=FILE URL")
        if keep is None:
            back_up(source, Path(file), overwrite=force)
        else:
            file = str(back_up_into(source, Path(file), keep))
    click.echo(tr("Backed up {database} to {file}.", database=source.name, file=file))


@db.command()
@click.argument("file", type=FILE)
@database_option
def restore(file: str, db: str) -> None:
    """Put the backup FILE in a SQLite database's place.

    Stop the server first. The database that it replaces is kept beside it.
    """
    from tienlen_cli.files import backups
    from tienlen_service.stores.sqlite import Sqlite

    with opened(db, read_only=True) as database:
        target = _sqlite(database, "pg_restore --clean --dbname=URL FILE, with a file from pg_dump")
        with closing(Sqlite(Path(file), read_only=True)) as source:
            kept = backups.restore(source, target.path)
    click.echo(tr("Restored {database} from {file}.", database=target.name, file=file))
    if kept:
        click.echo(tr("The database that it replaced is now {file}.", file=kept))
    else:
        _report_new(target)


@db.command()
@database_option
def migrate(db: str) -> None:
    """Bring the schema up to date.

    A server does this as it starts. Run it yourself if the server's role may not.
    """
    from tienlen_service.stores.migrations import SCHEMA_VERSION

    with opened(db) as database:
        found = database.migrate()
    if not found:
        _report_new(database)
    if found == SCHEMA_VERSION:
        click.echo(tr("The schema is already at version {new}.", new=found))
    else:
        click.echo(
            tr("Migrated the schema from version {old} to {new}.", old=found, new=SCHEMA_VERSION)
        )


def _report_new(database: Database) -> None:
    """Gives the full path, since a mistyped path may be why there was no database."""
    from tienlen_service.stores.sqlite import Sqlite

    where = database.path if isinstance(database, Sqlite) else database.name
    click.echo(tr("There was no database at {database}, so this is a new one.", database=where))


@contextmanager
def _reading(where: str) -> Iterator[Database]:
    from tienlen_service.stores.migrations import SCHEMA_VERSION

    with opened(where, read_only=True) as database:
        if database.check_exists() > SCHEMA_VERSION:
            text = tr("a newer release wrote this database, so sound tables may look damaged")
            click.echo(tr("Warning: {text}", text=text), err=True)
        yield database


def _sqlite(database: Database, instead: str) -> Sqlite:
    from tienlen_service.stores.sqlite import Sqlite

    if not isinstance(database, Sqlite):
        raise BadFile(tr("PostgreSQL has its own tool for this: {command}", command=instead))
    return database


def _damaged(table_id: str, cause: str) -> str:
    return plain_text(tr("table {id} is damaged: {cause}", id=table_id, cause=cause))


def _facts(table: TableState) -> dict[str, Any]:
    from tienlen_service.profiles.export import timestamp
    from tienlen_service.tables.projection import summary

    over, players = table.match.deal.is_over, summary(table).players
    return {
        "id": table.id,
        "changed": timestamp(table.now),
        "phase": ("deal_over" if over else "playing") if table.started else "waiting",
        "public": table.public,
        "deals": table.finished,
        "rules": table.match.rules.names,
        "players": [{"name": s.name, "bot": s.bot, "vacant": s.vacant} for s in players],
    }


def _line(facts: dict[str, Any]) -> str:
    if "cause" in facts:
        return _COLUMNS.format(changed="", listing="", deals="", players=facts["cause"], **facts)
    players = (
        f"({one['bot']})" if one["bot"] else "-" if one["vacant"] else one["name"] or "?"
        for one in facts["players"]
    )
    listing = "public" if facts["public"] else "private"
    return _COLUMNS.format(**facts | {"listing": listing, "players": ", ".join(players)})
