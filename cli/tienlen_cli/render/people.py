"""Draws the people at a table: who is there, and what they say."""

from __future__ import annotations

from rich.text import Text

from tienlen.wording import labels
from tienlen.wording.language import tr, trn
from tienlen.wording.reactions import reaction_text
from tienlen_cli.render.names import bot_mark
from tienlen_cli.render.text import glued, joined, paragraph, ruled, styled, wrap
from tienlen_cli.tables import Player, Scene, Talk


def talk_lines(talk: Talk, scene: Scene, width: int) -> list[Text]:
    """Further lines are indented, so that nobody's words can pass for a line of the game."""
    text = talk.text or reaction_text(talk.reaction)
    is_mine = talk.player_id == scene.player_id if talk.player_id else talk.seat == scene.seat
    speaker = tr("You say:") if is_mine else tr("{name} says:", name=talk.name)
    return wrap(styled(speaker, "talk bold") + styled(" " + text, "talk"), width, 4) if text else []


def who_page(scene: Scene, width: int) -> list[Text]:
    """The seats, those who wait for one, and what the host has decided."""
    return [ruled(tr("At the table"), width), *people(scene, width), *_settings(scene, width)]


def people(scene: Scene, width: int) -> list[Text]:
    host = scene.hosting.host if scene.hosting and not scene.is_daily else None
    lines = []
    for seat, player in enumerate(scene.players):
        if player.vacant:
            lines.append(styled("  " + tr("(free seat)"), "dim"))
        else:
            roles = [tr("you")] * (seat == scene.seat) + [tr("host")] * (seat == host)
            lines += _person(player.display_name, roles, player, scene, width)
    for player in scene.hosting.latecomers if scene.hosting else ():
        roles = [tr("you")] * (player.id == scene.player_id) + [tr("waits for a seat")]
        lines += _person(player.display_name, roles, player, scene, width)
    return lines


def _person(name: str, roles: list[str], player: Player, scene: Scene, width: int) -> list[Text]:
    if player.bot:
        facts = [bot_mark(), styled(labels.level_name(player.bot), "dim")]
    else:
        here = styled(tr("connected"), "gain") if scene.hosting else Text()
        facts = [bot_mark()] * player.is_bot
        facts += [styled(", ".join(roles), "dim"), absence(player, scene) or here]
    return wrap(Text("  ") + joined([styled(name, "bold"), *facts], "  "), width, 4)


def absence(player: Player, scene: Scene) -> Text:
    """Why a person is not playing their seat just now. Empty if they are."""
    if player.stepped_out:
        return styled(tr("stepped out"), "warning")
    if scene.hosting and not (player.bot or player.vacant or player.connected):
        return styled(tr("offline"), "warning")
    return styled(tr("away"), "warning") if player.away or player.vacant else Text()


def _settings(scene: Scene, width: int) -> list[Text]:
    if (hosting := scene.hosting) is None or scene.is_daily:
        return []
    facts = [
        trn("{count} deal", "{count} deals", hosting.deals) if hosting.deals else tr("no set end"),
        *[tr("rated")] * scene.is_rated,
        tr("hints on") if hosting.hints else tr("hints off"),
        tr("latecomers get a seat") if hosting.admits_latecomers else tr("latecomers only watch"),
        *[tr("closed to newcomers")] * hosting.closed,
    ]
    return paragraph(" · ".join(map(glued, facts)), width, "dim")
