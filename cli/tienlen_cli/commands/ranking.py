"""`tienlen ranking`."""

from __future__ import annotations

import json

import click

from tienlen.v1 import profile_pb2 as pb
from tienlen_cli import flags, values
from tienlen_cli.render.club import daily_page, ranking_page
from tienlen_cli.render.club_json import daily_json, ranked_json
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.session.profiles import MachineProfile
from tienlen_cli.storage.settings import choose_language
from tienlen_cli.tables.server import Server, reporting_refusals
from tienlen_service.address import Address

_PAGE_SIZE = 500


@click.command()
@flags.server("address", default=flags.USUAL_SERVER, show_default=True, help="The server to ask.")
@click.option("--since", type=values.DATE, help="Count only the rated deals from this date on.")
@click.option("--daily", is_flag=True, help="Show who has finished today's deals instead.")
@click.option("--day", type=values.DATE, help="Show an earlier day's. Implies --daily.")
@flags.tls_options
@flags.json(help="Print one JSON object.")
@flags.language_options
def ranking(
    address: Address,
    since: str | None,
    daily: bool,
    day: str | None,
    tls: bool,
    tls_ca: str | None,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
) -> None:
    """Show a server's ratings, or the results of today's deals."""
    if since and (daily or day):
        raise click.UsageError("--since is for ratings, so it cannot go with --daily or --day")
    choose_language(lang)
    terminal, server = Terminal(ascii_only), Server(address, tls, tls_ca)
    with reporting_refusals():
        member = MachineProfile(server).find()
        server, own_id = (member.server, member.profile.id) if member else (server, "")
        if daily or day:
            results = server.call(pb.GetDailyRequest(day=day))
            fields, page = daily_json(results), daily_page(results, own_id, terminal.width)
        else:
            replies = server.pages(pb.GetRankingRequest(since=since, page_size=_PAGE_SIZE))
            # A rating that changes between two pages may put its profile on both.
            rows = list({one.profile.id: one for page in replies for one in page.ranking}.values())
            marks = server.call(pb.GetClubRequest()).marks
            fields = {"ranking": list(map(ranked_json, rows))}
            page = [] if as_json else ranking_page(rows, marks, own_id, since, terminal.width)
    if as_json:
        click.echo(json.dumps(fields))
    else:
        terminal.show(page)
