"""`tienlen play`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from tienlen_cli import flags, values
from tienlen_cli.session.options import PlayOptions
from tienlen_cli.session.session import open_session

if TYPE_CHECKING:
    from tienlen_service.address import Address


@click.command()
@flags.link
@flags.play_options
@click.option("--new", is_flag=True, help="Start afresh. The old game's record is kept.")
@flags.server(help="Play on this server: its page's address, or gRPC's HOST:PORT.")
@click.option("--table", metavar="ID", help="Join this table, or return to your seat at it.")
@flags.table_options
@click.option("--rated", is_flag=True, help="Play for a rating, under the club's rules.")
@click.option("--daily", is_flag=True, help="Play today's deals, which are the same for everyone.")
@click.option(
    "--bot",
    type=values.BOT,
    metavar="NAME",
    help="Have a bot play your seat: a built-in one, module:attribute or exec:COMMAND.",
)
@flags.move_seconds()
@flags.tls_options
def play(link: Address | None, **given: Any) -> None:
    """Play against bots, or with friends on a server.

    Type cards to play them, b to pass, g for a hint, and help for the rest. Your game is saved
    after every move, and resumes the next time. LINK joins the table that a friend has invited
    you to.
    """
    options = PlayOptions(**given).with_link(link)
    if options.server is None:
        options.forbid("needs --server", "table", "humans", "public", "clock", "tls", "tls_ca")
        options.forbid("needs --server", "hosted", "length", "hints", "rated", "daily", "bot")
    if options.is_contest:
        why = "cannot go with --rated or --daily, where the club chooses the rules and the cards"
        options.forbid(why, "seed", "rules", "script", "hints")
    if options.daily:
        why = "cannot go with --daily, whose table is the same for everyone"
        options.forbid(
            why, "rated", "table", "level", "seat", "humans", "public", "clock", "length"
        )
    if options.bot is None:
        options.forbid("needs --bot", "move_seconds")
    else:
        options.forbid("cannot go with --bot", "mouse")
    if options.server is not None or options.script is not None:
        options.forbid("is for your saved game, so it cannot go with --server or --from", "new")
    with open_session(options) as session:
        if options.server is None:
            session.play_locally()
        else:
            from tienlen_cli.session.online import play_online

            play_online(session, options.server)
