"""`tienlen stats`."""

from __future__ import annotations

import json
from collections import Counter

import click
from rich.text import Text

from tienlen.coach.progress import progress_of
from tienlen.statistics import Statistics
from tienlen.wording.language import tr, trn
from tienlen_cli import flags
from tienlen_cli.coach.progress import progress_json, progress_page
from tienlen_cli.render.statistics import statistics_json, statistics_page
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, ruled
from tienlen_cli.storage import data_folder
from tienlen_cli.storage.outcomes import saved_outcomes
from tienlen_cli.storage.records import SERVER_FOLDER, is_from_a_server
from tienlen_cli.storage.reviews import summaries
from tienlen_cli.storage.settings import choose_language
from tienlen_cli.storage.web_games import web_database


@click.command()
@flags.json(help="Print one JSON object.")
@flags.language_options
def stats(as_json: bool, lang: str | None, ascii_only: bool) -> None:
    """Show your places, coins and mistakes over time, at the terminal and in your browser."""
    choose_language(lang)
    local, on_servers, damaged = Statistics(), Statistics(), Counter[str]()
    outcomes = saved_outcomes()
    for path, outcome in outcomes:
        if outcome is None:
            damaged[path] += 1
        else:
            (on_servers if is_from_a_server(path) or path == web_database() else local).add(outcome)
    for path, count in damaged.items():
        text = trn("{count} damaged deal is left out", "{count} damaged deals are left out", count)
        click.echo(f"{path}: {text}", err=True)
    if as_json:
        click.echo(json.dumps(_as_json(local) | {"server": _as_json(on_servers)}))
    else:
        terminal = Terminal(ascii_only)
        terminal.show(_pages(local, on_servers, {path for path, _ in outcomes}, terminal.width))


def _as_json(found: Statistics) -> dict[str, object]:
    mistakes = progress_json(progress_of(found.keys, summaries()))
    return statistics_json(found) | {"mistakes": mistakes}


def _pages(local: Statistics, on_servers: Statistics, paths: set[str], width: int) -> list[Text]:
    """`paths` are the files that the deals came from."""
    lines = _page(local, [data_folder("games")], width, with_balance=True) if local.winnings else []
    if on_servers.winnings:
        kept = [data_folder(SERVER_FOLDER)] * any(map(is_from_a_server, paths))
        in_browser = [web_database()] * (web_database() in paths)
        title = tr("In your browser and on servers") if in_browser else tr("On servers")
        lines += [Text()] * bool(lines) + [ruled(title, width)]
        lines += _page(on_servers, kept + in_browser, width)
    return lines or paragraph(tr("No finished deal yet. Start one with: tienlen play"), width)


def _page(found: Statistics, kept: list[str], width: int, with_balance: bool = False) -> list[Text]:
    return [
        *statistics_page(found, width, with_balance=with_balance),
        *progress_page(progress_of(found.keys, summaries()), width),
        *paragraph(tr("Records: {path}", path=", ".join(kept)), width, "dim"),
    ]
