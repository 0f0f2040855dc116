"""Draws what a server remembers: a profile, its history, the ranking and a day's results."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from google.protobuf.timestamp_pb2 import Timestamp
from rich.text import Text

from tienlen.v1 import profile_pb2 as pb
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import signed
from tienlen.wording.text import plain_text
from tienlen_cli.render.event_lines import gain
from tienlen_cli.render.names import bot_mark
from tienlen_cli.render.text import columns, joined, paragraph, ruled, styled, wrap

Cell = Text | str

_WIDE = 60  # at this width or more, a day's results show each deal


def profile_title(profile: pb.Profile) -> str:
    """With its id, since two names may look alike."""
    return plain_text(f"{profile.name} #{profile.id}")


def local_time(when: Timestamp, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromtimestamp(when.seconds).strftime(pattern)


def rating_line(rating: pb.Rating, change: int | None = None) -> str:
    points = f"{rating.points} ± {rating.margin}"
    points += "" if change is None else f" ({signed(change)})"
    facts = [points, plain_text(rating.text), *[tr("provisional")] * rating.provisional]
    return tr("Rating: {facts}", facts=", ".join(filter(None, facts)))


def deal_counts(profile: pb.Profile) -> str:
    deals = trn("{count} deal", "{count} deals", profile.deals)
    return deals + ", " + trn("{count} rated", "{count} rated", profile.rated_deals)


def profile_page(profile: pb.Profile, width: int) -> list[Text]:
    has_rating = profile.HasField("rating")
    rating = rating_line(profile.rating) if has_rating else tr("No rating yet.")
    return [
        *wrap(_name(profile, "bold"), width),
        *paragraph(deal_counts(profile), width),
        *paragraph(rating, width, indent=2),
    ]


def devices_page(devices: Sequence[pb.Device], width: int) -> list[Text]:
    rows = [
        [
            plain_text(one.id),
            plain_text(one.name),
            local_time(one.added, "%Y-%m-%d"),
            styled(tr("this machine"), "accent")
            if one.current
            else local_time(one.last_seen, "%Y-%m-%d"),
        ]
        for one in devices
    ]
    return _table(tr("Devices"), ["", "", tr("added"), tr("last seen")], rows, width)


def seats_page(seats: pb.ListSeatsResponse, commands: Sequence[str], width: int) -> list[Text]:
    """Each table, with the command that returns to it. That line is never wrapped."""
    if not seats.views:
        return paragraph(tr("This profile has no seat at any table."), width)
    lines = [ruled(tr("Your seats"), width)]
    for view, changed, command in zip(seats.views, seats.changed, commands, strict=True):
        others = [
            labels.level_name(one.bot) if one.bot else plain_text(one.display_name)
            for seat, one in enumerate(view.players)
            if not (one.vacant or (view.HasField("seat") and seat == view.seat))
        ]
        facts = [local_time(changed), tr("rated") * (view.kind == "rated"), _each_once(others)]
        lines += paragraph(" · ".join(filter(None, facts)), width, indent=2)
        lines.append(styled("  " + plain_text(command), "accent"))
    return lines


def history_page(deals: Sequence[pb.PastDeal], width: int) -> list[Text]:
    if not deals:
        return paragraph(tr("No deal has been finished yet."), width)

    def opponent(deal: pb.PastDeal, seat: int) -> str:
        if deal.bots[seat]:
            return labels.level_name(deal.bots[seat])
        return plain_text(deal.names[seat]) + f" {bot_mark()}" * deal.is_bot[seat]

    def row(deal: pb.PastDeal) -> list[Cell]:
        kind = {"rated": tr("rated"), "daily": tr("daily")}.get(deal.kind, "")
        change = signed(deal.rating_change) if deal.HasField("rating_change") else ""
        others = [opponent(deal, seat) for seat in range(len(deal.names)) if seat != deal.seat]
        facts: list[Cell] = [
            local_time(deal.finished),
            labels.place_name(deal.place),
            gain(deal.net),
        ]
        return [str(deal.id), *facts, f"{kind} {change}".strip(), _each_once(others)]

    head = ["", "", "", tr("won"), "", tr("against")]
    return _table(tr("Past deals"), head, list(map(row, deals)), width, "><<>")


def ranking_page(
    ranking: Sequence[pb.Ranked],
    marks: Sequence[pb.Mark],
    own_id: str,
    since: str | None,
    width: int,
) -> list[Text]:
    """The bots stand among the people, where their fixed ratings put them."""
    title = tr("Ranking since {day}", day=since) if since else tr("Ranking")
    if not ranking:
        return [ruled(title, width), *paragraph(tr("Nobody has finished a rated deal."), width)]
    rows: list[tuple[int, list[Cell]]] = []
    for one in ranking:
        rating = one.profile.rating
        name = _name(one.profile, "accent bold" if one.profile.id == own_id else "")
        margin = styled(f"±{rating.margin}" + "?" * rating.provisional, "dim")
        figures = [str(one.deals), signed(one.coins_per_deal, 1)]
        rows.append((rating.points, [f"{one.rank}.", name, str(rating.points), margin, *figures]))
    for mark in marks:
        cells = ["", f"· {labels.level_name(mark.level)}", str(mark.points)]
        rows.append((mark.points, [styled(cell, "dim") for cell in cells]))
    rows.sort(key=lambda row: -row[0])
    head = ["", "", tr("rating"), "", tr("deals"), tr("coins a deal")]
    lines = _table(title, head, [cells for _, cells in rows], width, "><><>>")
    if any(one.profile.rating.provisional for one in ranking):
        lines += paragraph(tr("A rating with ? is provisional."), width, "dim")
    return lines


def daily_page(day: pb.GetDailyResponse, own_id: str, width: int) -> list[Text]:
    """Everyone's coins, with `expert`'s, and deal by deal where the server shows them."""
    title = tr("The deals of {day}", day=plain_text(day.day))
    if not day.results:
        return [ruled(title, width), *paragraph(tr("Nobody has finished them."), width)]
    results = [
        (
            f"{one.rank}.",
            _name(one.profile, "accent bold" if one.profile.id == own_id else ""),
            one.net,
            one.nets,
        )
        for one in day.results
    ]
    if day.expert_nets:
        expert = joined([styled(labels.level_name("expert"), "dim"), bot_mark()])
        results.append(("", expert, sum(day.expert_nets), day.expert_nets))
    results.sort(key=lambda result: -result[2])
    shown = max(len(nets) for *_, nets in results) if width >= _WIDE else 0
    rows: list[list[Cell]] = [
        [rank, name, gain(net), *map(signed, nets[:shown])] for rank, name, net, nets in results
    ]
    head = ["", "", tr("won"), *(str(number + 1) for number in range(shown))]
    lines = _table(title, head, rows, width, "><" + ">" * (shown + 1))
    if not shown:
        for _, name, _, nets in filter(lambda result: result[3], results):
            lines += wrap(joined([name + ":", *map(gain, nets)]), width, 2)
    if day.expert_pending:
        lines += paragraph(tr("The expert bot is still playing them."), width, "dim")
    return lines


def _each_once(names: list[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _name(profile: pb.Profile, style: str) -> Text:
    parts = [styled(plain_text(profile.name), style), styled(plain_text(f"#{profile.id}"), "dim")]
    return joined(parts + [bot_mark()] * profile.is_bot)


def _table(
    title: str, head: list[str], rows: Sequence[Sequence[Cell]], width: int, sides: str = ""
) -> list[Text]:
    table = [[styled(text, "dim") for text in head], *rows]
    return [ruled(title, width), *columns(table, width, sides, gap=2 if width >= _WIDE else 1)]
