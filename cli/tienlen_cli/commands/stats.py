"""`tienlen stats`."""

from __future__ import annotations

import json
from collections import Counter

import click
from rich.text import Text

from tienlen.bots import BOT_NAMES
from tienlen.coach.progress import progress_of
from tienlen.results import Tally
from tienlen.statistics import Statistics
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount, percent, signed
from tienlen_cli import flags
from tienlen_cli.coach.progress import progress_json, progress_page
from tienlen_cli.render.charts import chart
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import clipped, columns, paragraph, ruled, styled
from tienlen_cli.storage import data_folder
from tienlen_cli.storage.outcomes import saved_outcomes
from tienlen_cli.storage.records import SERVER_FOLDER, is_from_a_server
from tienlen_cli.storage.reviews import summaries
from tienlen_cli.storage.settings import choose_language


@click.command()
@flags.json(help="Print one JSON object.")
@flags.reading
def stats(as_json: bool, lang: str | None, ascii_only: bool) -> None:
    """Show your places, coins and mistakes over time, in local games and on servers."""
    choose_language(lang)
    local, on_servers, damaged = Statistics(), Statistics(), Counter[str]()
    for path, outcome in saved_outcomes():
        if outcome is None:
            damaged[path] += 1
        else:
            (on_servers if is_from_a_server(path) else local).add(outcome)
    for path, count in damaged.items():
        text = trn("{count} damaged deal is left out", "{count} damaged deals are left out", count)
        click.echo(f"{path}: {text}", err=True)
    if as_json:
        click.echo(json.dumps(_as_json(local) | {"server": _as_json(on_servers)}))
    else:
        terminal = Terminal(ascii_only)
        terminal.show(_pages(local, on_servers, terminal.width))


def _counts(tally: Tally) -> list[tuple[str, str, int]]:
    """Each count with its name in JSON and its label."""
    return [
        ("chops_made", tr("Chops made"), tally.chops),
        ("chops_suffered", tr("Times chopped"), tally.chopped),
        ("freezes_made", tr("Players frozen"), tally.freezes),
        ("frozen", tr("Times frozen"), tally.frozen),
        ("instant_wins", tr("Instant wins"), tally.instant_wins),
        ("redeals", tr("Redeals"), tally.redeals),
    ]


def _as_json(found: Statistics) -> dict[str, object]:
    def fields(tally: Tally, undone: int) -> dict[str, object]:
        places = [tally.places[place] for place in range(1, 5)]
        return {"deals": tally.deals, "net": tally.net, "undone": undone, "places": places}

    return {
        **fields(found.total, found.undone.total()),
        **{name: count for name, _, count in _counts(found.total)},
        "levels": {name: fields(one, found.undone[name]) for name, one in found.levels.items()},
        "coins": found.total.coins,
        "winnings": found.winnings,
        "mistakes": progress_json(progress_of(found.keys, summaries())),
    }


def _pages(local: Statistics, on_servers: Statistics, width: int) -> list[Text]:
    lines = _page(local, width, "games") if local.winnings else []
    if on_servers.winnings:
        lines += [Text()] * bool(lines) + [ruled(tr("On servers"), width)]
        lines += _page(on_servers, width, SERVER_FOLDER)
    return lines or paragraph(tr("No finished deal yet. Start one with: tienlen play"), width)


def _page(found: Statistics, width: int, folder: str) -> list[Text]:
    total = found.total
    summary = [
        trn("{count} deal", "{count} deals", total.deals),
        tr("{coins} in all", coins=signed(total.net)),
    ]
    if folder != SERVER_FOLDER:  # each table on a server has coins of its own
        summary.append(tr("{coins} coins now", coins=amount(total.coins or 0)))
    counts = [(label, str(count)) for _, label, count in _counts(total)]
    return [
        *paragraph(" · ".join(summary), width, "bold"),
        ruled(tr("Places"), width),
        *_places(total, width),
        ruled(tr("Coins per deal, by level"), width),
        *_levels(found, width),
        ruled(tr("Chops, freezes and redeals"), width),
        *columns(counts, width, "<>"),
        ruled(tr("Coins won, deal by deal"), width),
        *chart([0, *found.winnings], width, signed),
        *progress_page(progress_of(found.keys, summaries()), width),
        *paragraph(tr("Records: {path}", path=data_folder(folder)), width, "dim"),
    ]


def _places(total: Tally, width: int) -> list[Text]:
    shares = {place: total.places[place] / (total.deals or 1) for place in range(1, 5)}
    rows = [
        (
            labels.place_name(place),
            str(total.places[place]),
            percent(share),
            styled("█" * round(share * (width - 22)), "accent"),
        )
        for place, share in shares.items()
    ]
    return columns(rows, width, "<>>")


def _levels(found: Statistics, width: int) -> list[Text]:
    order = [name for name in BOT_NAMES if name in found.levels]
    rows = []
    for level in dict.fromkeys([*order, *found.levels]):
        tally = found.levels[level]
        name = clipped(labels.opponents_name(level), 14)
        mean = signed(tally.net / max(tally.deals, 1), 1)
        deals = trn("{count} deal", "{count} deals", tally.deals)
        rows.append((name + "*" * bool(found.undone[level]), mean, deals))
    lines = columns(rows, width, "<>>")
    if count := found.undone.total():
        note = trn("* includes {count} deal with undo", "* includes {count} deals with undo", count)
        lines += paragraph(note, width, "dim")
    return lines
