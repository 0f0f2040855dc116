"""`tienlen stats`."""

from __future__ import annotations

import json

import click
from rich.text import Text

from tienlen.bots import BOT_NAMES
from tienlen.wording import labels
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.numbers import amount, percent, signed
from tienlen_cli import flags
from tienlen_cli.coach.progress import Progress
from tienlen_cli.render.charts import chart
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import clipped, columns, paragraph, ruled, styled
from tienlen_cli.storage import data_folder
from tienlen_cli.storage.outcomes import MIXED, PEOPLE
from tienlen_cli.storage.records import SERVER_FOLDER
from tienlen_cli.storage.settings import choose_language
from tienlen_cli.storage.statistics import Statistics, Tally, gather

_COUNTS = {
    "chops_made": tr_noop("Chops made"),
    "chops_suffered": tr_noop("Times chopped"),
    "freezes_made": tr_noop("Players frozen"),
    "frozen": tr_noop("Times frozen"),
    "instant_wins": tr_noop("Instant wins"),
    "redeals": tr_noop("Redeals"),
}


@click.command()
@flags.json(help="Print one JSON object.")
@flags.reading
def stats(as_json: bool, lang: str | None, ascii_only: bool) -> None:
    """Show your places, coins and mistakes over time, in local games and on servers."""
    choose_language(lang)
    local, on_servers = gather()
    for path, count in (local.damaged + on_servers.damaged).items():
        text = trn("{count} damaged deal is left out", "{count} damaged deals are left out", count)
        click.echo(f"{path}: {text}", err=True)
    if as_json:
        click.echo(json.dumps(_as_json(local) | {"server": _as_json(on_servers)}))
    else:
        terminal = Terminal(ascii_only)
        terminal.show(_pages(local, on_servers, terminal.width))


def _as_json(found: Statistics) -> dict[str, object]:
    def fields(tally: Tally) -> dict[str, object]:
        places = [tally.places[place] for place in range(1, 5)]
        return {"deals": tally.deals, "net": tally.net, "undone": tally.undone, "places": places}

    levels = {level: fields(tally) for level, tally in found.levels.items()}
    counts = {name: found.counts[name] for name in _COUNTS}
    rest = {"levels": levels, "coins": found.balance, "winnings": found.winnings[1:]}
    return fields(found.total) | counts | rest | {"mistakes": Progress(found.keys).fields()}


def _pages(local: Statistics, on_servers: Statistics, width: int) -> list[Text]:
    lines = _page(local, width, "games") if local.winnings[1:] else []
    if on_servers.winnings[1:]:
        lines += [Text()] * bool(lines) + [ruled(tr("On servers"), width)]
        lines += _page(on_servers, width, SERVER_FOLDER)
    return lines or paragraph(tr("No finished deal yet. Start one with: tienlen play"), width)


def _page(found: Statistics, width: int, folder: str) -> list[Text]:
    total = found.total
    summary = [
        trn("{count} deal", "{count} deals", total.deals),
        tr("{coins} in all", coins=signed(found.winnings[-1])),
    ]
    if folder != SERVER_FOLDER:  # each table on a server has coins of its own
        summary.append(tr("{coins} coins now", coins=amount(found.balance or 0)))
    counts = [(tr(label), str(found.counts[name])) for name, label in _COUNTS.items()]
    return [
        *paragraph(" · ".join(summary), width, "bold"),
        ruled(tr("Places"), width),
        *_places(total, width),
        ruled(tr("Coins per deal, by level"), width),
        *_levels(found, width),
        ruled(tr("Chops, freezes and redeals"), width),
        *columns(counts, width, "<>"),
        ruled(tr("Coins won, deal by deal"), width),
        *chart(found.winnings, width, signed),
        *Progress(found.keys).page(width),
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
        special = {MIXED: tr("mixed"), PEOPLE: tr("with people")}
        name = special.get(level) or clipped(labels.level_name(level), 14)
        mean = signed(tally.net / tally.deals, 1)
        deals = trn("{count} deal", "{count} deals", tally.deals)
        rows.append((name + "*" * bool(tally.undone), mean, deals))
    lines = columns(rows, width, "<>>")
    if count := found.total.undone:
        note = trn("* includes {count} deal with undo", "* includes {count} deals with undo", count)
        lines += paragraph(note, width, "dim")
    return lines
