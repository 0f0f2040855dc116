"""Why a move or a list of rules is refused. The errors take their English from here too."""

from __future__ import annotations

from collections.abc import Mapping

from tienlen.cards import Card, with_symbols
from tienlen.wording.language import tr, tr_noop

REASONS = {
    "empty_move": tr_noop("name the cards to play, or say pass"),
    "unknown_card": tr_noop("{text} is not a card: write cards like 3s, 10h or Qd"),
    "duplicate_card": tr_noop("{cards} is named twice"),
    "deal_over": tr_noop("the deal is over"),
    "no_such_seat": tr_noop("there is no seat {seat}"),
    "not_your_turn": tr_noop("it is seat {turn}'s turn, not seat {seat}'s"),
    "card_not_held": tr_noop("you do not hold {cards}"),
    "not_a_combination": tr_noop("{cards} is not a combination"),
    "two_in_run": tr_noop("a straight or a run of pairs cannot hold a 2"),
    "mixed_suits": tr_noop("{cards} mixes suits, and a straight must be of one suit"),
    "leader_cannot_pass": tr_noop("you lead this round, so you cannot pass"),
    "must_include_lowest": tr_noop("your first play must include {cards}"),
    "already_passed": tr_noop("you have passed, so you may only chop with four pairs"),
    "wrong_kind": tr_noop("it takes the same kind of play to beat that"),
    "wrong_length": tr_noop("it takes {size} cards to beat that"),
    "cannot_chop": tr_noop("{cards} cannot chop {table}"),
    "too_low": tr_noop("{cards} does not beat {table}"),
    "wrong_suit": tr_noop("{cards} does not follow the suit of {table}"),
    "only_twos_left": tr_noop("{cards} would leave only 2s in hand, and nobody may go out on a 2"),
}
_RULE_MISTAKES = {
    "unknown_rule": tr_noop("unknown rule {text}; the nearest known one is {nearest}"),
    "bad_price": tr_noop(
        "{name} takes a whole number from {lowest} to {highest}, as in {name}={default}"
    ),
    "not_a_price": tr_noop("{name} is not a price, so it takes no number"),
    "two_prices": tr_noop("{name} cannot be both {first} and {second}"),
    "rules_conflict": tr_noop("{name} and {other} exclude each other"),
}
# These replace `REASONS` for a code with the parameters `kind` and `rule`. None matches any rule.
_SPECIAL_CASES = {
    ("wrong_kind", "single", None): tr_noop("a single card needs a single card"),
    ("wrong_kind", "pair", None): tr_noop("a pair needs a pair"),
    ("wrong_kind", "triple", None): tr_noop("a triple needs a triple"),
    ("wrong_kind", "quad", None): tr_noop("a quad needs a higher quad, or four pairs"),
    ("wrong_kind", "quad", "follow-suit"): tr_noop("a quad needs a higher quad"),
    ("wrong_kind", "straight", None): tr_noop("a straight needs a straight"),
    ("wrong_kind", "pairs", None): tr_noop("a run of pairs needs a run of pairs"),
    ("mixed_suits", "pair", None): tr_noop(
        "{cards} mixes colours, and a pair must be of one colour"
    ),
    ("two_in_run", None, "follow-suit"): tr_noop("a straight cannot hold a 2"),
    ("not_a_combination", None, "follow-suit"): tr_noop(
        "{cards} is not a combination: this table plays no runs of pairs"
    ),
    ("already_passed", None, "bombs-anytime"): tr_noop("you have passed, so you may only chop"),
}
# A script's author thinks in seat numbers. Someone at a table never sees them.
_WITHOUT_SEAT_NUMBERS = {
    "no_such_seat": tr_noop("you have no seat at this table"),
    "not_your_turn": tr_noop("it is not your turn"),
}
_OF_A_SEAT = {
    "card_not_held": tr_noop("seat {seat} does not hold {cards}"),
    "leader_cannot_pass": tr_noop("seat {seat} leads this round, so it cannot pass"),
    "must_include_lowest": tr_noop("the first play of seat {seat} must include {cards}"),
    "already_passed": tr_noop("seat {seat} has passed, so it may only chop with four pairs"),
}
_MAY_ONLY_CHOP = tr_noop("seat {seat} has passed, so it may only chop")
# Why an unknown hand cannot have made a play, by the parameter `why`.
_IMPOSSIBLE = {
    "played": tr_noop("seat {seat} cannot hold {cards}, played earlier in this deal"),
    "held": tr_noop("seat {seat} cannot hold {cards}, dealt to seat {holder}"),
    "too_many": tr_noop("seat {seat} cannot hold {cards}: that makes more than 13 cards"),
    "undealt": tr_noop("seat {seat} cannot hold {cards}: a higher card opened as the lowest dealt"),
    "instant_win": tr_noop(
        "with {cards}, seat {seat} would have won as dealt; if it played on, add no-instant-wins"
    ),
    "last_two": tr_noop("nobody may go out on {cards} under no-last-two"),
}


def move_refusal(code: str, params: Mapping[str, str], *, seat_numbers: bool = False) -> str:
    """Words the `code` and `params` of an `IllegalMove`, as a clause with no full stop."""
    message = _IMPOSSIBLE.get(params.get("why", ""), REASONS[code])
    for rule in (None, params.get("rule")):
        message = _SPECIAL_CASES.get((code, params.get("kind"), rule), message)
    if not seat_numbers:
        message = _WITHOUT_SEAT_NUMBERS.get(code, message)
    return _filled(message, params)


def script_refusal(code: str, params: Mapping[str, str], seat: int | None) -> str:
    """As `move_refusal`, for a move of any `seat` and not the reader's own."""
    if code in _OF_A_SEAT and "why" not in params:
        message = _MAY_ONLY_CHOP if params.get("rule") == "bombs-anytime" else _OF_A_SEAT[code]
        return _filled(message, {**params, "seat": str(seat)})
    return move_refusal(code, params, seat_numbers=True)


def rules_refusal(code: str, params: Mapping[str, str]) -> str:
    """Words the `code` and `params` of a `RulesError`, as a clause with no full stop."""
    if code == "unknown_rule" and "nearest" not in params:
        return tr("unknown rule {text}", text=_shown("text", params["text"]))
    return _filled(_RULE_MISTAKES[code], params)


def _filled(message: str, params: Mapping[str, str]) -> str:
    return tr(message, **{name: _shown(name, value) for name, value in params.items()})


def _shown(name: str, value: str) -> str:
    if name in ("cards", "table"):
        return with_symbols(map(Card, value.split()))
    return repr(value) if name == "text" else value
