"""Fresh positions with one clearly best move. A seed gives everyone the same ones."""

from __future__ import annotations

from collections.abc import Iterator

from tienlen.bots import make_bot
from tienlen.bots.base import seed_number
from tienlen.bots.hard import HardBot
from tienlen.bots.stakes import coin_scale
from tienlen.coach.analysis import advise, has_choice
from tienlen.deal import Deal
from tienlen.deal_setup import lone_opener
from tienlen.rules import Rules
from tienlen.view import View

CLEAR_LEAD = 2.0  # coins over the second move, at the standard prices
SURE_ODDS = 2.0  # the network's log-odds for its move over the next, for a search to be worth it


def fresh_position(seed: str, number: int, rules: Rules) -> Deal | None:
    """The seed's deal of that number, stopped at a turn that makes a drill, if it has one."""
    turns = sorted(_turns(seed, number, rules), key=lambda deal: _order(seed, deal))
    return next((deal for deal in turns if _is_drill(deal.view(deal.turn))), None)


def _turns(seed: str, number: int, rules: Rules) -> Iterator[Deal]:
    """The deal at each of its turns, as `medium` and `hard` play it."""
    deal = Deal.from_seed(f"drill/{seed}", number, opener=lone_opener(rules, number), rules=rules)
    bots = make_bot("medium"), make_bot("hard")
    while deal.turn is not None:
        yield deal.copy()
        deal.apply(bots[(deal.turn + number) % 2].choose(deal.view(deal.turn)))


def _order(seed: str, deal: Deal) -> int:
    """Shuffles a deal's turns, so that drills come from every stage of a deal."""
    return seed_number(f"{seed}/{deal.view(None).number}/{len(deal.history)}")


def _is_drill(view: View) -> bool:
    """One move is clearly best, and it is not just the cheapest play or the last one."""
    if not has_choice(view):
        return False
    liked, obvious = HardBot().weigh(view), make_bot("greedy").choose(view)
    if liked[0].move == obvious or (len(liked) > 1 and liked[1].score > -SURE_ODDS):
        return False
    advice = advise(view)
    if advice.reason is None or advice.best == obvious or advice.best.cards == view.hand:
        return False
    return advice.moves[0].coins - advice.moves[1].coins >= CLEAR_LEAD * coin_scale(view)
