"""Says why a move is refused."""

from tienlen.arguments import whole_number
from tienlen.core.combinations import NO_BOMB, beats, bomb_of, strands_twos, weakest_late_chop
from tienlen.core.state import BOMBS_ANYTIME, FOLLOW_SUIT, NO_LAST_TWO
from tienlen.errors import IllegalMove
from tienlen.move import check_combination, move_of
from tienlen.notation import format_cards


def check_turn(seat: int, turn: int | None, seats: int) -> None:
    if not 0 <= whole_number(seat, "a seat") < seats:
        raise IllegalMove("no_such_seat", seat=seat)
    if turn is None:
        raise IllegalMove("deal_over")
    if seat != turn:
        raise IllegalMove("not_your_turn", seat=seat, turn=turn)


def check_move(
    cards: int, hand: int, table: int, required: int, has_passed: bool, flags: int
) -> None:
    """Raises `IllegalMove` unless the seat to move, holding `hand`, may play `cards`."""
    if not cards:
        if not table:
            raise IllegalMove("leader_cannot_pass")
        return
    if cards & ~hand:
        raise IllegalMove("card_not_held", cards=format_cards(cards & ~hand))
    check_combination(cards, flags)
    if required & ~cards:
        raise IllegalMove("must_include_lowest", cards=format_cards(required))
    if has_passed and bomb_of(cards) < weakest_late_chop(flags):
        rule = {"rule": "bombs-anytime"} if flags & BOMBS_ANYTIME else {}
        raise IllegalMove("already_passed", **rule)
    if table and not beats(cards, table, flags):
        raise _why_not_beaten(cards, table, flags)
    if flags & NO_LAST_TWO and strands_twos(hand, cards):
        raise IllegalMove("only_twos_left", cards=format_cards(cards))


def _why_not_beaten(cards: int, table: int, flags: int) -> IllegalMove:
    kind, size = move_of(table).kind, table.bit_count()
    same_kind = move_of(cards).kind == kind
    both = {"cards": format_cards(cards), "table": format_cards(table)}
    if beats(cards, table, flags & ~FOLLOW_SUIT):
        return IllegalMove("wrong_suit", **both)
    if same_kind and cards.bit_count() == size:
        return IllegalMove("too_low", **both)
    if bomb_of(cards) != NO_BOMB:
        return IllegalMove("cannot_chop", **both)
    if same_kind:
        return IllegalMove("wrong_length", kind=kind, size=size)
    rule = {"rule": "follow-suit"} if flags & FOLLOW_SUIT else {}
    return IllegalMove("wrong_kind", kind=kind, **rule)
