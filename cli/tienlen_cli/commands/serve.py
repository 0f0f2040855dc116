"""`tienlen serve`: the gRPC service."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import click

from tienlen.rules import Rules
from tienlen_cli.flags import Command
from tienlen_cli.storage import data_folder
from tienlen_cli.values import AMOUNT, FILE, PORT, RULES, Parsed, whole_number
from tienlen_service.settings import (
    BURST_SECONDS,
    DEFAULT_RATE,
    Club,
    Limits,
    Listening,
    Settings,
    StartError,
    parse_host_name,
    parse_origin,
)

COUNT = whole_number(1, 2**31 - 1)  # gRPC's options are C integers
ORIGIN = Parsed("origin", parse_origin)
HOST_NAME = Parsed("name", parse_host_name)
NETWORK = Parsed("address", lambda text: str(ip_network(text.strip(), strict=False)))


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name[:80]!r} is not a time zone, like Europe/Paris") from None


TIMEZONE = Parsed("zone", _zone)

database_option = click.option(
    "--db",
    metavar="PATH-or-URL",
    envvar="TIENLEN_DB",
    show_envvar=True,
    default=lambda: data_folder("service.db"),
    help="A SQLite file or a postgresql:// URL.  [default: service.db in your data folder]",
)


def _limit(flag: str, kind: Parsed, meaning: str) -> Callable[[Command], Command]:
    default = getattr(Limits, flag.removeprefix("--").replace("-", "_"))
    shown = "" if default is None else f"  [default: {default:.10g}]"
    return click.option(flag, type=kind, default=default, metavar="N", help=meaning + shown)


class _ConfiguredByEnvironment(click.Command):
    """Gives each flag an environment variable. Click's `auto_envvar_prefix` uses other names."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for option in self.params:
            if isinstance(option, click.Option):
                option.envvar = "TIENLEN" + option.opts[0][1:].upper().replace("-", "_")
                option.show_envvar = True


@click.command(cls=_ConfiguredByEnvironment)
@click.option(
    "--host",
    default=Settings.host,
    metavar="HOST",
    show_default=True,
    help="The address to listen on; 0.0.0.0 means all of them, for gRPC those of IPv6 too.",
)
@click.option(
    "--port",
    type=PORT,
    default=Settings.port,
    metavar="PORT",
    help=f"0 picks a free one.  [default: {Settings.port}]",
)
@click.option(
    "--http-port",
    type=PORT,
    metavar="PORT",
    help="Also serve the browser table, Connect and gRPC-Web here; 0 picks a free port.",
)
@click.option(
    "--allow-origin",
    "allow_origins",
    type=ORIGIN,
    multiple=True,
    help="Let this site's pages make calls, like https://example.org; * is any. Repeatable.",
)
@click.option(
    "--allow-host",
    "allow_hosts",
    type=HOST_NAME,
    multiple=True,
    help="A name that HTTP clients may use for this server. Repeatable."
    "  [default: localhost if it listens on loopback, and else any]",
)
@click.option(
    "--trusted-proxy",
    "trusted_proxies",
    type=NETWORK,
    multiple=True,
    help="Believe the X-Forwarded-For of HTTP requests from this address or network. Repeatable.",
)
@database_option
@click.option(
    "--backup-folder", type=FILE, metavar="FOLDER", help="Back a SQLite database up here each day."
)
@click.option(
    "--keep-backups",
    type=COUNT,
    default=7,
    metavar="N",
    show_default=True,
    help="How many of the daily backups are kept.",
)
@click.option(
    "--tls-cert", type=FILE, metavar="FILE", help="Serve TLS with this PEM certificate chain."
)
@click.option("--tls-key", type=FILE, metavar="FILE", help="The certificate's private key.")
@click.option("--metrics-port", type=PORT, metavar="PORT", help="Serve Prometheus metrics here.")
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
    help="How much to log on standard error; debug adds each refusal.",
)
@click.option(
    "--members-only",
    is_flag=True,
    help="It takes a profile to play, and a link from `tienlen db invite` to make one.",
)
@click.option(
    "--rules",
    type=RULES,
    metavar="NAME,NAME",
    help="The club's rules, for rated tables and today's deals.  [default: standard]",
)
@click.option(
    "--timezone",
    type=TIMEZONE,
    metavar="ZONE",
    help="Where the day ends at midnight, like Asia/Ho_Chi_Minh.  [default: this machine's]",
)
@_limit("--max-message-bytes", COUNT, "The largest request.")
@_limit("--max-script-bytes", COUNT, "The largest script in a request.")
@_limit("--max-tables", COUNT, "Tables in the database.")
@_limit("--max-streams", COUNT, "Streams at a table: for its spectators, and for each seat.")
@_limit(
    "--max-rate",
    AMOUNT,
    f"Calls a second from one address, with {BURST_SECONDS} seconds' worth at once."
    f"  [default: {DEFAULT_RATE:g}, and no limit for this machine]",
)
@_limit("--max-expert-queue", COUNT, "Expert moves, reviews and long scripts waiting at once.")
@_limit("--workers", whole_number(1, 61), "Processes for that work.")  # Windows allows only 61
@_limit("--idle-seconds", AMOUNT, "An unused table leaves memory after this long.")
@_limit("--expire-days", AMOUNT, "An unchanged table is deleted after this long.")
@_limit("--max-profiles", COUNT, "Profiles in the database.")
@_limit("--history-days", AMOUNT, "A finished deal leaves its players' histories after this long.")
@_limit("--profile-days", AMOUNT, "An unused profile is deleted after this long.")
def serve(
    host: str,
    port: int,
    http_port: int | None,
    allow_origins: tuple[str, ...],
    allow_hosts: tuple[str, ...],
    trusted_proxies: tuple[str, ...],
    db: str,
    backup_folder: str | None,
    keep_backups: int,
    tls_cert: str | None,
    tls_key: str | None,
    metrics_port: int | None,
    log_level: str,
    members_only: bool,
    rules: Rules | None,
    timezone: ZoneInfo | None,
    **limits: Any,
) -> None:
    """Run the gRPC service, until SIGTERM or Ctrl-C.

    Prints `listening on HOST:PORT` once it answers, and then, with --http-port, `web on URL`.

    A flag overrides its environment variable. Separate a repeatable flag's values with commas.
    """
    if (tls_cert is None) != (tls_key is None):
        raise click.UsageError("--tls-cert and --tls-key go together")
    if http_port is None and (allow_origins or allow_hosts or trusted_proxies):
        raise click.UsageError("--allow-origin, --allow-host and --trusted-proxy need --http-port")
    if not host.strip("[] "):
        raise click.BadParameter("name an address; 0.0.0.0 means all", param_hint="'--host'")
    from tienlen_service import logs, server

    settings = Settings(
        db=db,
        host=host.strip("[]"),
        port=port,
        http_port=http_port,
        allow_origins=allow_origins,
        allow_hosts=allow_hosts,
        trusted_proxies=trusted_proxies,
        tls_cert=tls_cert,
        tls_key=tls_key,
        metrics_port=metrics_port,
        limits=Limits(**limits),
        club=Club(members_only, str(rules or Club.rules), timezone),
    )
    try:
        backups = _daily_backups(db, backup_folder, keep_backups)
        with logs.json_logs(log_level), ExitStack() as running:

            def on_listening(listening: Listening) -> None:
                announce(listening)
                running.enter_context(backups)

            server.serve(settings, on_listening)
    except StartError as error:
        raise click.ClickException(str(error)) from None


def _daily_backups(db: str, folder: str | None, keep: int) -> AbstractContextManager[None]:
    from tienlen_cli.files.daily_backups import daily_backups
    from tienlen_service.stores.sqlite import Sqlite
    from tienlen_service.stores.store import open_database

    if folder is None:
        return nullcontext()
    with closing(open_database(db, read_only=True)) as database:
        if not isinstance(database, Sqlite):
            raise click.UsageError("--backup-folder is for SQLite; back PostgreSQL up with pg_dump")
    return daily_backups(database.path, Path(folder).resolve(), keep)


def announce(listening: Listening) -> None:
    """Prints both lines in one write, since a program may close the pipe after the first."""
    url = listening.web_url()
    click.echo(f"listening on {listening.address}" + (f"\nweb on {url}" if url else ""))
