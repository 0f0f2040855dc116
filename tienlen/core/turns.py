"""Whose turn it is: opening a deal, rounds, going out, and the end."""

from tienlen.core.combinations import is_chop, is_priced
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.liability import note_liability
from tienlen.core.scoring import settle_chop, settle_deal, settle_instant_win
from tienlen.core.state import (
    ACTIVE,
    BOMBS_ANYTIME,
    CHAIN,
    ENDS_AT_FIRST_OUT,
    FEEDER,
    FROZEN,
    HAND,
    LATE_CHOPS,
    LEDGER,
    LIABILITY,
    LOWEST_OPENS,
    MAX_SEATS,
    NOBODY,
    OWNER,
    PASSED,
    PAYMENTS,
    PLACE,
    PLAYED,
    REQUIRED,
    RULES,
    RULES_SIZE,
    TABLE,
    TURN,
    WAITING,
    WINNER,
    WINNING_PLAY,
    State,
    cards_left,
    next_seat,
    seat_count,
)

_QUAD_SIZE = 4
_FOUR_PAIRS_SIZE = 8


def open_deal(s: State, opener: int) -> int:
    """Starts a deal from the rules and the hands in `s` and returns who opens it.

    With NOBODY as `opener`, the holder of the lowest card does, and must play that card.
    """
    seats = seat_count(s[RULES])
    for i in range(RULES_SIZE, LEDGER):
        if not HAND <= i < HAND + seats:
            s[i] = 0
    s[ACTIVE] = (1 << seats) - 1
    s[OWNER] = s[WINNER] = s[FEEDER] = NOBODY
    if opener == NOBODY:
        dealt = s[HAND] | s[HAND + 1] | s[HAND + 2] | s[HAND + 3]
        s[LOWEST_OPENS] = 1
        s[REQUIRED] = dealt & -dealt
        opener = 0
        while not s[HAND + opener] & s[REQUIRED]:
            opener += 1
    s[TURN] = opener
    for step in range(seats):
        seat = (opener + step) % seats
        if instant_win(s[HAND + seat], s[RULES], s[LOWEST_OPENS]) != NO_INSTANT_WIN:
            _win_at_once(s, seat)
            break
    return opener


def advance(s: State, cards: int) -> None:
    """Makes a move, known to be legal, for the seat whose turn it is."""
    seat = s[TURN]
    others = ~(1 << seat)
    s[PAYMENTS] = 0
    if s[RULES] & LIABILITY:
        note_liability(s, cards)
    if cards:
        if is_chop(cards, s[TABLE]):
            settle_chop(s, seat)
        s[HAND + seat] ^= cards
        s[PLAYED + seat] |= cards
        s[TABLE] = cards
        s[OWNER] = seat
        s[REQUIRED] = 0
        s[PASSED] &= others
        if not s[HAND + seat] and _go_out(s, seat):
            return
        waiting = s[ACTIVE] & ~s[PASSED] & others
        if s[RULES] & LATE_CHOPS and is_priced(cards):
            waiting |= _late_choppers(s)
    else:
        s[PASSED] |= 1 << seat
        waiting = s[WAITING] & others
    s[WAITING] = waiting
    if waiting:
        s[TURN] = next_seat(waiting, seat)
    else:
        s[TURN] = next_seat(s[ACTIVE], s[OWNER] - 1)  # the owner, unless they have gone out
        s[TABLE] = s[PASSED] = s[CHAIN] = 0
        s[OWNER] = NOBODY


def _late_choppers(s: State) -> int:
    """Seats that have passed but, for all that the others can tell, may chop all the same."""
    seats, fewest = 0, _QUAD_SIZE if s[RULES] & BOMBS_ANYTIME else _FOUR_PAIRS_SIZE
    for seat in range(MAX_SEATS):
        if cards_left(s, seat) >= fewest:
            seats |= 1 << seat
    return seats & s[PASSED] & s[ACTIVE]


def _go_out(s: State, seat: int) -> bool:
    """Places a seat that has emptied its hand, and returns whether that ends the deal."""
    _take_next_place(s, seat)
    if s[WINNER] == NOBODY:
        s[WINNER] = seat
        s[WINNING_PLAY] = s[TABLE]
        _freeze(s)
    if s[RULES] & ENDS_AT_FIRST_OUT:
        _place_by_cards_left(s)
    elif s[ACTIVE].bit_count() > 1:
        return False
    elif s[ACTIVE]:
        _take_next_place(s, next_seat(s[ACTIVE], seat))
    _close(s)
    settle_deal(s)
    return True


def _take_next_place(s: State, seat: int) -> None:
    s[ACTIVE] &= ~(1 << seat)
    s[PLACE + seat] = seat_count(s[RULES]) - (s[ACTIVE] | s[FROZEN]).bit_count()


def _freeze(s: State) -> None:
    seats = seat_count(s[RULES])
    for seat in range(seats):
        if not s[PLAYED + seat]:
            s[FROZEN] |= 1 << seat
            s[PLACE + seat] = seats
    s[ACTIVE] &= ~s[FROZEN]
    s[PASSED] &= ~s[FROZEN]


def _place_by_cards_left(s: State) -> None:
    seats = seat_count(s[RULES])
    for seat in range(seats):
        place = 0
        for other in range(seats):
            if cards_left(s, other) <= cards_left(s, seat):
                place += 1
        s[PLACE + seat] = place


def _win_at_once(s: State, winner: int) -> None:
    seats = seat_count(s[RULES])
    for seat in range(seats):
        s[PLACE + seat] = 1 if seat == winner else seats
    s[WINNER] = winner
    _close(s)
    settle_instant_win(s)


def _close(s: State) -> None:
    s[TURN] = NOBODY
    s[ACTIVE] = s[PASSED] = s[WAITING] = s[REQUIRED] = 0
