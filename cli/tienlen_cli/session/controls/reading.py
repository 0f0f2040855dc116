"""The controls that show a page to read, and the welcome to a first game."""

from __future__ import annotations

from rich.text import Text

from tienlen.rules import Rules
from tienlen.wording.language import tr
from tienlen_cli.parsing.commands import Controls
from tienlen_cli.render import event_lines, pages
from tienlen_cli.render.text import definitions, paragraph, ruled
from tienlen_cli.session.game import Game
from tienlen_cli.tables import Scene


def log(game: Game, argument: str) -> None:
    width = game.frontend.width
    game.frontend.page([line for named in game.events for line in event_lines.tell(named, width)])


def rules(game: Game, argument: str) -> None:
    game.frontend.page(pages.rules_page(game.scene.rules, game.frontend.width))


def tips(game: Game, argument: str) -> None:
    game.frontend.page(pages.tips_page(game.scene.rules, game.frontend.width))


def seen(game: Game, argument: str) -> None:
    game.frontend.page(pages.seen_page(game.scene.view, game.frontend.width))


def list_controls(game: Game, argument: str) -> None:
    game.frontend.page(help_page(game.controls, game.scene, game.frontend.width))


def help_page(controls: Controls, scene: Scene, width: int) -> list[Text]:
    """How to type cards, then the controls that this table allows."""
    cards = [
        (tr("3s 4h 5d"), tr("those cards: s ♠, c ♣, d ♦, h ♥")),
        (tr("77, 345, 3-7"), tr("those ranks, in the lowest suits that work")),
    ]
    rows = [
        (", ".join(filter(None, [control.letter, control.word])), tr(control.description))
        for control in controls
        if control.description and control.offered(scene)
    ]
    how = definitions(cards, width) if scene.seat is not None else []
    return [ruled(tr("Help"), width), *how, *definitions(rows, width)]


def welcome(rules: Rules, width: int, mouse: bool, hints: bool) -> list[Text]:
    """All that a first game needs, in three lines."""
    how = (
        tr("Click cards to raise them, then press Enter to play.")
        if mouse
        else tr("Type cards to play them: 3s 4h 5d, or just 345 or 77.")
    )
    beating = (
        tr("Beat the table with a higher play of the same kind and size, and follow suit.")
        if "follow-suit" in rules
        else tr("Beat the table with a higher single, pair or straight of the same size.")
    )
    texts = (
        tr("Be first to empty your hand. Ranks rise 3 to A, then 2; suits ♠ ♣ ♦ ♥."),
        beating,
        how + " " + tr("Stuck? g gives a hint.") if hints else how,
    )
    return [line for text in texts for line in paragraph(text, width)]
