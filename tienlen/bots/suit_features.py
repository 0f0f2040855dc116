"""The facts that the network reads under `follow-suit` alone.

They say which suits each opponent could not follow, and which suits are exhausted. Most rows serve
all four suits, so that what is learned of one holds for the others, and may count several times.
"""

from __future__ import annotations

from tienlen.bots.hand_features import Facts, coarse
from tienlen.bots.position import (
    UNFOLLOWED_PAIRS,
    UNFOLLOWED_SINGLES,
    has_declined,
    opponents,
    unseen_cards,
)
from tienlen.core.bits import ALL_RANKS, HAND_SIZE, TWOS, suited_pairs, suits_of
from tienlen.core.combinations import rivals
from tienlen.core.layout import Layout
from tienlen.core.state import HAND, OWNER, PASSED, RULES, TABLE, TURN, State, cards_left, next_seat

_SIZES = 5  # the values of `_size_of`
_SHAPES = 3  # the values of `_shape_of`

_seat = Layout()
_UNFOLLOWED = _seat.block(_SIZES * 5)  # for a suit, by how many unseen cards that rules out
_LIKELY_CARDS = _seat.block(_SIZES * 10)
_LIKELY_PAIRS = _seat.block(_SIZES * 5)
_PASSED_A_SINGLE = _seat.block(_SIZES * 5)  # by the unseen 2s, which it did not play then
_SEAT_ROWS = _seat.size

_view = Layout()
_SUIT = _view.block(8 * 5)  # for each suit, by its unseen cards and those in hand
_SEATS = _view.block(3 * _SEAT_ROWS)
_TABLE_RIVALS = _view.block(_SHAPES * 7 * 4)
_TABLE_CONTENDERS = _view.block(_SHAPES * 4 * _SIZES)
SUIT_VIEW_ROWS = _view.size

_move = Layout()
_RIVALS = _move.block(2 * _SHAPES * 7 * 5)  # by lead or answer, shape, rivals and unseen 2s
_OWN_COVER = _move.block(2 * _SHAPES * 4 * 6)  # by the higher plays left, and the rivals of the top
_OWN_LOWER = _move.block(2 * 4 * 4)
_ANSWERER = _move.block(3 * _SHAPES * _SIZES * 2 * 4)
_SAFE_CARD = _move.block(3 * 2 * 3)  # for each card left that some opponents could not follow
SUIT_MOVE_ROWS = _move.size


def suit_view_facts(s: State, base: int, out: Facts, n: int) -> int:
    hand, table, unseen = s[HAND + s[TURN]], s[TABLE], unseen_cards(s)
    for suit in range(4):
        cards = ALL_RANKS << suit & ~TWOS
        left, held = (unseen & cards).bit_count(), (hand & cards).bit_count()
        out[n] = base + _SUIT + coarse(left) * 5 + min(held, 4)
        n += 1
    others, seat, contenders = opponents(s), s[TURN], 0
    for place in range(others.bit_count()):
        seat = next_seat(others, seat)
        n = _seat_facts(s, seat, unseen, base + _SEATS + place * _SEAT_ROWS, out, n)
        if table and not s[PASSED] >> seat & 1 and seat != s[OWNER]:
            contenders += not has_declined(s, seat, table)
    if table:
        theirs = coarse(rivals(table, unseen & ~TWOS, HAND_SIZE, s[RULES]))
        ours, shape = rivals(table, hand & ~TWOS, HAND_SIZE, s[RULES]), _shape_of(table)
        out[n] = base + _TABLE_RIVALS + (shape * 7 + min(theirs, 6)) * 4 + min(ours, 3)
        row = (shape * 4 + contenders) * _SIZES + _size_of(s, s[OWNER])
        out[n + 1] = base + _TABLE_CONTENDERS + row
        n += 2
    return n


def suit_move_facts(s: State, cards: int, base: int, out: Facts, n: int) -> int:
    rest, unseen, flags = s[HAND + s[TURN]] ^ cards, unseen_cards(s), s[RULES]
    n = _safe_card_facts(s, rest, unseen, base + _SAFE_CARD, out, n)
    if not cards or cards & TWOS:
        return n
    suits, answers, shape = suits_of(cards) & ~TWOS, s[TABLE] != 0, _shape_of(cards)
    higher = rivals(cards, unseen & suits, HAND_SIZE, flags)
    sort = answers * _SHAPES + shape
    out[n] = base + _RIVALS + (sort * 7 + min(coarse(higher), 6)) * 5 + (unseen & TWOS).bit_count()
    # Whether the seat could take the round back, should this play be beaten.
    cover = rivals(cards, rest & suits, HAND_SIZE, flags)
    above_cover = rivals(cards, unseen & suits & -(1 << (rest & suits).bit_length()), 3, flags)
    out[n + 1] = base + _OWN_COVER + (sort * 4 + min(cover, 3)) * 6 + min(above_cover, 5)
    lower = suits & (cards & -cards) - 1
    ours, theirs = min((rest & lower).bit_count(), 3), min((unseen & lower).bit_count(), 3)
    out[n + 2] = base + _OWN_LOWER + (answers * 4 + ours) * 4 + theirs
    n += 3
    in_round, seat = opponents(s) & ~s[PASSED], s[TURN]
    for place in range(in_round.bit_count()):
        seat = next_seat(in_round, seat)
        room, likely = cards_left(s, seat), unseen & ~_ruled_out(s[UNFOLLOWED_SINGLES + seat])
        threats = min((rivals(cards, likely & suits, room, flags) + 1) // 2, 3)
        row = ((place * _SHAPES + shape) * _SIZES + _size_of(s, seat)) * 2
        out[n] = base + _ANSWERER + (row + has_declined(s, seat, cards)) * 4 + threats
        n += 1
    return n


def _seat_facts(s: State, seat: int, unseen: int, base: int, out: Facts, n: int) -> int:
    size, passed_on = _size_of(s, seat), s[UNFOLLOWED_SINGLES + seat]
    ruled_out = _ruled_out(passed_on)
    for suit in range(4):
        if passed_on & ~TWOS & ALL_RANKS << suit:
            count = (unseen & ruled_out & ALL_RANKS << suit).bit_count()
            out[n] = base + _UNFOLLOWED + size * 5 + min((count + 1) // 2, 4)
            n += 1
    likely = unseen & ~ruled_out & ~TWOS
    pairs = suited_pairs(likely & ~_ruled_out(s[UNFOLLOWED_PAIRS + seat])).bit_count() // 2
    out[n] = base + _LIKELY_CARDS + size * 10 + coarse(likely.bit_count())
    out[n + 1] = base + _LIKELY_PAIRS + size * 5 + min((coarse(pairs) + 1) // 2, 4)
    n += 2
    if passed_on & ~TWOS:
        out[n] = base + _PASSED_A_SINGLE + size * 5 + (unseen & TWOS).bit_count()
        n += 1
    return n


def _safe_card_facts(s: State, hand: int, unseen: int, base: int, out: Facts, n: int) -> int:
    """A fact for each card that some opponents seem unable to beat, as they passed on a lower one.

    It also says how near the other opponents are to going out.
    """
    others, rest = opponents(s), hand & ~TWOS
    while rest:
        card = rest & -rest
        rest ^= card
        lower, lacking, danger = suits_of(card) & card - 1, 0, 0
        for seat in range(4):
            if others >> seat & 1 and s[UNFOLLOWED_SINGLES + seat] & lower:
                lacking += 1
            elif others >> seat & 1:
                danger = max(danger, 2 - min(cards_left(s, seat) // 2, 2))
        if lacking and unseen & suits_of(card) & -card & ~TWOS:
            is_paired = card & suited_pairs(hand) != 0
            out[n] = base + ((lacking - 1) * 2 + is_paired) * 3 + danger
            n += 1
    return n


def _ruled_out(passed_on: int) -> int:
    """The cards that would have beaten one of these in its own suit. A seat may yet hold them."""
    for shift in (4, 8, 16, 32):
        passed_on |= (passed_on & (1 << 52 - shift) - 1) << shift
    return passed_on & ~TWOS


def _size_of(s: State, seat: int) -> int:
    """From 0 to 4, for a hand of one card, of two, of up to four, of up to eight, or of more."""
    return (cards_left(s, seat) - 1).bit_length() if cards_left(s, seat) else 0


def _shape_of(cards: int) -> int:
    """0 for a single, 1 for a pair, and 2 for a longer play."""
    return min(cards.bit_count(), _SHAPES) - 1
