"""Names what sets a mistake apart from the better move, from the position alone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from tienlen.bots.candidates import is_sure, room_to_answer
from tienlen.bots.planner import PLAY, group_hand, hand_cost
from tienlen.bots.position import fewest_cards, opponents, position_of, unseen_cards
from tienlen.bots.threats import choppers, rivals
from tienlen.cards import Cards, cards_of
from tienlen.core.bits import TWOS, rank_counts, ranks_of
from tienlen.core.combinations import is_chop
from tienlen.core.prices import leftovers
from tienlen.core.state import HAND, PASSED, PLAYED, RULES, TABLE, TURN, State, cards_left
from tienlen.move import Move, move_mask
from tienlen.view import View
from tienlen.wording.language import later

# The English wording of each code. A front end words them in its own language.
WORDINGS = {
    "missed_sure_win": later("{cards} was a sure way to go out"),
    "missed_chop": later("you could have chopped with {cards}"),
    "risked_freeze": later("you had played no card yet, and risked being frozen"),
    "left_unblocked": "seat {seat} was about to go out, and you did not block",
    "risked_chop": later("{cards} could be chopped"),
    "broke_combination": later("it broke up {cards}"),
    "spent_two_early": later("it spent {cards} early"),
    "kept_leftovers": later("it left you holding {cards}, which cost coins if you come last"),
    "needless_pass": later("passing gave up a chance to shed {cards}"),
    "should_wait": later("{cards} was worth more later in the deal"),
    "gave_up_lead": later("{cards} was more likely to win the round"),
    "spent_high": later("{cards} would have done, and kept your higher cards"),
    "wrong_order": later("{cards} was the better one to get rid of first"),
}


@dataclass(frozen=True)
class Explanation:
    code: str  # a key of WORDINGS
    cards: Cards = ()
    seat: int | None = None


def explain(view: View, played: Move, better: Move) -> Explanation:
    s, ours, theirs = position_of(view), move_mask(played), move_mask(better)
    found = (test(s, ours, theirs) for test in _TESTS)
    return next((reason for reason in found if reason), None) or _in_general(s, ours, theirs)


def _missed_sure_win(s: State, played: int, better: int) -> Explanation | None:
    if is_sure(s, better, {}) and not is_sure(s, played, {}):
        return Explanation("missed_sure_win", cards_of(better))
    return None


def _missed_chop(s: State, played: int, better: int) -> Explanation | None:
    if is_chop(better, s[TABLE]) and not is_chop(played, s[TABLE]):
        return Explanation("missed_chop", cards_of(better))
    return None


def _risked_freeze(s: State, played: int, better: int) -> Explanation | None:
    return Explanation("risked_freeze") if not played and not s[PLAYED + s[TURN]] else None


def _left_unblocked(s: State, played: int, better: int) -> Explanation | None:
    waiting = opponents(s) & ~s[PASSED]
    size = (played or s[TABLE]).bit_count()
    if size > 2 or not better:
        return None
    unseen = unseen_cards(s)
    easier = rivals(played or s[TABLE], unseen, size) > (
        rivals(better, unseen, size) if better.bit_count() == size else 0
    )
    for seat in range(4):
        if easier and waiting >> seat & 1 and cards_left(s, seat) == size:
            return Explanation("left_unblocked", seat=seat)
    return None


def _risked_chop(s: State, played: int, better: int) -> Explanation | None:
    unseen, room = unseen_cards(s), room_to_answer(s)
    # With 2s a chop is nearly always possible. Blame it only when the better move is a cheaper 2,
    # or when there was nothing to gain by saving the cards for later.
    cheaper = better & TWOS and leftovers(s, better)[0] < leftovers(s, played)[0]
    could_wait = played & TWOS and not cheaper and _plays(s, played) > 2
    may_be_chopped = choppers(played, unseen, room, s[RULES])
    if may_be_chopped and not could_wait and (cheaper or not better & TWOS):
        return Explanation("risked_chop", cards_of(played))
    return None


def _broke_combination(s: State, played: int, better: int) -> Explanation | None:
    hand = s[HAND + s[TURN]]
    if not played & ~TWOS or _plays(s, played) + 1 <= _plays(s, better) + (better != 0):
        return None
    for group in sorted(group_hand(cards_of(hand)), key=lambda move: -len(move.cards)):
        cards = move_mask(group)
        if _breaks(played, cards, hand) and not _breaks(better, cards, hand):
            return Explanation("broke_combination", group.cards)
    return None


def _spent_two_early(s: State, played: int, better: int) -> Explanation | None:
    if (played & TWOS).bit_count() > (better & TWOS).bit_count():
        return Explanation("spent_two_early", cards_of(played & TWOS))
    return None


def _kept_leftovers(s: State, played: int, better: int) -> Explanation | None:
    hand = s[HAND + s[TURN]]
    (price, cards), (lower, _) = leftovers(s, hand ^ played), leftovers(s, hand ^ better)
    if price > lower and fewest_cards(s, opponents(s)) <= 5:
        return Explanation("kept_leftovers", cards_of(cards))
    return None


def _in_general(s: State, played: int, better: int) -> Explanation:
    if not played:
        return Explanation("needless_pass", cards_of(better))
    if not better:
        return Explanation("should_wait", cards_of(played))
    if not s[TABLE]:
        return Explanation("wrong_order", cards_of(better))
    return Explanation("gave_up_lead" if better > played else "spent_high", cards_of(better))


def _plays(s: State, cards: int) -> int:
    """The fewest plays that empty the hand after this move."""
    return hand_cost(s[HAND + s[TURN]] ^ cards, {}) // PLAY


def _breaks(move: int, group: int, hand: int) -> bool:
    """Whether a move leaves too few cards of some rank to make the group, without being it."""
    left, needed = rank_counts(hand ^ move), rank_counts(group)
    short = any(left >> at & 15 < needed >> at & 15 for at in range(0, 52, 4))
    return short and ranks_of(move) * 15 & group != 0 and rank_counts(move) != needed


_TESTS: tuple[Callable[[State, int, int], Explanation | None], ...] = (
    _missed_sure_win,
    _missed_chop,
    _risked_freeze,
    _left_unblocked,
    _broke_combination,
    _risked_chop,
    _spent_two_early,
    _kept_leftovers,
)
