"""The built-in bots, by the names that a request may give. A request never loads other code."""

from __future__ import annotations

from collections.abc import Collection

from tienlen.bots import BOT_NAMES, shared_bot
from tienlen.bots.base import ScoringBot
from tienlen.bots.position import position_in
from tienlen.deal import Deal
from tienlen.move import Move
from tienlen.rating import MARKS
from tienlen.view import View
from tienlen.wording.language import tr
from tienlen_service.refusals import bad_request


def checked_level(level: str, field: str = "level") -> str:
    _check_among(field, level.lower(), BOT_NAMES)
    return level.lower()


def check_rated_level(level: str) -> None:
    _check_among("level", level, MARKS)


def _check_among(field: str, level: str, levels: Collection[str]) -> None:
    if level not in levels:
        raise bad_request(field, tr("must name one of these bots: {bots}", bots=", ".join(levels)))


def move_in(deal: Deal, level: str) -> Move:
    """The bot's move for the seat whose turn it is. It builds a `View` only if it must."""
    if isinstance(bot := shared_bot(level), ScoringBot):
        return bot.choose_at(position_in(deal, with_memory=bot.needs_memory))
    legal = deal.legal_moves()
    return legal[0] if len(legal) == 1 else bot.choose(deal.view(deal.turn))


def choose(level: str, view: View) -> Move:
    return shared_bot(level).choose(view)


def net_of_expert(seed: str, rules: str, number: int, opponents: str) -> int:
    """What `expert` wins in seat 0 of a deal that the lowest card opens."""
    deal = Deal.from_seed(seed, number, rules=rules)
    while not deal.is_over:
        deal.apply(choose(opponents if deal.turn else "expert", deal.view(deal.turn)))
    return deal.net[0]
