"""Fresh positions in which a tempting move is a clear mistake. A seed gives everyone the same."""

from __future__ import annotations

from collections.abc import Iterator

from tienlen.bots import make_bot
from tienlen.bots.base import seed_number
from tienlen.bots.hard import HardBot
from tienlen.bots.stakes import coin_scale
from tienlen.coach.analysis import choose, has_choice, judge_all, sensible_options
from tienlen.coach.effort import Tried
from tienlen.coach.reasons import has_cause
from tienlen.coach.themes import THEME_OF, THEMES
from tienlen.deal import Deal
from tienlen.deal_setup import lone_opener
from tienlen.findings import Verdict
from tienlen.move import PASS, Move, move_mask
from tienlen.rules import Rules
from tienlen.view import View

CLEAR_LOSS = 2.0  # in coins, at the standard prices
SURE_ODDS = 2.0  # search a turn only if `hard` prefers its move to a habit's by these log-odds

# No fixed habit, such as always passing, should solve a third of the drills that have no theme.
# So a drill's number says which habits may solve it, and each is allowed two times in eight. That
# leaves a margin, as some numbers give no position.
_LOW, _HIGH = {"lowest", "longest, low"}, {"highest", "longest, high"}
_HABITS_ALLOWED: tuple[set[str], ...] = (
    *(_LOW | _HIGH, {"pass"}, set(), _HIGH),
    *(set(), _LOW, {"pass"}, set()),
)


def fresh_position(
    seed: str, number: int, rules: Rules, theme: str | None = None
) -> tuple[Deal, str] | None:
    """The seed's drill of that number, as a deal that is stopped at it, and its theme."""
    tried, found = Tried(), None
    while not (found or tried.is_over):
        tried, found = search_once(seed, number, rules, theme, tried)
    return found


def search_once(
    seed: str, number: int, rules: Rules, theme: str | None, tried: Tried
) -> tuple[Tried, tuple[Deal, str] | None]:
    """One step of `fresh_position`, which goes on until it has judged one promising turn."""
    allowed = None if theme else _HABITS_ALLOWED[number % len(_HABITS_ALLOWED)]
    while not tried.is_over:
        deal = _candidate(seed, number, rules, theme, allowed, tried.deals)
        tried = Tried(tried.deals + 1, tried.searches + (deal is not None))
        if deal:
            found = _theme_of(deal.view(deal.turn), theme, allowed)
            return tried, (deal, found) if found else None
    return tried, None


def themes_of(view: View) -> list[str]:
    """The themes of the mistakes that tempt the seat to move, the most tempting first."""
    return _themes(_tempting(view), 0)


def habits(view: View) -> dict[str, Move]:
    """What each fixed habit would play. Someone who always passes leads their lowest."""
    plays = sorted((move for move in view.legal_moves() if move.cards), key=move_mask)
    return {
        "pass": PASS if view.table else plays[0],
        "lowest": plays[0],
        "highest": plays[-1],
        "longest, low": max(plays, key=lambda move: len(move.cards)),
        "longest, high": max(reversed(plays), key=lambda move: len(move.cards)),
    }


def _candidate(
    seed: str, number: int, rules: Rules, theme: str | None, allowed: set[str] | None, attempt: int
) -> Deal | None:
    """Plays a deal and picks one promising turn at random, so that drills cover every stage."""
    key, opener = f"drill/{seed}/{theme or ''}/{attempt}", lone_opener(rules, number + attempt)
    turns = list(_turns(Deal.from_seed(key, number, opener=opener, rules=rules)))
    turns.sort(key=lambda deal: seed_number(f"{key}/{number}/{len(deal.history)}"))
    return next((d for d in turns if _is_promising(d.view(d.turn), theme, allowed)), None)


def _theme_of(view: View, wanted: str | None, allowed: set[str] | None) -> str | None:
    """None unless the position makes a drill, and of the wanted theme if there is one."""
    barred = _barred_moves(view, allowed)
    if (best := choose(view).value.move) in barred or best.cards == view.hand:
        return None
    verdicts = _tempting(view)
    if not all(verdict.reason for verdict in verdicts if verdict.played.move in barred):
        return None
    themes = _themes(verdicts, CLEAR_LOSS * coin_scale(view))
    return next((theme for theme in themes if wanted in (None, theme)), None)


def _turns(deal: Deal) -> Iterator[Deal]:
    """The deal at each of its turns, as `medium` and `hard` play it."""
    bots = make_bot("medium"), make_bot("hard")
    while deal.turn is not None:
        yield deal.copy()
        deal.apply(bots[deal.turn % 2].choose(deal.view(deal.turn)))


def _is_promising(view: View, theme: str | None, allowed: set[str] | None) -> bool:
    if not has_choice(view) or (theme and not THEMES[theme].may_arise(view)):
        return False
    liked, barred = HardBot().weigh(view), _barred_moves(view, allowed)
    is_sure = all(score <= -SURE_ODDS for move, score in liked if move in barred)
    return is_sure and liked[0].move.cards != view.hand


def _barred_moves(view: View, allowed: set[str] | None) -> set[Move]:
    """The moves of the habits that are not allowed. Each must be a mistake in a drill."""
    if allowed is None:
        return set()
    return {move for habit, move in habits(view).items() if habit not in allowed}


def _tempting(view: View) -> list[Verdict]:
    moves = dict.fromkeys([*sensible_options(view)[:3], *habits(view).values()])
    return judge_all(view, list(moves))


def _themes(verdicts: list[Verdict], least_loss: float) -> list[str]:
    reasons = (one.reason for one in verdicts if one.reason and one.loss >= least_loss)
    return list(dict.fromkeys(THEME_OF[reason.code] for reason in reasons if has_cause(reason)))
