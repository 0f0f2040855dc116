"""Draws what concerns the people at a table: who is there, what they say, and how they stand."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from tienlen.events import Event
from tienlen.standings import Standing
from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.notices import notice_text, reaction_text
from tienlen.wording.numbers import amount
from tienlen.wording.standings import headline
from tienlen_cli.render.charts import sparklines
from tienlen_cli.render.event_lines import gain
from tienlen_cli.render.names import bot_mark, full_name, seat_names, short_name
from tienlen_cli.render.text import columns, glued, joined, paragraph, ruled, styled, wrap
from tienlen_cli.tables import Player, Scene, Talk

# The status line, the standings or the control itself has already said these.
_UNSAID = ("ready", "match_end")
_UNSAID_OF_ME = ("vote", "level", "back", "leave", "step_out")
_WIDE = 60  # from here on, the standings show each place and the balance


def news(notice: Event, before: Scene, after: Scene) -> str:
    """A table's own event as a sentence, or nothing if the player needs none."""
    is_mine = after.seat is not None and getattr(notice, "seat", None) == after.seat
    if notice.type in _UNSAID or (is_mine and notice.type in _UNSAID_OF_ME):
        return ""
    named = before if notice.type == "leave" else after
    text = notice_text(notice, seat_names(named.players, after.seat), after.seat)
    may_agree = after.seat is not None and not after.players[after.seat].wants_redeal
    if notice.type == "vote" and may_agree and after.players[notice.seat].wants_redeal:
        return text + " " + tr("To agree, type redeal.")
    return text


def talk_lines(talk: Talk, scene: Scene, width: int) -> list[Text]:
    """Further lines are indented, so that nobody's words can pass for a line of the game."""
    text = talk.text or reaction_text(talk.reaction)
    speaker = tr("You say:") if talk.seat == scene.seat else tr("{name} says:", name=talk.name)
    return wrap(styled(speaker, "talk bold") + styled(" " + text, "talk"), width, 4) if text else []


def who_page(scene: Scene, width: int) -> list[Text]:
    """The seats, those who wait for one, and what the host has decided."""
    return [ruled(tr("At the table"), width), *people(scene, width), *_settings(scene, width)]


def people(scene: Scene, width: int) -> list[Text]:
    host = scene.hosting.host if scene.hosting else None
    lines = []
    for seat, player in enumerate(scene.players):
        if player.vacant:
            lines.append(styled("  " + tr("(free seat)"), "dim"))
        else:
            roles = [tr("you")] * (seat == scene.seat) + [tr("host")] * (seat == host)
            lines += _person(full_name(seat, player), roles, player, scene, width)
    for player in scene.hosting.latecomers if scene.hosting else ():
        roles = [tr("you")] * (player.id == scene.player_id) + [tr("waits for a seat")]
        lines += _person(player.display_name, roles, player, scene, width)
    return lines


def _person(name: str, roles: list[str], player: Player, scene: Scene, width: int) -> list[Text]:
    if player.bot:
        facts = [bot_mark(), styled(labels.level_name(player.bot), "dim")]
    else:
        here = styled(tr("connected"), "gain") if scene.hosting else Text()
        facts = [styled(", ".join(roles), "dim"), absence(player, scene) or here]
    return wrap(Text("  ") + joined([styled(name, "bold"), *facts], "  "), width, 4)


def absence(player: Player, scene: Scene) -> Text:
    """Why a person is not playing their seat just now. Empty if they are."""
    if player.stepped_out:
        return styled(tr("stepped out"), "warning")
    if scene.hosting and not (player.bot or player.vacant or player.connected):
        return styled(tr("offline"), "warning")
    return styled(tr("away"), "warning") if player.away or player.vacant else Text()


def _settings(scene: Scene, width: int) -> list[Text]:
    if (hosting := scene.hosting) is None:
        return []
    facts = [
        trn("{count} deal", "{count} deals", hosting.deals) if hosting.deals else tr("no set end"),
        tr("hints on") if hosting.hints else tr("hints off"),
        tr("latecomers get a seat") if hosting.admits_latecomers else tr("latecomers only watch"),
    ]
    return paragraph(" · ".join(map(glued, facts)), width, "dim")


def standings_page(rows: Sequence[Standing], scene: Scene, width: int) -> list[Text]:
    """Everyone's coins, places and chops, and then a chart of their winnings deal by deal."""
    if not rows:
        return paragraph(headline([], 0, 0), width)
    leaders = [_full_name(row) for row in rows if row.rank == 1]
    names = [_label(row, scene) for row in rows]
    is_final = scene.hosting is not None and scene.hosting.match_over
    return [
        ruled(tr("Final standings") if is_final else tr("Standings"), width, "bold"),
        *paragraph(headline(leaders, rows[0].net, len(rows[0].running_net)), width, "accent bold"),
        *_figures(rows, names, width),
        ruled(tr("Coins won, deal by deal"), width),
        *_chart(rows, names, width),
    ]


def _figures(rows: Sequence[Standing], names: list[Text], width: int) -> list[Text]:
    """On a narrow screen, the coins, the places and the chops go on a second line."""
    places = [labels.place_name(place + 1) for place in range(len(rows[0].places))]
    if width >= _WIDE:
        head = ["", "", tr("won"), tr("coins"), *places, tr("chops")]
        body: list[list[Text | str]] = [
            [f"{r.rank}.", name, gain(r.net), amount(r.coins), *map(str, (*r.places, r.chops))]
            for r, name in zip(rows, names, strict=True)
        ]
        return columns([[styled(text, "dim") for text in head], *body], width, "><>>>>>>>")
    lines = []
    for row, name in zip(rows, names, strict=True):
        facts = [tr("{coins} coins", coins=amount(row.coins))]
        facts += [f"{n}× {place}" for place, n in zip(places, row.places, strict=True) if n]
        facts += [trn("{count} chop", "{count} chops", row.chops)] * bool(row.chops)
        lines += wrap(joined([Text(f"{row.rank}."), name, gain(row.net)]), width, 3)
        lines += paragraph("   " + ", ".join(map(glued, facts)), width, "dim", 3)
    return lines


def _chart(rows: Sequence[Standing], names: list[Text], width: int) -> list[Text]:
    room = max(width - max(name.cell_len for name in names) - 2, width // 3)
    curves = sparklines([(0, *row.running_net) for row in rows], room)
    styles = ("gain" if row.net > 0 else "loss" if row.net else "dim" for row in rows)
    return columns(zip(names, map(styled, curves, styles), strict=True), width)


def _full_name(row: Standing) -> str:
    return full_name(row.seat, Player(row.name, row.bot or None, display_name=row.name))


def _label(row: Standing, scene: Scene) -> Text:
    if row.seated and row.seat == scene.seat and not row.bot:
        return styled(tr("You"), "accent bold")
    name = styled(glued(short_name(_full_name(row))), "" if row.seated else "dim")
    return joined([name, bot_mark()]) if row.bot and scene.has_company else name
