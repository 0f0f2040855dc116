"""`tienlen web`: the browser table, for one person on this machine."""

from __future__ import annotations

import threading
from contextvars import copy_context
from dataclasses import replace

import click

from tienlen.wording.language import tr
from tienlen_cli.commands.serve import announce
from tienlen_cli.storage.settings import choose_language
from tienlen_cli.storage.web_games import web_database
from tienlen_cli.values import FILE, PORT
from tienlen_service.settings import HttpStartError, Limits, Listening, Settings, StartError

# A browser keeps a seat under the page's address, so that must not change from day to day. This
# port is below those that systems hand to outgoing connections.
_USUAL_HTTP_PORT = 13052
_KEPT_DAYS = 36500  # one person's games take little room


@click.command()
@click.option("--no-browser", is_flag=True, help="Only print where the table is.")
@click.option(
    "--http-port",
    type=PORT,
    metavar="PORT",
    help=f"The page's port; 0 picks one.  [default: {_USUAL_HTTP_PORT}]",
)
@click.option("--port", type=PORT, default=0, metavar="PORT", help="gRPC's port.  [default: any]")
@click.option(
    "--db",
    type=FILE,
    metavar="FILE",
    help="The games. `stats` reads only the default.  [default: web.db in your data folder]",
)
def web(no_browser: bool, http_port: int | None, port: int, db: str | None) -> None:
    """Play against bots in your browser, until Ctrl-C.

    Your game and your coins are there when you come back. Only this machine can reach the table:
    to play with friends, use `tienlen host`.
    """
    from tienlen_service.server import serve

    choose_language(None)

    def on_listening(listening: Listening) -> None:
        announce(listening)
        if not no_browser:
            click.echo(tr("Ctrl-C stops the table, and your game is kept."), err=True)
            # On a thread, since opening a browser may last as long as the browser does.
            arguments = _open, listening.web_url()
            threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()

    settings = Settings(
        db=db or web_database(),
        port=port,
        http_port=_USUAL_HTTP_PORT if http_port is None else http_port,
        limits=Limits(expire_days=_KEPT_DAYS, history_days=_KEPT_DAYS, profile_days=_KEPT_DAYS),
    )
    try:
        try:
            serve(settings, on_listening)
        except HttpStartError as error:
            if http_port is not None:
                raise
            warning = tr(
                "Warning: {cause}. Is tienlen web running there already? Your browser keeps your"
                " game under that address, so this one starts a separate game.",
                cause=error,
            )
            click.echo(warning, err=True)
            serve(replace(settings, http_port=0), on_listening)
    except StartError as error:
        raise click.ClickException(str(error)) from None


def _open(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        click.echo(tr("Open {url} in a browser.", url=url), err=True)
