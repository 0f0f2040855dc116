"""Pages to read: the rules, advice, and the cards seen."""

from __future__ import annotations

from rich.text import Text

from tienlen.cards import ALL_CARDS, RANKS, SUIT_SYMBOLS, SUITS
from tienlen.rules import Rules
from tienlen.view import View
from tienlen.wording import rules as wording
from tienlen.wording.language import tr
from tienlen.wording.tips import tips
from tienlen_cli.render.text import definitions, joined, paragraph, ruled, styled


def rules_page(rules: Rules, width: int) -> list[Text]:
    """The game in brief, then the house rules in force."""
    lines = [ruled(tr("Rules"), width), *definitions(wording.topics(rules), width)]
    if not rules.names:
        return lines + paragraph(tr("In force: standard, with no house rule."), width, "accent")
    in_force = definitions(wording.in_force(rules), width)
    return [*lines, ruled(tr("House rules in force"), width), *in_force]


def tips_page(rules: Rules, width: int) -> list[Text]:
    lines = [line for tip in tips(rules) for line in paragraph("· " + tip, width, indent=2)]
    return [ruled(tr("Tips"), width), *lines]


def seen_page(view: View | None, width: int) -> list[Text]:
    """The deck as a grid, with a rank in each column and a suit in each row."""
    played = {card for _, move in view.history for card in move.cards} if view else set()
    held = set(view.hand if view else ())
    step = 3 if width >= 3 * len(RANKS) else 2
    head = "".join(rank.replace("10", "10" if step > 2 else "T").rjust(step) for rank in RANKS)
    lines = [ruled(tr("Cards played"), width), styled(head, "bold")]
    for suit, symbol in zip(SUITS, SUIT_SYMBOLS, strict=True):
        row = []
        for card in (card for card in ALL_CARDS if card.suit == suit):
            if card in played:
                row.append(styled(symbol.rjust(step), "red" if suit in "dh" else ""))
            else:
                row.append(styled(("o" if card in held else "·").rjust(step), "dim"))
        lines.append(joined(row, ""))
    return lines + paragraph(tr("o in your hand, · not seen yet"), width, "dim")
