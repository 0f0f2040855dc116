"""Why a move or a list of rules is refused. The errors take their English from here too."""

from __future__ import annotations

from collections.abc import Mapping

from tienlen.cards import Card, with_symbols
from tienlen.wording.language import later, tr

REASONS = {
    "empty_move": later("name the cards to play, or say pass"),
    "unknown_card": later("{text} is not a card: write cards like 3s, 10h or Qd"),
    "duplicate_card": later("{cards} is named twice"),
    "deal_over": later("the deal is over"),
    "no_such_seat": later("there is no seat {seat}"),
    "not_your_turn": later("it is seat {turn}'s turn, not seat {seat}'s"),
    "card_not_held": later("you do not hold {cards}"),
    "not_a_combination": later("{cards} is not a combination"),
    "two_in_run": later("a straight or a run of pairs cannot hold a 2"),
    "leader_cannot_pass": later("you lead this round, so you cannot pass"),
    "must_include_lowest": later("your first play must include {cards}"),
    "already_passed": later("you have passed, so you may only chop with four pairs"),
    "wrong_kind": later("it takes the same kind of play to beat that"),
    "wrong_length": later("it takes {size} cards to beat that"),
    "cannot_chop": later("{cards} cannot chop {table}"),
    "too_low": later("{cards} does not beat {table}"),
    "only_twos_left": later("{cards} would leave only 2s in hand, and nobody may go out on a 2"),
}
_RULE_MISTAKES = {
    "unknown_rule": later("unknown rule {text}; the nearest known one is {nearest}"),
    "bad_price": later(
        "{name} takes a whole number from {lowest} to {highest}, as in {name}={default}"
    ),
    "not_a_price": later("{name} is not a price, so it takes no number"),
    "two_prices": later("{name} cannot be both {first} and {second}"),
    "rules_conflict": later("{name} and {other} exclude each other"),
}
_WRONG_KIND = {
    "single": later("a single card needs a single card"),
    "pair": later("a pair needs a pair"),
    "triple": later("a triple needs a triple"),
    "quad": later("a quad needs a higher quad, or four pairs"),
    "straight": later("a straight needs a straight"),
    "pairs": later("a run of pairs needs a run of pairs"),
}
# A script's author thinks in seat numbers. Someone at a table never sees them.
_WITHOUT_SEAT_NUMBERS = {
    "no_such_seat": later("you have no seat at this table"),
    "not_your_turn": later("it is not your turn"),
}
_OF_A_SEAT = {
    "card_not_held": later("seat {seat} does not hold {cards}"),
    "leader_cannot_pass": later("seat {seat} leads this round, so it cannot pass"),
    "must_include_lowest": later("the first play of seat {seat} must include {cards}"),
    "already_passed": later("seat {seat} has passed, so it may only chop with four pairs"),
}
# Why an unknown hand cannot have made a play, by the parameter `why`.
_IMPOSSIBLE = {
    "played": later("seat {seat} cannot hold {cards}, played earlier in this deal"),
    "held": later("seat {seat} cannot hold {cards}, dealt to seat {holder}"),
    "too_many": later("seat {seat} cannot hold {cards}: that makes more than 13 cards"),
    "undealt": later("seat {seat} cannot hold {cards}: a higher card opened as the lowest dealt"),
    "instant_win": later(
        "with {cards}, seat {seat} would have won as dealt; if it played on, add no-instant-wins"
    ),
    "last_two": later("nobody may go out on {cards} under no-last-two"),
}


def move_refusal(code: str, params: Mapping[str, str], *, seat_numbers: bool = False) -> str:
    """Words the `code` and `params` of an `IllegalMove`, as a clause with no full stop."""
    message = _IMPOSSIBLE.get(params.get("why", ""), REASONS[code])
    if code == "wrong_kind":
        message = _WRONG_KIND.get(params.get("kind", ""), message)
    elif not seat_numbers:
        message = _WITHOUT_SEAT_NUMBERS.get(code, message)
    return _filled(message, params)


def script_refusal(code: str, params: Mapping[str, str], seat: int | None) -> str:
    """As `move_refusal`, for a move of any `seat` and not the reader's own."""
    if code in _OF_A_SEAT and "why" not in params:
        return _filled(_OF_A_SEAT[code], {**params, "seat": str(seat)})
    return move_refusal(code, params, seat_numbers=True)


def rules_refusal(code: str, params: Mapping[str, str]) -> str:
    """Words the `code` and `params` of a `RulesError`, as a clause with no full stop."""
    return _filled(_RULE_MISTAKES[code], params)


def _filled(message: str, params: Mapping[str, str]) -> str:
    return tr(message, **{name: _shown(name, value) for name, value in params.items()})


def _shown(name: str, value: str) -> str:
    if name in ("cards", "table"):
        return with_symbols(map(Card, value.split()))
    return repr(value) if name == "text" else value
