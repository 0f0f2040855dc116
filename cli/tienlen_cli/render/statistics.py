"""A player's statistics, as a page and as JSON."""

from __future__ import annotations

from rich.text import Text

from tienlen.bots import BOT_NAMES
from tienlen.results import Tally
from tienlen.statistics import Statistics
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount, percent, signed
from tienlen.wording.statistics import opponents_name
from tienlen_cli.render.charts import chart
from tienlen_cli.render.text import clipped, columns, paragraph, ruled, styled


def statistics_json(found: Statistics, *, with_redeals: bool = True) -> dict[str, object]:
    """A server's history has only finished deals, so it cannot count the redeals."""

    def fields(tally: Tally, undone: int) -> dict[str, object]:
        places = [tally.places[place] for place in range(1, 5)]
        return {"deals": tally.deals, "net": tally.net, "undone": undone, "places": places}

    return {
        **fields(found.total, found.undone.total()),
        **{name: count for name, _, count in _counts(found.total, with_redeals)},
        "levels": {name: fields(one, found.undone[name]) for name, one in found.levels.items()},
        "coins": found.total.coins,
        "winnings": found.winnings,
    }


def statistics_page(
    found: Statistics, width: int, *, with_balance: bool = False, with_redeals: bool = True
) -> list[Text]:
    """Deals on servers have no one balance, since each table has coins of its own."""
    total = found.total
    summary = [
        trn("{count} deal", "{count} deals", total.deals),
        tr("{coins} in all", coins=signed(total.net)),
    ]
    if with_balance:
        summary.append(tr("{coins} coins now", coins=amount(total.coins or 0)))
    counts = [(label, str(count)) for _, label, count in _counts(total, with_redeals)]
    return [
        *paragraph(" · ".join(summary), width, "bold"),
        ruled(tr("Places"), width),
        *_places(total, width),
        ruled(tr("Coins per deal, by level"), width),
        *_levels(found, width),
        ruled(tr("Chops, freezes and redeals") if with_redeals else tr("Chops and freezes"), width),
        *columns(counts, width, "<>"),
        ruled(tr("Coins won, deal by deal"), width),
        *chart([0, *found.winnings], width, signed),
    ]


def _counts(tally: Tally, with_redeals: bool) -> list[tuple[str, str, int]]:
    """Each count with its name in JSON and its label."""
    return [
        ("chops_made", tr("Chops made"), tally.chops),
        ("chops_suffered", tr("Times chopped"), tally.chopped),
        ("freezes_made", tr("Players frozen"), tally.freezes),
        ("frozen", tr("Times frozen"), tally.frozen),
        ("instant_wins", tr("Instant wins"), tally.instant_wins),
        *[("redeals", tr("Redeals"), tally.redeals)] * with_redeals,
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
        name = clipped(opponents_name(level), 14)
        mean = signed(tally.net / max(tally.deals, 1), 1)
        deals = trn("{count} deal", "{count} deals", tally.deals)
        rows.append((name + "*" * bool(found.undone[level]), mean, deals))
    lines = columns(rows, width, "<>>")
    if count := found.undone.total():
        note = trn("* includes {count} deal with undo", "* includes {count} deals with undo", count)
        lines += paragraph(note, width, "dim")
    return lines
